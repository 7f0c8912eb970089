// The text around a lab: links that drive it, and phrases that show its numbers.
import { expect, handle, host, ORIGIN, press, ready, saved, stepOf, test } from "./support.js";

/** y = w x with x = 2, Y = 3 and w = 0.5, so an update takes w to w − 2 η (2 w − 3). */
const LINE = `<script type="application/json">${JSON.stringify({
  data: { inputs: [[2]], targets: [[3]] },
  layers: [{ units: 1, activation: "linear", bias: "none" }],
  parameters: [{ weights: [[0.5]], biases: [] }],
  loss: "squared",
  rate: 0.1,
  panels: [["diagram"], ["cost"], []],
})}</script>`;

function weightAfter(updates, rate) {
  return 1.5 - (1 - 4 * rate) ** updates;
}

async function open(page, text, attributes = "") {
  return ready(await host(page, `<p>${text}</p><backprop-lab id="w" ${attributes}>${LINE}</backprop-lab>`));
}

const links = (hashes) => hashes.map((hash) => `<a href="#${hash}">${hash}</a>`).join(" ");
const follow = (page, hash) => page.getByRole("link", { name: hash, exact: true }).click();
const weightOf = (lab) => lab.evaluate((element) => element.trainer.parameters()[0].weights[0][0]);

test("a link is one command, every time it is clicked, and one Undo takes it back", async ({ page }) => {
  const link = "lab=w&rate=0.2&step=3&digits=6";
  const lab = await open(page, links([link]));
  for (let round = 0; round < 2; round++) {
    await lab.evaluate(({ trainer }) => trainer.configure({ rate: 0.05 }));
    await press(lab, "Step");
    const before = await saved(lab);
    await follow(page, link);
    await expect.poll(() => stepOf(lab)).toBe(3);
    expect(await weightOf(lab)).toBeCloseTo(weightAfter(3, 0.2), 12);
    await press(lab, "Undo that");
    expect(await saved(lab)).toBe(before);
    await press(lab, "Redo");
  }
  expect(page.url()).toBe(`${ORIGIN}/`);
});

test("a fresh link gives the same run whatever was done before, and can keep that and play", async ({ page }) => {
  const [fresh, kept] = ["lab=w&fresh&step=2", "lab=w&fresh&keep&rate=0.05&pace=30&step=4&play"];
  const lab = await open(page, links([fresh, kept]));
  await lab.evaluate(({ trainer }) => trainer.configure({ rate: 0.3, data: { inputs: [[1]], targets: [[7]] } }));
  await follow(page, fresh);
  await expect.poll(() => weightOf(lab)).toBeCloseTo(weightAfter(2, 0.1), 12);
  await follow(page, kept);
  await expect.poll(() => weightOf(lab)).toBeCloseTo(weightAfter(4, 0.05), 12);
  await expect(lab.getByRole("button", { name: "Play", exact: true })).toBeVisible();
  await expect(lab.locator(".panel.cost")).toContainText("0.1");
  expect(await stepOf(lab)).toBe(4);
});

test("a link in the address is followed once, and a reload keeps the later work", async ({ page }) => {
  const lab = await open(page, "", "remember");
  await page.goto("about:blank");
  await page.goto(`${ORIGIN}/#lab=w&rate=0.2&step=3`);
  await ready(lab);
  await expect.poll(() => stepOf(lab)).toBe(3);
  await press(lab, "Step");
  await page.reload();
  await ready(lab);
  expect(await weightOf(lab)).toBeCloseTo(weightAfter(4, 0.2), 12);
});

test("a bad link changes nothing, and says what is wrong", async ({ page }) => {
  const faults = {
    "lab=w&rate=0.2&stpe=3": 'Unknown key "stpe"',
    "lab=w&fresh&rate=fast": '"rate" takes',
    "lab=w&rate=0.2&step=1.5": '"step" takes',
    "lab=w&rate=0.2&step=end": "this run has no end",
    "lab=w&play=maybe": '"play" takes',
    "lab=w&step=2&see=cots": '"see" takes',
    "lab=other&step=1": 'no lab named "other"',
  };
  const lab = await open(page, links(Object.keys(faults)));
  await press(lab, "Step");
  const before = await saved(lab);
  for (const [link, message] of Object.entries(faults)) {
    await follow(page, link);
    await expect(lab.getByRole("alert")).toContainText(message);
    expect(await saved(lab)).toBe(before);
  }
});

test("the page moves only for a lab that is out of sight", async ({ page }) => {
  const gap = '<div style="height: 1500px"></div>';
  const [near, far] = ["lab=w&step=1", "lab=w&step=2"];
  const lab = await host(
    page,
    `${links([far])}${gap}<backprop-lab id="w">${LINE}</backprop-lab>${links([near])}${gap}`,
  );
  await follow(page, far);
  await expect(lab).toBeInViewport({ ratio: 0.95 });
  expect(await stepOf(lab)).toBe(2);
  await page.evaluate(() => scrollBy(0, 100));
  const link = page.getByRole("link", { name: near });
  const { y } = await link.boundingBox();
  await link.click();
  await expect.poll(() => stepOf(lab)).toBe(1);
  expect(Math.abs((await link.boundingBox()).y - y)).toBeLessThan(2);
});

