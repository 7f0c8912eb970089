import { embed, expect, handle, press, runToEnd, test } from "./support.js";

test("pointing at a number of the chain lights it in the diagram and the tables", async ({ page }) => {
  const lab = await embed(page);
  await press(lab, "Step");
  await lab.locator(".path span.number", { hasText: /^0\.7$/ }).hover();
  await expect(handle(lab, "weight 1 0 0")).toHaveAttribute("data-pointed");
  await expect(lab.locator(".derivatives tr[data-pointed]")).toContainText("0.7337");
  await handle(lab, "hub 0 0").hover();
  await expect(lab.locator(".hub-note > [data-pointed]")).toContainText("−0.0952");
  await expect(lab.locator(".hubs tr[data-pointed]")).toContainText("−0.0952");
});

test("on a phone XOR's formulas need no scrolling, and the phases stand apart on one line", async ({ page }) => {
  await page.setViewportSize({ width: 360, height: 640 });
  const lab = await embed(page, "lesson=xor");
  await press(lab, "Step");
  const hidden = (boxes) => boxes.map((box) => box.scrollWidth - box.clientWidth);
  expect(await lab.locator(".chain .scroller").evaluateAll(hidden)).toEqual([0, 0, 0]);
  const tabs = await lab
    .locator(".phases .tab[aria-pressed]")
    .evaluateAll((all) => all.map((tab) => tab.getBoundingClientRect()));
  const gaps = tabs.slice(1).map((tab, place) => tab.left - tabs[place].right);
  expect(gaps).toHaveLength(4);
  expect(Math.min(...gaps)).toBeGreaterThanOrEqual(10);
});

test("Play at the end of a run says that it goes back", async ({ page }) => {
  const lab = await embed(page, "lesson=xor&epochs=200");
  await runToEnd(lab);
  await press(lab, "Play");
  await expect(lab.locator(".notices")).toContainText("Play went back to update 0");
});
