// What a student reads off a lab and does to it, and the textbook example's numbers to compare that with.
import { expect, handle, numberOf, ORIGIN, press, ready } from "../support.js";
import { descend } from "./network.js";

export const W11 = "weight 0 0 0";
export const W12 = "weight 0 0 1";
export const DATA = { inputs: [[1.5, 0.4]], targets: [[1]] };
export const START = [
  {
    weights: [
      [0.3, -0.4],
      [-0.5, 0.8],
    ],
    biases: [0.1, -0.4],
  },
  { weights: [[0.7, -0.6]], biases: [0.2] },
];
export const PHONE = { viewport: { width: 360, height: 640 }, hasTouch: true, isMobile: true };

/** The textbook example's parameters after some updates. */
export const after = (updates, start = START, rate = 0.1) => descend(start, DATA, rate, updates).at(-1);

export function withW11(parameters, value) {
  const copy = structuredClone(parameters);
  copy[0].weights[0][0] = value;
  return copy;
}

/** Each parameter with its place, and the name that the page gives it. */
export function listed(parameters) {
  return parameters.flatMap(({ weights, biases }, layer) =>
    weights.flatMap((row, unit) => [
      ...row.map((value, input) => ({
        name: `weight ${layer} ${unit} ${input}`,
        place: { layer, unit, input },
        value,
      })),
      { name: `bias ${layer} ${unit}`, place: { layer, unit }, value: biases[unit] },
    ]),
  );
}

export const field = (lab, name) => lab.getByRole("textbox", { name, exact: true });
export const menu = (lab, name) => lab.getByRole("combobox", { name, exact: true });
export const rateField = (lab) => field(lab, "rate");
export const notices = (lab) => lab.locator(".notices");
export const blanks = (lab) => lab.locator(".practice .blanks input");
export const inDiagram = (lab, name) => handle(lab, name).locator(".number");
export const tableRow = (lab, name) => lab.locator(`.derivatives tr[data-quantity="${name}"]`);
export const goTo = (lab, update) => lab.getByRole("slider", { name: "Update" }).fill(String(update));
export const expectUpdate = (lab, update) => expect(lab.locator(".count b")).toHaveText(update.toLocaleString("en"));

const NUMBER = /−?\d+(?:\.\d+)?(?:\s×\s10[⁻⁰¹²³⁴-⁹]+)?/g;

export const numbersIn = (text) => (text.match(NUMBER) ?? []).map(numberOf);

/** To the four decimals that the page prints. */
export const about = (value) => expect.closeTo(value, 4);

/** Expects these numbers, and no others, in the text of all that `locator` finds. */
export function expectNumbers(locator, values) {
  const read = async () => (await locator.allTextContents()).flatMap(numbersIn);
  return expect.poll(read, { message: String(locator) }).toEqual(values.map(about));
}

/** Each labelled parameter of the diagram, by name: its value, and then its new one if that is shown. */
export function diagramParameters(lab) {
  const labels = lab.locator("svg .handle:is([data-quantity^=weight], [data-quantity^=bias])");
  const read = (all) =>
    all.map((label) => [
      label.dataset.quantity,
      Array.from(label.querySelectorAll(".number, .after"), (number) => number.textContent).join(" "),
    ]);
  return labels
    .evaluateAll(read)
    .then((pairs) => Object.fromEntries(pairs.map(([name, text]) => [name, numbersIn(text)])));
}

/** Takes the parameters before the update on screen, and those after it if it has been made. */
export function expectDiagram(lab, ...states) {
  const lists = states.map(listed);
  const expected = lists[0].map(({ name }, place) => [name, lists.map((list) => about(list[place].value))]);
  return expect.poll(() => diagramParameters(lab)).toEqual(Object.fromEntries(expected));
}

export async function step(lab, count = 1) {
  for (let made = 0; made < count; made++) await press(lab, "Step");
}

export async function typeWithTabs(page, texts) {
  for (const text of texts) {
    await page.keyboard.type(String(text));
    await page.keyboard.press("Tab");
  }
}

/** Serves a lecturer's page to every tab, at any address of `origin`. Setting `body` on the result republishes it. */
export async function publish(context, body, origin = ORIGIN) {
  const site = { body };
  await context.route(`${origin}/**`, (route) => {
    const { pathname } = new URL(route.request().url());
    if (["/backprop-lab.js", "/embed.html"].includes(pathname)) return route.fulfill({ path: `dist${pathname}` });
    const head = '<!doctype html><meta charset="utf-8"><meta name="viewport" content="width=device-width">';
    const scripts = '<link rel="icon" href="data:,"><script src="/backprop-lab.js"></script>';
    return route.fulfill({ body: `${head}${scripts}<body>${site.body}`, contentType: "text/html" });
  });
  return site;
}

/** Gives the page's first lab. */
export async function visit(page, address = "/") {
  await page.goto(new URL(address, ORIGIN).href);
  return ready(page.locator("backprop-lab").first());
}

export async function reload(page) {
  await page.reload();
  return ready(page.locator("backprop-lab").first());
}

export async function linkOf(lab) {
  await press(lab, "Share");
  const link = await field(lab, "Link to this moment").inputValue();
  await press(lab, "Share");
  return link;
}

/** A table of about this many bytes. Its target is named `target`, and no two of its rows are alike. */
export function tableOf(bytes, target) {
  const columns = Array.from({ length: 20 }, (_, column) => column);
  const rows = Math.floor(bytes / (20 * 18 + 3)) - 1;
  const cells = (row) => columns.map((column) => Math.abs(Math.sin(row * 20 + column)).toFixed(15));
  const lines = Array.from({ length: rows }, (_, row) => [...cells(row), row % 3 ? "no" : "ok"].join());
  return { rows, target, text: [[...columns.map((column) => `c${column}`), target].join(), ...lines].join("\n") };
}

export async function useTable(lab, { text }) {
  await press(lab, "Your table");
  const file = { name: "table.csv", mimeType: "text/csv", buffer: Buffer.from(text) };
  await lab.getByLabel("Choose a file").setInputFiles(file);
  await lab.getByRole("button", { name: "Use this table" }).click({ timeout: 60_000 });
}

export function expectTable(lab, { rows, target }) {
  const sentence = `Your table: ${rows.toLocaleString("en")} rows, to learn “${target}”.`;
  return expect(lab.locator(".panel.data")).toContainText(sentence, { timeout: 60_000 });
}
