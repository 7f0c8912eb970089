import { embed, expect, press, test, type } from "./support.js";

// The textbook's first update, worked by hand to four decimals.
const BY_HAND =
  `0.39 0.5963 -0.83 0.3036 0.4353 0.1594 -0.5647 -0.0951 0.0716 -0.3367 -0.1714 -0.5647 -0.1427 -0.0380 -0.0951
  0.1074 0.0286 0.0716 0.7337 -0.5829 0.2565 0.3143 -0.3962 0.1095 -0.5107 0.7971 -0.4072`.split(/\s+/);

test("a student works a whole update by keyboard, with one slip on the way", async ({ page }) => {
  const lab = await embed(page);
  await press(lab, "Practise");
  await expect(lab).not.toContainText("0.5963");
  await lab.locator(".blanks input").first().focus();
  for (const [line, answer] of BY_HAND.entries()) {
    if (line === 7) {
      await page.keyboard.type("-0.3953\n");
      await expect(lab.locator(".feedback")).toContainText("leave out the activation's slope");
      await expect(lab.locator(".culprit").getByRole("img").first()).toHaveAccessibleName("partial a 1 by partial z 1");
      await page.keyboard.press("ControlOrMeta+a");
    }
    await page.keyboard.type(`${answer}\n`);
  }
  await expect(lab).toContainText("27 of 27 right");
  await press(lab, "Step");
  await expect(lab).toContainText("0 of 27 right");
  await press(lab, "See your answers for update 1");
  await expect(lab).toContainText("27 of 27 right");
});

test("an answer that no mistake gives gets hints, not a guess, in Chinese too", async ({ page }) => {
  const lab = await embed(page, "practice=true&lang=zh");
  await type(lab.locator(".blanks input").first(), "7.77");
  await expect(lab.locator(".feedback")).toContainText("常见的错误都不会得出这个数");
  for (const hint of ["显示公式", "代入数值", "显示答案"]) await press(lab, hint);
  await expect(lab.locator(".feedback")).toContainText("0.3900");
});

test("a homework network can be typed in", async ({ page }) => {
  const lab = await embed(page, "practice=true");
  await press(lab, "Settings");
  await type(lab.getByRole("textbox", { name: "inputs" }), "3");
  await type(lab.getByRole("textbox", { name: "output units" }), "2");
  await expect(lab).toContainText("0 of 39 right");
});

test("checkAnswer is the same logic", async ({ page }) => {
  const lab = await embed(page);
  const check = (derivative) =>
    lab.evaluate(
      ({ trainer }, derivative) => trainer.checkAnswer({ layer: 0, unit: 0, input: 0, derivative }),
      derivative,
    );
  expect(await check("−0,1428")).toEqual({ correct: true, verdict: "right", mistake: null, message: "Right." });
  expect(await check(-0.0952)).toEqual({
    correct: false,
    verdict: "wrong",
    mistake: "missing-input",
    message: expect.stringContaining("stop at the hub"),
  });
  expect(await check(5)).toMatchObject({ correct: false, mistake: null });
});

test("dragging a parameter sets the predicted change beside the true one, and the check agrees", async ({ page }) => {
  const lab = await embed(page, "chosen=bias 1 0");
  await press(lab, "Step");
  await press(lab, "tangent");
  await lab.getByLabel("Move the parameter").fill("1.2");
  await expect(lab).toContainText(
    "by 1.0000, the tangent predicts a change of −0.5648 in the cost. The true change is −0.0648.",
  );
  await lab.locator(".cost canvas").click({ position: { x: 70, y: 80 } });
  await expect(lab).toContainText(/Moving it by −1\.4/);
  await press(lab, "Check every derivative by measuring it");
  await expect(lab.locator(".check tbody td:last-child")).toHaveText(Array(9).fill("✓"));
});

test("XOR from zero weights says why it stays, and each part of the tutor can be switched off", async ({ page }) => {
  const lab = await embed(page, 'lesson=xor&init={"constant":0}');
  await press(lab, "Step");
  await expect(lab.locator(".diagnosis")).toContainText("identical");
  await expect(lab.locator(".node.flagged")).toHaveCount(2);
  await lab.evaluate(({ trainer }) => trainer.configure({ hide: ["diagnosis", "practice", "slope"] }));
  await expect(lab).not.toContainText(/identical|Practise|tangent/);
});
