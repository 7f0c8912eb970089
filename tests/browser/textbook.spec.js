import { readFileSync } from "node:fs";
import { button, edit, embed, expect, fileUrl, handle, numberOf, press, ready, stepOf, test, type } from "./support.js";

const reference = JSON.parse(readFileSync("tests/reference/cases.json", "utf8"))[0].first.gradients;
const derivativeOf = (lab, name) => lab.locator(`.derivatives tr[data-quantity="${name}"] .backward`).first();
const four = (value) => value.toFixed(4).replace("-", "−");

for (const file of ["dist/index.html", "index.html"]) {
  test(`${file} opens from disk, and Step shows the nine derivatives on the first screen`, async ({ page }) => {
    await page.goto(fileUrl(file));
    const lab = await ready(page.locator("backprop-lab").first());
    await expect(lab).toContainText("Press Step");
    await expect(lab.locator(".chain .equations li")).toHaveCount(6);
    await expect(page.locator("#unbuilt")).toHaveCount(0);
    await press(lab, "Step");
    for (const [layer, { weights, biases }] of reference.entries()) {
      for (const [unit, row] of weights.entries()) {
        await expect(derivativeOf(lab, `bias ${layer} ${unit}`)).toHaveText(four(biases[unit]));
        for (const [input, value] of row.entries())
          await expect(derivativeOf(lab, `weight ${layer} ${unit} ${input}`)).toHaveText(four(value));
      }
    }
    await expect(lab).toBeInViewport({ ratio: 1 });
  });
}

test("each parameter's chain multiplies out to its derivative, and its path is lit", async ({ page }) => {
  const lab = await embed(page);
  await press(lab, "Step");
  for (const row of await lab.locator(".derivatives tbody tr").all()) {
    const name = await row.getAttribute("data-quantity");
    await handle(lab, name).click();
    await expect(row).toHaveClass(/chosen/);
    const factors = (await lab.locator(".factor .number:not(mn)").allTextContents()).map(numberOf);
    expect(factors.reduce((a, b) => a * b)).toBeCloseTo(numberOf(await derivativeOf(lab, name).textContent()), 3);
    await expect(lab.locator(".edge.lit")).toHaveCount(
      1 + Number(name.startsWith("weight")) + Number(name.split(" ")[1] === "0"),
    );
  }
  await press(lab, "more digits");
  await expect(derivativeOf(lab, "weight 0 0 0")).toHaveText(reference[0].weights[0][0].toFixed(9).replace("-", "−"));
});

test("an update is revealed phase by phase, and a second press does not wait", async ({ page }) => {
  await page.emulateMedia({ reducedMotion: "no-preference" });
  const lab = await embed(page);
  await page.clock.install();
  await page.clock.pauseAt(Date.now() + 60_000);
  await press(lab, "Step");
  await expect(handle(lab, "a 0 0")).toContainText("0.5963");
  await expect(handle(lab, "error")).toContainText("?");
  await expect(lab.locator(".traveller")).toHaveCount(6);
  await page.clock.runFor(1800);
  await expect(handle(lab, "hub 0 0")).toContainText("−0.0952");
  await expect(lab.locator(".derivatives .backward")).toHaveCount(0);
  await press(lab, "Step");
  await expect(button(lab, "5 Update")).toHaveAttribute("aria-pressed", "true");
  expect(await stepOf(lab)).toBe(2);
});

test("a lecturer walks the phases, into the next update and back", async ({ page }) => {
  const lab = await embed(page);
  const seen = new Set();
  for (let i = 0; i < 5; i++) {
    await press(lab, "Next phase");
    seen.add(await lab.locator(".sentence").textContent());
  }
  expect([seen.size, await stepOf(lab)]).toEqual([5, 1]);
  await page.keyboard.press("ArrowRight");
  await expect(button(lab, "1 Forward")).toHaveAttribute("aria-pressed", "true");
  expect(await stepOf(lab)).toBe(2);
  await page.keyboard.press("ArrowLeft");
  expect(await stepOf(lab)).toBe(1);
});

test("an edit redoes the update on screen, and Reset keeps it", async ({ page }) => {
  const lab = await embed(page);
  await press(lab, "Step");
  for (const [text, value] of [
    ["0,5", 0.5],
    ["1/3", 1 / 3],
    ["−0.4", -0.4],
    ["０．２５", 0.25],
  ]) {
    await edit(lab, "weight 0 0 0", text);
    await expect(handle(lab, "z 0 0")).toContainText(four(value * 1.5 - 0.4 * 0.4 + 0.1));
  }
  await edit(lab, "input 1", "0");
  await expect(derivativeOf(lab, "weight 0 0 1")).toHaveText("0.0000");
  await lab.getByLabel("activation").selectOption("tanh");
  await expect(handle(lab, "a 0 0")).toContainText(four(Math.tanh(0.475)));
  expect(await stepOf(lab)).toBe(1);
  await press(lab, "Reset");
  await expect(handle(lab, "weight 0 0 0").locator(".number")).toHaveText("0.25");
  await press(lab, "Settings");
  await press(lab, "Restore the lesson");
  await expect(handle(lab, "weight 0 0 0").locator(".number")).toHaveText("0.3");
});

test("a number that cannot be read is refused, and nothing changes", async ({ page }) => {
  const lab = await embed(page);
  await lab.evaluate((element) => element.trainer.run(5));
  const before = await lab.evaluate((element) => JSON.parse(element.save()).run);
  await edit(lab, "weight 0 0 0", "abc");
  await expect(lab.locator(".refusal")).toContainText('"abc"');
  await page.keyboard.press("Escape");
  await type(lab.getByLabel("rate"), "-1");
  await expect(lab.locator(".refusal")).toContainText('"rate" takes');
  await expect(lab.getByLabel("rate")).toHaveValue("-1");
  await page.keyboard.press("Escape");
  await expect(lab.getByLabel("rate")).toHaveValue("0.1");
  expect(await lab.evaluate((element) => JSON.parse(element.save()).run)).toEqual(before);
});

test("Play, Pause, Back and the scrubber travel one run", async ({ page }) => {
  const lab = await embed(page);
  await lab.getByLabel("speed").selectOption("16×");
  await press(lab, "Play");
  await expect.poll(() => stepOf(lab)).toBeGreaterThan(12);
  await press(lab, "Pause");
  await press(lab, "derivatives");
  await lab.getByRole("checkbox", { name: "log scale" }).click();
  await lab.getByRole("slider").fill("2");
  await press(lab, "Back");
  await expect(derivativeOf(lab, "weight 0 0 0")).toHaveText("−0.1428");
});

test("a run that overflows says why, shows no NaN, and can go back", async ({ page }) => {
  const lab = await embed(page, "rate=0.3&l2=10");
  await lab.getByLabel("speed").selectOption("max");
  await press(lab, "Play");
  await expect(lab).toContainText("Training has stopped");
  await expect(lab).not.toContainText(/NaN|Infinity/);
  await press(lab, "Back");
  await expect(lab).not.toContainText("Training has stopped");
  await type(lab.getByLabel("rate"), "0.01");
  await press(lab, "Reset");
  expect(await stepOf(lab)).toBe(0);
  await expect(lab.getByLabel("rate")).toHaveValue("0.01");
});
