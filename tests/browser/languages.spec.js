// A lecturer adds Traditional Chinese, and a language that writes 1.234,5.
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { buildWithAddedLanguages } from "./support/added-languages.js";
import { workOut } from "./support/assignment.js";
import { recordLabels } from "./support/charts.js";
import { blanks, field, rateField, step } from "./support/student.js";
import { button, configOf, download, expect, fileUrl, LESSONS, numberOf, press, ready, test, type } from "./support.js";

// One build serves them all.
test.describe.configure({ mode: "default" });

let root;
test.beforeAll(() => {
  root = mkdtempSync(`${tmpdir()}/languages-`);
  buildWithAddedLanguages(root);
});
test.afterAll(() => rmSync(root, { recursive: true }));

async function open(page, hash) {
  await page.goto("about:blank");
  await page.goto(`${fileUrl(`${root}/dist/embed.html`)}#${hash}`);
  return ready(page.locator("backprop-lab"));
}

const swapped = (text) => text.replace(/[.,]/g, (sign) => (sign === "." ? "," : "."));

test("a tag finds its script, in a lab and on the page around it", async ({ page }) => {
  const found = {
    "zh-TW": "zh-Hant",
    "zh-HK": "zh-Hant",
    zh_hant: "zh-Hant",
    "zh-CN": "zh",
    "zh-Hans-HK": "zh",
    zh: "zh",
    "de-AT": "de",
    "zh-!": "zh",
    fr: "en",
  };
  for (const [tag, language] of Object.entries(found)) {
    const lab = await open(page, `lesson=textbook&lang=${tag}`);
    await expect(lab.locator(".lab"), tag).toHaveAttribute("lang", language);
    await expect(page.locator("html"), tag).toHaveAttribute("lang", language);
  }
});

for (const [locale, language, title, settings] of [
  ["zh-TW", "zh-Hant", "一步一步看反向傳播", "設定"],
  ["zh-CN", "zh", "一步一步看反向传播", "设置"],
  ["de-DE", "en", "Backpropagation, one step at a time", "Settings"],
]) {
  test.describe(`in a browser set to ${locale}`, () => {
    test.use({ locale });

    test(`a lab alone follows it, and the course is in ${language}`, async ({ page }) => {
      await expect(button(await open(page, "lesson=textbook"), settings)).toBeVisible();
      await page.goto(fileUrl(`${root}/dist/index.html`));
      await expect(page.locator("html")).toHaveAttribute("lang", language);
      await expect(page.locator("h1")).toHaveText(title);
      await expect(page.locator("#languages button")).toHaveCount(2);
      await expect(page.locator(".prose").last()).toHaveCSS("font-size", language === "en" ? "19.5px" : "17px");
    });
  });
}

/** All that is seen or spoken in a lab, but for code. */
function textsIn(lab) {
  return lab.evaluate(({ shadowRoot }) =>
    [...shadowRoot.querySelectorAll(".lab *")]
      .filter((element) => !element.closest("textarea, .formula-copy, style, input[type=range]:not([aria-valuetext])"))
      .flatMap((element) => [
        ...[...element.childNodes].filter((node) => node instanceof Text).map((node) => node.data),
        ...["aria-label", "aria-valuetext", "title", "placeholder"].map((name) => element.getAttribute(name)),
        element.type === "text" && element.value,
        ...(element.localName === "canvas" ? (element.labels ?? []).map(({ text }) => text) : []),
      ])
      .filter((text) => /\d[.,]\d/.test(text)),
  );
}

/**
 * The German lab has the English lab's sentences, so it must have the same numbers, with their signs changed
 * over. The indices of a symbol such as w₁,₄ are no number.
 */
async function expectGermanNumbers(lab, where) {
  const numbersIn = async (language) => {
    await lab.evaluate((element, language) => element.setAttribute("lang", language), language);
    await expect(lab.locator(".lab")).toHaveAttribute("lang", language);
    const texts = await textsIn(lab);
    return { texts, numbers: texts.flatMap((text) => text.match(/\d+(?:[.,]\d+)+/g)) };
  };
  const isIndex = (number) => /^\d+,\d\d?$/.test(number);
  // A diagnosis may arrive between the two readings.
  await expect(async () => {
    const german = await numbersIn("de");
    const english = await numbersIn("en");
    expect(english.numbers.length, where).toBeGreaterThan(0);
    expect(german.numbers, where).toEqual(
      english.numbers.map((number) => (isIndex(number) ? number : swapped(number))),
    );
    const inCommaList = german.texts.filter((text) => /\d,\d+, −?\d|\d, −?\d+,\d/.test(text));
    expect(inCommaList, where).toEqual([]);
  }).toPass({ timeout: 30_000 });
}

// One page serves every lesson, because starting the engine takes longer than reading a lab.
test("every lesson has a decimal comma in every number, also in Present", async ({ page }) => {
  await recordLabels(page);
  const lab = await open(page, "lesson=textbook");
  for (const lesson of LESSONS) {
    await lab.evaluate((element, lesson) => {
      element.load(new BackpropLab.Trainer({ lesson }).save());
      element.step();
    }, lesson);
    await expectGermanNumbers(lab, `${lesson} after a step`);
    await lab.evaluate((element) => element.trainer.configure({ present: true }));
    for (let beat = 0; beat < 2; beat++) await page.keyboard.press("PageDown");
    await expectGermanNumbers(lab, `${lesson} in Present`);
    await page.keyboard.press("Escape");
    await expect(lab.getByRole("dialog")).toBeHidden();
  }
});

