import { violations } from "./support/axe.js";
import { PLACES, strokesOf, TUNING, UNSEEN } from "./support/strokes.js";
import { button, embed, expect, host, press, ready, stepOf, test } from "./support.js";

const verdict = (lab) => lab.locator(".pad-verdict b");
const train = (lab) => lab.evaluate(({ trainer }) => trainer.run(550 - trainer.status().step));

async function pointsOn(lab, strokes) {
  await lab.getByRole("application").scrollIntoViewIfNeeded();
  const { x, y, width, height } = await lab.getByRole("application").boundingBox();
  return strokes.map((stroke) => stroke.map(([across, down]) => ({ x: x + across * width, y: y + down * height })));
}

/** The last stroke is left under way. */
async function draw(page, lab, strokes) {
  for (const [first, ...rest] of await pointsOn(lab, strokes)) {
    await page.mouse.up();
    await page.mouse.move(first.x, first.y);
    await page.mouse.down();
    for (const { x, y } of rest) await page.mouse.move(x, y);
  }
}

test("plain strokes, large, small and off centre, are read rightly 8 times in 10 as they are drawn", async ({
  page,
}) => {
  const lab = await embed(page, "lesson=digits");
  await train(lab);
  let right = 0;
  for (const [digit, path] of UNSEEN.filter((_, place) => place % 3 === 0)) {
    await draw(page, lab, strokesOf(path, PLACES[digit % PLACES.length]));
    right += (await verdict(lab).textContent()) === String(digit);
    await page.mouse.up();
    await press(lab, "Clear");
  }
  expect(right).toBeGreaterThanOrEqual(8);
});

test("a drawing outlasts training, a look at a mistake, Clear with Undo, and a reload", async ({ page }) => {
  const lab = await ready(await host(page, '<backprop-lab id="a" lesson="digits" remember></backprop-lab>'));
  const [digit, path] = TUNING[10];
  await press(lab, "Train it");
  await draw(page, lab, strokesOf(path, PLACES[0]));
  await page.mouse.up();
  await expect.poll(() => stepOf(lab), { timeout: 30_000 }).toBe(550);
  await expect(verdict(lab)).toHaveText(String(digit));

  const mistake = lab.locator(".misread button").first();
  const [actual, predicted] = (await mistake.textContent()).match(/\d/g);
  await mistake.click();
  await expect(lab.locator(".pad-source")).toContainText(`labelled ${actual}`);
  await expect(verdict(lab)).toHaveText(predicted);
  await press(lab, "Read my drawing");
  await press(lab, "Clear");
  await expect(button(lab, "Clear")).toBeDisabled();
  await press(lab, "Undo that");
  await page.reload();
  await ready(lab);
  await expect(lab.locator(".pad-source")).toContainText("Your drawing");
  await expect(verdict(lab)).toHaveText(String(digit));
  await lab.locator(".output-bar").nth(8).click();
  await expect(lab.locator(".influence")).toContainText("would speak for 8");
  expect(await violations(page, "body")).toEqual([]);
});

test.describe(() => {
  test.use({ hasTouch: true, viewport: { width: 320, height: 500 } });

  test("a finger draws without scrolling the page, and so do the keys", async ({ page }) => {
    const lab = await embed(page, "lesson=digits");
    await train(lab);
    const session = await page.context().newCDPSession(page);
    const touch = (type, touchPoints) => session.send("Input.dispatchTouchEvent", { type, touchPoints });
    const [[first, ...rest]] = await pointsOn(lab, strokesOf(TUNING[0][1], PLACES[0]));
    const scrolled = await page.evaluate(() => scrollY);
    await touch("touchStart", [first]);
    for (const point of rest) await touch("touchMove", [point]);
    await touch("touchEnd", []);
    await expect(verdict(lab)).toHaveText("0");
    expect(await page.evaluate(() => [scrollY, document.documentElement.scrollWidth])).toEqual([scrolled, 320]);

    const keys = { R: "ArrowRight", D: "ArrowDown", "/": "End", _: "Space", X: "Delete" };
    for (const letter of "X_RRRDD///DRRRR_") await lab.getByRole("application").press(keys[letter]);
    await expect(verdict(lab)).toHaveText("2");
  });
});

test("a negative weight differs from a positive one in shape as well as colour", async ({ page }) => {
  const lab = await embed(page, "lesson=digits");
  const [weights] = await lab.evaluate(({ trainer }) => trainer.parameters()[0].weights);
  const hasCorner = (value) =>
    lab
      .locator(".tiles canvas")
      .first()
      .evaluate((canvas, pixel) => {
        const side = canvas.width / 8;
        return (
          canvas.getContext("2d").getImageData((pixel % 8) * side, Math.floor(pixel / 8) * side, 1, 1).data[3] > 30
        );
      }, weights.indexOf(value));
  expect([await hasCorner(Math.max(...weights)), await hasCorner(Math.min(...weights))]).toEqual([true, false]);
});
