// Keyboard, touch, screen readers, phones and paper.
import { button, COURSE, embed, expect, fileUrl, handle, press, ready, stepOf, test, type } from "./support.js";

async function violations(page) {
  await page.addScriptTag({ path: "node_modules/axe-core/axe.min.js" });
  const { violations } = await page.evaluate(() => axe.run({ runOnly: ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa"] }));
  return violations.map(({ id, nodes }) => `${id}: ${nodes[0].html.slice(0, 150)} ${nodes[0].failureSummary}`);
}

for (const colorScheme of ["light", "dark"]) {
  test(`axe finds no WCAG 2.1 AA violation in the ${colorScheme} theme`, async ({ page }) => {
    await page.emulateMedia({ colorScheme });
    await page.goto(fileUrl("dist/index.html"));
    await page.evaluate(async () => {
      for (const lab of document.querySelectorAll("backprop-lab")) {
        await lab.ready;
        lab.trainer.configure({ chosen: "weight 0 0 0" });
        if (lab.id !== "xor-lab") lab.step();
      }
    });
    await press(page.locator("#textbook"), "Share");
    await press(page.locator("#iris"), "Settings");
    for (const name of ["Practise", "Set as homework", "Show the formula"]) await press(page.locator("#network"), name);
    await type(page.locator("#network .blanks input").nth(7), "9");
    for (const name of ["slope", "Check every derivative by measuring it"])
      await press(page.locator("#notations"), name);
    await press(page.locator("#playground"), "Your table");
    await page.getByLabel("Paste a table").fill("id,x,y\n1,0.5,a\n2,?,b\n3,1,a\n4,2,b");
    await expect(page.locator(".preview")).toBeVisible();
    await expect(page.locator(`.lab[data-theme=${colorScheme}] .columns`)).toHaveCount(COURSE.length);
    expect(await violations(page)).toEqual([]);
  });
}

test("the whole course fits 360 px", async ({ page }) => {
  await page.setViewportSize({ width: 360, height: 800 });
  await page.goto(fileUrl("dist/index.html"));
  for (const lab of await page.locator("backprop-lab").all()) await press(await ready(lab), "Settings");
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(360);
});

test("the keyboard steps, chooses and edits, and a screen reader hears each step and formula", async ({ page }) => {
  const lab = await embed(page);
  await page.keyboard.press("Tab");
  await page.keyboard.press("Enter");
  await expect(lab.getByRole("status")).toContainText("Update 1. The cost is 0.1125.");
  await handle(lab, "weight 1 0 1").press("Space");
  await expect(
    lab.getByRole("img", {
      name: "w 2 becomes w 2 minus η times partial E by partial w 2 equals −0.6 minus 0.1 times open bracket −0.1715 close bracket is about −0.5829",
    }),
  ).toBeVisible();
  await page.keyboard.press("Enter");
  await page.keyboard.type("2\n");
  await expect(handle(lab, "weight 1 0 1")).toBeFocused();
  await expect(handle(lab, "weight 1 0 1")).toHaveAccessibleName(/w\s*2\W+2(?![.\d])/);
  await expect(lab.locator("canvas")).toHaveAccessibleName(/chart of the cost/);
});

test.describe("by touch", () => {
  test.use({ hasTouch: true, viewport: { width: 360, height: 800 } });
  test("a tap chooses and a second tap edits", async ({ page }) => {
    const lab = await embed(page);
    await button(lab, "Step").tap();
    await handle(lab, "weight 0 1 1").tap();
    await expect(lab.locator(".editor")).toHaveCount(0);
    await handle(lab, "weight 0 1 1").tap();
    await type(lab.locator(".editor"), "1");
    await expect(handle(lab, "weight 0 1 1")).toContainText(/\s1\s*(→|$)/);
    expect(await stepOf(lab)).toBe(1);
  });
});

test("printing gives the whole working, without controls", async ({ page }) => {
  const lab = await embed(page, "theme=dark");
  await press(lab, "Step");
  await page.evaluate(() => dispatchEvent(new Event("beforeprint")));
  await expect(button(lab, "Step")).toBeHidden();
  await expect(lab.locator(".chain")).toContainText(/forward formulas.*backward formulas.*The chain for/s);
  await expect(lab.locator(".lab")).toHaveAttribute("data-theme", "light");
});
