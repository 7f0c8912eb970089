import { blanks } from "./support/student.js";
import { embed, embedConfig, expect, handle, press, test, type } from "./support.js";

// The textbook's forward pass, worked by hand: z₁, a₁, z₂, a₂ and y.
const FORWARD = ["0.39", "0.5963", "-0.83", "0.3036", "0.4352"];

async function answer(lab, texts, first = 0) {
  for (const [place, text] of texts.entries()) await type(blanks(lab).nth(first + place), text);
}

test("right answers fill in the diagram, and no others do", async ({ page }) => {
  const lab = await embed(page, "practice=true");
  await answer(lab, ["0.39", "1", "0.83"]);
  await expect(handle(lab, "z 0 0")).toContainText("0.39");
  for (const unsolved of ["a 0 0", "z 0 1", "a 0 1"]) await expect(handle(lab, unsolved)).toContainText("?");
  await expect(handle(lab, "weight 1 0 0")).not.toContainText("0.7337");
  await answer(lab, ["0.7337"], 18);
  await expect(handle(lab, "weight 1 0 0")).toContainText("0.7337");
});

test("too few digits is neither right nor wrong, on the page and for a script", async ({ page }) => {
  const lab = await embed(page, "lesson=mazur&practice=true");
  await answer(lab, ["0.000"], 18);
  await expect(lab.locator(".feedback")).toContainText("Give more digits");
  await expect(lab.locator(".practice .wrong")).toHaveCount(0);
  await expect(lab).toContainText("0 of 31 right");
  const check = await lab.evaluate(({ trainer }) =>
    trainer.checkAnswer({ layer: 0, unit: 0, input: 0, derivative: "0.000" }),
  );
  expect(check).toMatchObject({ correct: false, verdict: "too-few-digits", mistake: null });
});

test("an error with no ½ is offered as a convention, and the answers are then right", async ({ page }) => {
  const lab = await embed(page, "practice=true");
  await answer(lab, [...FORWARD, "0.3190"]);
  await press(lab, "Switch to squared error with no ½");
  await answer(lab, ["-1.1296"], 6);
  await expect(lab).toContainText("7 of 27 right");
});

test("a batch is worked row by row, and summed rows are offered as a convention", async ({ page }) => {
  // With y = 0.5 x and Y = 1, the rows' derivatives are 1.5, 7.5 and 0.
  const lab = await embedConfig(page, {
    data: { inputs: [[3], [5], [2]], targets: [[1], [1], [1]] },
    layers: [{ units: 1, activation: "linear", bias: "none" }],
    parameters: [{ weights: [[0.5]], biases: [] }],
    batch: "all",
    practice: true,
  });
  await type(lab.locator(".practice").getByRole("textbox", { name: "row", exact: true }), "2");
  await answer(lab, ["2.5", "1.125", "1.5", "7.5", "9"]);
  await press(lab, "Switch to summing the rows");
  await answer(lab, ["-0.4"], 5);
  await expect(lab).toContainText("6 of 6 right");
});

test("a wrong sign is explained in the symbols and signs on screen", async ({ page }) => {
  const lab = await embed(page, "practice=true&notation=threshold");
  await answer(lab, ["-0.5648"], 6);
  const feedback = lab.locator(".feedback");
  await expect(feedback).toContainText("the other sign");
  await expect(feedback).not.toContainText("Y");
  await expect(feedback.locator(".scroller").getByRole("img")).toHaveAccessibleName("g 1 equals y 1 minus ŷ 1");
});

test("the rate is on screen, though the toolbar has no field for it", async ({ page }) => {
  const lab = await embed(page, "lesson=network&practice=true&rate=0.35");
  await expect(lab.locator(".practice legend").last()).toContainText("0.35");
});

test("on a phone, the explanation comes into view straight under its blank", async ({ page }) => {
  await page.setViewportSize({ width: 360, height: 560 });
  const lab = await embed(page, "lesson=mazur&practice=true");
  await answer(lab, ["0.1385"], 13);
  const feedback = lab.locator(".feedback");
  await expect(feedback).toContainText("stop at the hub");
  await expect(feedback).toBeInViewport({ ratio: 0.99 });
  await expect(blanks(lab).nth(13)).toBeInViewport();
  const blank = await blanks(lab).nth(13).boundingBox();
  expect((await feedback.boundingBox()).y - blank.y).toBeLessThan(2 * blank.height);
});

test("answers go with their quantities when a layer is added, and can be cleared", async ({ page }) => {
  const lab = await embed(page, "practice=true");
  await answer(lab, FORWARD);
  await press(lab, "Settings");
  await press(lab, "Add a layer");
  const texts = () => blanks(lab).evaluateAll((inputs) => inputs.slice(0, 9).map((input) => input.value));
  await expect.poll(texts).toEqual([...FORWARD.slice(0, 4), "", "", "", "", "0.4352"]);
  await press(lab, "Clear these answers");
  await expect.poll(texts).toEqual(Array(9).fill(""));
});
