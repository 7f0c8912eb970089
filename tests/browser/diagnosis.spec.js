// The line that says why a run is not learning, and its button.
import { configOf, embedConfig, expect, press, run, runToEnd, stepOf, test } from "./support.js";

const costOf = (lab) => lab.evaluate(({ trainer }) => trainer.evaluate().train.cost);

test("another start changes only the seed, helps, and can be undone", async ({ page }) => {
  const lab = await embedConfig(page, { lesson: "xor", seed: 2 });
  await expect(lab.locator(".diagnosis")).toHaveCount(0);
  await runToEnd(lab);
  await expect(lab.locator(".diagnosis")).toContainText("a plateau or a local minimum");
  const stalled = await lab.evaluate((element) => element.save());
  const before = await configOf(lab);
  await press(lab, "Start again with random seed 3");
  await expect(lab.locator(".diagnosis")).toHaveCount(0);
  expect(await stepOf(lab)).toBe(0);
  expect(await configOf(lab)).toEqual({ ...before, seed: 3 });
  await runToEnd(lab);
  expect(await lab.evaluate(({ trainer }) => trainer.evaluate().train.correct)).toBe(4);
  await lab.getByRole("button", { name: "Undo" }).first().click();
  expect(await lab.evaluate((element) => element.save())).toBe(stalled);
});

for (const [lang, label] of [
  ["en", "Start again with a learning rate of 0.005"],
  ["zh", "重新训练：学习率改为 0.005"],
]) {
  test(`a new rate is round, and is the one on the button (${lang})`, async ({ page }) => {
    const lab = await embedConfig(page, { lesson: "playground", rate: 0.000476190476, lang });
    await runToEnd(lab);
    const slow = await costOf(lab);
    await press(lab, label);
    expect((await configOf(lab)).rate).toBe(0.005);
    await runToEnd(lab);
    expect(await costOf(lab)).toBeLessThan(slow / 2);
  });
}

test("a button with two changes says both, and fits a phone", async ({ page }) => {
  await page.setViewportSize({ width: 320, height: 640 });
  const lab = await embedConfig(page, { lesson: "horse-colic" });
  await run(lab, 3000);
  const button = lab.locator(".diagnosis button");
  await expect(button).toHaveText("Start again with standardised inputs and small random weights", {
    timeout: 120_000,
  });
  const { x, width } = await button.boundingBox();
  expect(x + width).toBeLessThanOrEqual(320);
  const before = await configOf(lab);
  await button.click();
  expect(await configOf(lab)).toEqual({ ...before, scale: "standard", init: "scaled" });
});

test("the line comes while a run plays, and a change of rate takes it away", async ({ page }) => {
  const lab = await embedConfig(page, { lesson: "xor", rate: 0.02 });
  await press(lab, "Play");
  await expect(lab.locator(".diagnosis")).toContainText("The learning rate is too low");
  expect(await stepOf(lab)).toBeLessThan(2000);
  await lab.evaluate(({ trainer }) => trainer.configure({ rate: 2 }));
  await expect(lab.locator(".diagnosis")).toHaveCount(0);
});
