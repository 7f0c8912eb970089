// Checking one's answers to a sheet: the right update, and every number in reach.
import { blanks } from "./support/student.js";
import { button, embed, embedConfig, expect, press, stepOf, test, type } from "./support.js";

const sigmoids = (units, bias = "own") => ({ units, activation: "sigmoid", bias });
const TWO_ROWS = {
  inputs: [
    [1, 0.5],
    [0, 1],
  ],
  targets: [
    [1, 0, 0.25],
    [0, 1, 0.75],
  ],
};

/** The numbers that can be seen, but only in part. */
function cutShort(lab) {
  return lab.locator(".scroller .number, .form .cells input").evaluateAll((numbers) =>
    numbers
      .filter((number) => {
        const box = number.closest(".scroller, .cells").getBoundingClientRect();
        const { left, right } = number.getBoundingClientRect();
        const isInked = getComputedStyle(number).opacity !== "0";
        return isInked && [box.left, box.right].some((edge) => left < edge - 1 && right > edge + 1);
      })
      .map((number) => number.value ?? number.textContent),
  );
}

test("the form's buttons, and Practise beside it, are about the exercise in the form", async ({ page }) => {
  const lab = await embed(page, "lesson=homework");
  await type(lab.getByRole("textbox", { name: "w 11", exact: true }), "0.9");
  await press(lab, "Show the working");
  await press(lab, "Practise");
  await expect(lab.locator(".practice")).toContainText("Work out update 1");
  await expect(lab.locator(".practice")).toContainText("enter it under Your exercise.");
  for (const name of ["Step", "Step", "Your exercise", "Check my answers"]) await press(lab, name);
  // 0.9 × 1 − 0.3 × 0.5.
  await type(blanks(lab).first(), "0.75");
  await expect(blanks(lab).first()).toHaveAttribute("data-mark", "right");
  for (const name of ["Step", "Step", "Your exercise", "Show the working"]) await press(lab, name);
  expect(await stepOf(lab)).toBe(1);
});

test("an answer to the update before is told so, and goes back with the student", async ({ page }) => {
  const lab = await embed(page, "lesson=textbook");
  for (const name of ["Step", "Practise"]) await press(lab, name);
  await type(blanks(lab).nth(2), "7");
  await expect(lab.locator(".feedback")).toContainText("Not right");
  await type(blanks(lab).first(), "0.3900");
  await expect(lab.locator(".feedback")).toContainText("right for update 1, but these blanks are for update 2");
  await press(lab, "Go back to update 1 with your answers");
  await expect(lab.locator(".practice")).toContainText("1 of 27 right");
  await expect(blanks(lab).nth(2)).toHaveValue("7");
  await press(lab, "Undo");
  await expect(lab.locator(".practice")).toContainText("Work out update 2");
  await expect(blanks(lab).first()).toHaveValue("0.3900");
});

test("an answer that two conventions give offers both", async ({ page }) => {
  const data = { ...TWO_ROWS, targets: [[1], [0]] };
  const lab = await embedConfig(page, { lesson: "homework", data, practice: true });
  // Twice the mean derivative by w₁, which is −0.005494.
  await type(lab.getByRole("group", { name: "For the batch" }).getByRole("textbox").first(), "-0.01099");
  await expect(button(lab, "Switch to summing the rows")).toBeVisible();
  await expect(lab.locator(".feedback").getByRole("button", { name: /^Switch to/ })).toHaveCount(2);
});

test("a wide exercise shows all its outputs, and no number in part", async ({ page }) => {
  await page.setViewportSize({ width: 1280, height: 900 });
  const layers = [sigmoids(3, "shared"), sigmoids(3, "shared")];
  const lab = await embedConfig(page, { data: TWO_ROWS, layers, batch: "all", reduction: "sum" });
  await press(lab, "Step");
  await press(lab, "5 Update");
  await expect(lab.locator(".card").first()).toContainText(/→ \(1, 0, 0.25\)\s+\(0\.\d+, 0\.\d+, 0\.\d+\)/);
  await expect(lab.locator(":is(.hubs, .derivatives) td:not(.formula) [data-cut]")).toHaveCount(0);
  expect(await cutShort(lab)).toEqual([]);
  await page.setViewportSize({ width: 320, height: 640 });
  await lab.evaluate((element) => element.trainer.configure({ digits: 8 }));
  await expect(lab.locator(".derivatives [data-more-after]")).toHaveCount(1);
  for (const left of [0, 25, 50, 999]) {
    await lab.locator(".derivatives .scroller").evaluate((box, left) => box.scrollTo(left, 0), left);
    await expect.poll(() => cutShort(lab)).toEqual([]);
  }
  await expect(lab.locator(".derivatives tbody .number").last()).toHaveCSS("opacity", "1");
});

test("on a phone, targets off the side are pointed to, and Check my answers shows the first blank", async ({
  page,
}) => {
  await page.setViewportSize({ width: 320, height: 640 });
  const data = { inputs: [[1, 2, 3, 4]], targets: [[0.25, 0, 1]] };
  const lab = await embedConfig(page, { data, layers: [sigmoids(4), sigmoids(3)], controls: ["form"] });
  await expect(lab.locator(".row-cells[data-more-after]")).toHaveCount(1);
  expect(await cutShort(lab)).toEqual([]);
  const target = lab.getByRole("textbox", { name: "Y 1", exact: true });
  await target.focus();
  await expect(target).toBeInViewport({ ratio: 1 });
  await press(lab, "Check my answers");
  await expect(blanks(lab).first()).toBeInViewport({ ratio: 1 });
  await expect(blanks(lab).first()).toBeFocused();
});
