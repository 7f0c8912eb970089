// The figure layout: its bar, its slider, and points that are dragged by mouse, key or finger.
import { violations } from "./support/axe.js";
import { distance, drag, linePath, readPicture } from "./support/pictures.js";
import {
  button,
  configOf,
  embed,
  embedConfig,
  expect,
  host,
  press,
  ready,
  run,
  stepOf,
  test,
  type,
} from "./support.js";

const FIGURES = ["one-weight", "landscape", "neuron", "chain", "fork", "curve", "overfitting", "hidden-space", "depth"];
const PICTURES = "rule tangent landscape neuron curve contributions train-test plane hidden-space rival passes".split(
  " ",
);

const trailOf = async (lab) => (await readPicture(lab, "landscape")).line(".trail");

test("a figure has only its own controls, below it, and any lesson can be a whole lab", async ({ page }) => {
  const lab = await embed(page, "lesson=one-weight");
  await expect(lab.locator(".toolbar button:not(.icon)")).toHaveText(["Step", "Reset"]);
  const picture = await lab.locator(".picture").boundingBox();
  expect((await button(lab, "Step").boundingBox()).y).toBeGreaterThan(picture.y + picture.height);
  await type(lab.getByRole("textbox", { name: "learning rate" }), "1/8");
  expect((await configOf(lab)).rate).toBe(0.125);
  for (const name of ["Settings", "Restore the lesson"]) await press(lab, name);
  expect((await configOf(lab)).rate).toBe(0.1);
  await press(lab, "Present");
  await expect(lab.getByRole("dialog")).toBeVisible();
  await expect(button(await embed(page, "lesson=one-weight&layout=lab"), "Share")).toBeVisible();
});

test("a slide redraws the whole path at the new rate, and is one Undo", async ({ page }) => {
  const lab = await embed(page, "lesson=landscape");
  await run(lab, 5);
  const slider = lab.getByRole("slider", { name: "learning rate" });
  const { x, y, width, height } = await slider.boundingBox();
  const at = (share) => [x + share * width, y + height / 2];
  const rates = [0.2];
  for (const [from, to] of [
    [0.4, 0.62],
    [0.62, 0.25],
  ]) {
    await drag(page, at(from), at(to));
    const { rate } = await configOf(lab);
    expect(rates).not.toContain(rate);
    rates.push(rate);
    expect(distance(await trailOf(lab), linePath([-1, 1.5], rate, 5))).toBeLessThan(0.01);
    expect(await slider.boundingBox()).toEqual({ x, y, width, height });
  }
  for (const rate of rates.slice(0, 2).reverse()) {
    await press(lab, "Undo");
    expect([(await configOf(lab)).rate, await stepOf(lab)]).toEqual([rate, 5]);
  }
  await expect(button(lab, "Undo")).toBeDisabled();
});

test("in a run with no end, a new rate holds from this update on", async ({ page }) => {
  const lab = await embed(page, "lesson=one-weight");
  await press(lab, "Step");
  await lab.getByRole("slider", { name: "learning rate" }).press("ArrowRight");
  await press(lab, "Step");
  const [{ weights }] = await lab.evaluate((element) => element.trainer.parameters());
  expect(weights[0][0]).toBeCloseTo(0.9 + 0.15 * 2.4, 12);
});

test("the start follows the mouse and the keys, with its path", async ({ page }) => {
  const lab = await embed(page, "lesson=landscape");
  await run(lab, 4);
  const map = await readPicture(lab, "landscape");
  await drag(page, await map.onPage([-1, 1.5]), await map.onPage([3, -1]));
  expect(distance(await trailOf(lab), linePath([3, -1], 0.2, 4))).toBeLessThan(0.03);
  await press(lab, "Undo");
  await expect(button(lab, "Undo")).toBeDisabled();
  for (const key of ["ArrowRight", "ArrowDown", "ArrowDown"]) await lab.locator(".landscape .grip").press(key);
  expect(distance(await trailOf(lab), linePath([-0.9, 1.3], 0.2, 4))).toBeLessThan(0.01);
});

test("a drag that discards later updates says so, and Undo brings them back", async ({ page }) => {
  const lab = await embed(page, "lesson=landscape");
  await run(lab, 3);
  await lab.evaluate((element) => element.trainer.configure({ rate: 0.1 }));
  await run(lab, 3);
  const before = await trailOf(lab);
  const map = await readPicture(lab, "landscape");
  await drag(page, await map.onPage([-1, 1.5]), await map.onPage([0, 0]));
  await press(lab, "Undo that");
  expect(await trailOf(lab)).toEqual(before);
});

test.describe("by touch, at 320 px", () => {
  test.use({ hasTouch: true, viewport: { width: 320, height: 500 } });

  test("a point is dragged without scrolling the page, and the curve follows it", async ({ page }) => {
    const lab = await embed(page, "lesson=curve");
    await run(lab, 1000);
    const picture = await readPicture(lab, "curve");
    const [[x, from], [, to]] = [await picture.onPage([0.5, 1]), await picture.onPage([0.5, 1.4])];
    const session = await page.context().newCDPSession(page);
    const touch = (type, y) => session.send("Input.dispatchTouchEvent", { type, touchPoints: y ? [{ x, y }] : [] });
    await touch("touchStart", from);
    for (const share of [0.3, 0.8, 1]) await touch("touchMove", from + share * (to - from));
    await touch("touchEnd");
    await expect.poll(async () => (await configOf(lab)).data.targets[5][0]).toBeCloseTo(1.4, 1);
    const [[output]] = await lab.evaluate((element) => element.trainer.predict([[0.5]]));
    expect(Math.abs(output - 1.4)).toBeLessThan(0.1);
    expect(await page.evaluate(() => scrollY)).toBe(0);
  });

  test("every figure fits and passes axe in the dark theme", async ({ page }) => {
    const passes = `<backprop-lab theme="dark" layout="figure" panels='[["passes"],[],[]]'></backprop-lab>`;
    await host(
      page,
      FIGURES.map((name) => `<backprop-lab theme="dark" lesson="${name}"></backprop-lab>`).join("") + passes,
    );
    for (const lab of await page.locator("backprop-lab").all()) await ready(lab);
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(320);
    expect(await violations(page, "backprop-lab")).toEqual([]);
  });
});

test("any lab can have any picture, or is told what the picture needs", async ({ page }) => {
  for (const lesson of ["textbook", "negnevitsky", "iris-softmax", "losses", "playground"]) {
    const lab = await embedConfig(page, { lesson, panels: [PICTURES, [], []] });
    await press(lab, "Step");
    await expect(lab.locator(".tangent .graph")).toHaveAttribute("d", /L/);
    await expect(lab.locator(".landscape .contour").first()).toHaveAttribute("d", /L/);
    await expect(lab.locator(".rival")).toContainText("needs");
    expect(await lab.locator(".columns").innerHTML()).not.toMatch(/NaN|Infinity|undefined/);
  }
});