test("so have Settings, thousands of updates, a case, a graph's walk and the arguments of max", async ({ page }) => {
  await recordLabels(page);
  let lab = await open(page, "lesson=iris");
  await lab.evaluate((element) => element.trainer.run(1234));
  await press(lab, "Settings");
  await press(lab, "Try a case");
  await press(lab, "Show its chain");
  await expectGermanNumbers(lab, "Iris");

  lab = await open(page, `lesson=textbook&formula=${encodeURIComponent("x = 1.5\ny = 0.25\nf = max(x, y) * 2.5")}`);
  for (let node = 0; node < 6; node++) {
    await step(lab);
    await expectGermanNumbers(lab, `step ${node}`);
  }
  lab = await open(page, `lesson=textbook&lang=de&formula=${encodeURIComponent("x = 1.5\ny = 0.25\nf = max(x, y)")}`);
  await step(lab);
  await expect(lab.locator(".sentence")).toContainText("max(1,5;0,25)");
});

test("a field shows what it accepts, and a number that could mean two things is refused", async ({ page }) => {
  const lab = await open(page, "lesson=textbook&lang=de");
  await expect(rateField(lab)).toHaveValue("0,1");
  for (const [typed, rate, shown] of [
    ["0,5", 0.5, "0,5"],
    ["1,234", 1.234, "1,234"],
    ["0.125", 0.125, "0,125"],
    ["1.234,5", 1234.5, "1234,5"],
    ["2,5 × 10⁻³", 0.0025, "0,0025"],
  ]) {
    await type(rateField(lab), typed);
    await expect(rateField(lab)).toHaveValue(shown);
    expect((await configOf(lab)).rate).toBe(rate);
  }
  for (const typed of ["1.234", "1,234.5", "12.34,5", "0,1,5"]) {
    await type(rateField(lab), typed);
    await expect(lab.locator(".refusal")).toContainText(`"${typed}" cannot be read as one number`);
    expect((await configOf(lab)).rate).toBe(0.0025);
  }
  await type(rateField(lab), "-0,5");
  await expect(lab.locator(".refusal")).toContainText("not -0,5");
});

test("typed numbers keep their value in a state that opens in English, and exports keep the point", async ({
  page,
}, info) => {
  const lab = await open(page, "lesson=homework&lang=de");
  const input = lab.locator('.form [data-field="input 0 0"]');
  await type(input, "1,234");
  await expect(input).toHaveValue("1,234");
  expect((await configOf(lab)).data.inputs[0][0]).toBe(1.234);
  await press(lab, "Share");
  const fileOf = async (name) => readFileSync(await download(page, button(lab, name), info), "utf8");
  expect(await fileOf("NumPy")).toContain("1.234");
  expect(await fileOf("Weights")).toMatch(/,-?0\.\d/);
  expect(await fileOf("LaTeX")).toContain("1{,}234");
  await expect(field(lab, "Link to this moment")).toHaveValue(/#/);

  const saved = await lab.evaluate((element) => element.save());
  const english = await open(page, "lesson=homework&lang=en");
  await english.evaluate((element, saved) => element.load(saved), saved);
  await expect(english.locator('.form [data-field="input 0 0"]')).toHaveValue("1.234");
});

test("a practice answer is marked as the number that was meant", async ({ page }) => {
  // The first blank is z₁ = 0.3 × 5 − 0.4 × 0.4 + 0.1 = 1.44.
  const data = JSON.stringify({ inputs: [[5, 0.4]], targets: [[1]] });
  const lab = await open(page, `lesson=textbook&lang=de&practice=true&data=${encodeURIComponent(data)}`);
  for (const [typed, mark] of [
    ["1.440", "unreadable"],
    ["1,440", "right"],
  ]) {
    await type(blanks(lab).first(), typed);
    await expect(blanks(lab).first()).toHaveAttribute("data-mark", mark);
    await expect(blanks(lab).first()).toHaveValue(typed);
  }
});

test("homework is set, done and marked with a decimal comma, and earns the same marks in English", async ({
  page,
}, info) => {
  const setIn = async (language) => {
    const lab = await open(page, `lesson=textbook&notation=scalar&lang=${language}`);
    await press(lab, "Share");
    await press(lab, "Set as homework");
    return lab;
  };
  const lab = await setIn("de");
  const keys = lab.getByRole("group", { name: "Keys" });
  const key = readFileSync(await download(page, button(keys, "HTML"), info), "utf8");
  const text = key.replace(/<style>.*?<\/style>|<[^>]*>/gs, " ");
  expect(text).toMatch(/\d,\d{4}/);
  expect(text).not.toMatch(/\d\.\d/);

  await page.goto(fileUrl(await download(page, button(lab, "Student's page"), info)));
  await type(page.getByLabel("Student id"), "ab12");
  await expect(page.locator(".given mn.number")).toHaveCount(13);
  await expect(page.locator(".sheet")).not.toContainText(/\d\.\d/);
  const given = (await page.locator(".given mn.number").allTextContents()).map((text) => numberOf(swapped(text)));
  const answers = workOut(given).map(swapped);
  for (const [place, answer] of answers.entries()) await type(page.locator(".asked input").nth(place), answer);
  await page.reload();
  await expect(page.getByText("Marks: 27 of 27")).toBeVisible();
  await expect(page.locator(".asked input").first()).toHaveValue(answers[0]);
  const file = await download(page, button(page, "Download my answers"), info);
  expect(readFileSync(file, "utf8")).toContain(swapped(answers[0]));

  const english = await setIn("en");
  await english.getByLabel("Choose answer files").setInputFiles(file);
  await expect(english.getByText("The mean is 27 of 27.")).toBeVisible();
});
