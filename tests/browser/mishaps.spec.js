// Slips that are easy to make, and the way back from each.
import { edit, embed, expect, handle, host, press, ready, stepOf, test } from "./support.js";

test("refused text can be given up with no keyboard", async ({ page }) => {
  const lab = await embed(page);
  await edit(lab, "weight 0 0 0", "abc");
  await press(lab, "Keep the old value");
  await expect(lab.locator(".editor")).toHaveCount(0);
  await lab.getByLabel("rate").fill("x");
  await page.keyboard.press("Enter");
  await press(lab, "Keep the old value");
  await expect(lab.getByLabel("rate")).toHaveValue("0.1");
  await press(lab, "Step");
  expect(await stepOf(lab)).toBe(1);
});

test("a kept run that makes room for another is named, and can be had back", async ({ page }) => {
  const lab = await embed(page, "lesson=rates");
  for (const rate of [0.01, 0.02, 0.03, 0.04, 0.05, 0.06]) {
    await lab.evaluate((element, rate) => element.trainer.configure({ rate }), rate);
    await press(lab, "Step");
    await press(lab, "Keep this run");
  }
  await expect(lab.locator(".notice.news")).toContainText("the oldest has gone");
  await press(lab, "Undo that");
  await expect(lab.locator(".legend .key").first()).toContainText("0.01");
});

test("work on a link comes back after a reload, though an anchor took the link's place", async ({ page }) => {
  const lab = await ready(await host(page, '<a href="#end">End</a><backprop-lab lesson="textbook"></backprop-lab>'));
  await press(lab, "Share");
  const link = await lab.locator(".drawer input[readonly], .drawer textarea[readonly]").first().inputValue();
  await page.goto(link);
  await expect(lab.locator(".notice.news")).toContainText("link");
  await edit(lab, "input 1", "9");
  await page.getByRole("link", { name: "End" }).click();
  await page.reload();
  await expect(handle(await ready(lab), "input 1").locator(".number")).toHaveText("9");
});

test("a cost or a derivative that holds a penalty says so", async ({ page }) => {
  const lab = await embed(page, "lesson=textbook&l2=0.5");
  await press(lab, "Step");
  await expect(lab.locator(".cost .heading")).toContainText("with the penalty");
  await expect(lab.locator(".derivatives thead")).toContainText("with penalty");
});
