// Keyboard, touch, screen readers, phones and paper.
import { violations } from "./support/axe.js";
import { openWholePart, PARTS } from "./support/course.js";
import { button, embed, expect, handle, press, stepOf, test, type } from "./support.js";

/** Opens drawers and tools in the labs of a part, so that they are checked too. */
const OPENINGS = {
  async start(page) {
    await press(page.locator("#textbook"), "Share");
    await press(page.locator("#iris"), "Settings");
  },
  async "how-it-works"(page) {
    for (const name of ["Practise", "Set as homework", "Show the formula"]) await press(page.locator("#network"), name);
    await type(page.locator("#network .blanks input").nth(7), "9");
  },
  async playground(page) {
    await press(page.locator("#playground"), "Your table");
    await page.getByLabel("Paste a table").fill("id,x,y\n1,0.5,a\n2,?,b\n3,1,a\n4,2,b");
    await expect(page.locator(".preview")).toBeVisible();
  },
  async homework(page) {
    for (const name of ["tangent", "Check every derivative by measuring it"])
      await press(page.locator("#notations"), name);
  },
};

for (const colorScheme of ["light", "dark"]) {
  test(`axe finds no WCAG 2.1 AA violation in any part, in the ${colorScheme} theme`, async ({ page }) => {
    await page.emulateMedia({ colorScheme });
    for (const part of PARTS) {
      const labs = await openWholePart(page, part);
      await labs.evaluateAll((labs) => {
        for (const lab of labs.filter((lab) => lab.getAttribute("lesson") !== "graph")) {
          lab.trainer.configure({ chosen: "weight 0 0 0" });
          if (lab.id !== "xor-lab") lab.step();
        }
      });
      await OPENINGS[part]?.(page);
      await expect(labs.locator(`.lab[data-theme=${colorScheme}]`)).toHaveCount(await labs.count());
      expect(await violations(page), part).toEqual([]);
    }
  });
}

test("every part fits 320 px in both languages, with its settings open", async ({ page }) => {
  await page.setViewportSize({ width: 320, height: 800 });
  for (const [language, settings] of Object.entries({ en: "Settings", zh: "设置" })) {
    for (const part of PARTS) {
      const labs = await openWholePart(page, part, language);
      await button(labs, settings).evaluateAll((buttons) => buttons.map((button) => button.click()));
      expect(await page.evaluate(() => document.documentElement.scrollWidth), `${language} ${part}`).toBe(320);
    }
  }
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

test("axe finds no violation in a presentation", async ({ page }) => {
  const lab = await embed(page, "present=true");
  await press(lab, "Hubs");
  expect(await violations(page)).toEqual([]);
});