test("a link shows the panel that it names, or leaves the reader with the text", async ({ page }) => {
  await page.setViewportSize({ width: 400, height: 600 });
  const [panel, text] = ["lab=1&step=1&see=cost", "lab=1&step=2&see=text"];
  const gap = '<div style="height: 1500px"></div>';
  const lab = await host(page, `${links([text, panel])}${gap}<backprop-lab lesson="textbook"></backprop-lab>${gap}`);
  await follow(page, text);
  await expect.poll(async () => stepOf(await ready(lab))).toBe(2);
  expect(await page.evaluate(() => scrollY)).toBe(0);
  await follow(page, panel);
  await expect(lab.locator(".panel.cost")).toBeInViewport({ ratio: 1 });
});

test("a phrase follows its number, lights it and is lit by it", async ({ page }) => {
  const asked = [
    'of="a 0 0"',
    'of="weight 0 0 0" aspect="derivative"',
    'of="weight 0 0 0" aspect="after"',
    'of="step"',
  ];
  const numbers = asked.map((attributes) => `<backprop-number lab="w" digits="2" ${attributes}></backprop-number>`);
  const lab = await open(page, `${numbers.join(" ")} <backprop-number lab="w" of="error">the error</backprop-number>`);
  const phrases = page.locator("backprop-number");
  await expect(phrases).toHaveText(["1.00", "−4.00", "0.90", "0", "the error"]);
  await press(lab, "Step");
  await expect(phrases.nth(3)).toHaveText("1");
  await press(lab, "Step");
  const shown = await handle(lab, "a 0 0").first().textContent();
  expect(shown).toContain(await phrases.first().locator(".number").textContent());
  await expect(phrases.first()).not.toHaveText("1.00");

  const output = handle(lab, "a 0 0").first();
  await phrases.first().hover();
  await expect(output).toHaveAttribute("data-pointed");
  await phrases.last().focus();
  await expect(output).not.toHaveAttribute("data-pointed");
  await expect(lab.locator('[data-quantity="error"]').first()).toHaveAttribute("data-pointed");
  await output.hover();
  await expect(phrases.first()).toHaveAttribute("data-pointed");
  await expect(phrases.last()).not.toHaveAttribute("data-pointed");
});

test("a phrase gives away no answer, and a misspelt one says so", async ({ page }) => {
  const asked = ['lab="1" of="hub 1 0"', 'lab="1" of="a 7 0"', 'lab="1" of="output"', 'lab="x" of="error"'];
  const text = asked.map((attributes) => `<backprop-number ${attributes}></backprop-number>`).join(" ");
  await ready(await host(page, `${text}<backprop-lab lesson="textbook" practice="true"></backprop-lab>`));
  await expect(page.locator("backprop-number")).toHaveText(["?", "—", /"of" takes one of/, /no lab named "x"/]);
});

test("a phrase follows a node of a graph, and never the network behind it", async ({ page }) => {
  const asked = ['of="node f"', 'of="node x" aspect="derivative"', 'of="error"'];
  const text = asked.map((attributes) => `<backprop-number lab="1" digits="2" ${attributes}></backprop-number>`);
  const graph = `<backprop-lab formula="f = x * y" values='{"x": 0.25, "y": 7.12}'></backprop-lab>`;
  const lab = await ready(await host(page, `${text.join(" ")} ${links(["lab=1&step=end"])}${graph}`));
  const phrases = page.locator("backprop-number");
  await expect(phrases).toHaveText(["?", "?", "—"]);
  await follow(page, "lab=1&step=end");
  await expect(phrases).toHaveText(["1.78", "7.12", "—"]);
  await phrases.first().hover();
  await expect(lab.locator("svg [data-pointed]").first()).toHaveAccessibleName(/f = 1.78/);
});

test("a fresh link leaves the student's drawing on the pad", async ({ page }) => {
  const link = "lab=1&fresh&step=2";
  const lab = await ready(await host(page, `${links([link])}<backprop-lab lesson="digits"></backprop-lab>`));
  const { x, y } = await lab.locator(".pad-surface").boundingBox();
  await page.mouse.move(x + 100, y + 40);
  await page.mouse.down();
  await page.mouse.move(x + 100, y + 160, { steps: 4 });
  await page.mouse.up();
  await follow(page, link);
  await expect.poll(() => stepOf(lab)).toBe(2);
  await expect(lab.getByText("Draw here")).toBeHidden();
  await expect(lab.getByRole("button", { name: "Clear", exact: true })).toBeEnabled();
});

test("the run's cost in a phrase is that after the updates that have been made", async ({ page }) => {
  const lab = await open(page, '<backprop-number lab="w" of="cost" digits="6"></backprop-number>');
  await lab.evaluate(({ trainer }) => trainer.run(3));
  const error = 0.5 * (2 * weightAfter(3, 0.1) - 3) ** 2;
  await expect(page.locator("backprop-number .number")).toHaveText(error.toFixed(6));
});
