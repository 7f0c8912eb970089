// Reads a picture as a student would: its ticks give the scale, and the scale gives the value of every mark.
import { numberOf } from "../support.js";

/** From the first and the last tick of an axis, each `[text, pixel]`. */
function scaleOf(ticks) {
  const [[low, lowAt], [high, highAt]] = [ticks[0], ticks.at(-1)].map(([text, at]) => [
    numberOf(text.replace("×", " × ")),
    at,
  ]);
  return {
    value: (pixel) => low + ((pixel - lowAt) * (high - low)) / (highAt - lowAt),
    pixel: (value) => lowAt + ((value - low) * (highAt - lowAt)) / (high - low),
  };
}

export async function readPicture(lab, panel) {
  const drawing = lab.locator(`[data-panel="${panel}"] > svg`);
  const ticks = (axis, attribute) =>
    drawing
      .locator(`.ticks.${axis} text`)
      .evaluateAll(
        (texts, name) => texts.map((text) => [text.textContent, Number(text.getAttribute(name))]),
        attribute,
      );
  const across = scaleOf(await ticks("across", "x"));
  const up = scaleOf(await ticks("up", "y"));
  const values = (pixels) => pixels.map(([x, y]) => [across.value(x), up.value(y)]);
  const corners = (data) => [...data.matchAll(/[ML](-?[\d.]+) (-?[\d.]+)/g)].map(([, x, y]) => [Number(x), Number(y)]);
  const pathsOf = (selector) =>
    drawing.locator(selector).evaluateAll((paths) => paths.map((path) => path.getAttribute("d")));
  return {
    drawing,
    /** The corners of each path. For a path of marks, these are their middles. */
    lines: async (selector) => (await pathsOf(selector)).map((data) => values(corners(data))),
    line: async (selector) => values(corners((await pathsOf(selector))[0])),
    async dots(selector) {
      const middles = await drawing.locator(selector).evaluateAll((dots) =>
        dots.map((dot) => {
          const box = dot.getBoundingClientRect();
          const whole = dot.ownerSVGElement.getBoundingClientRect();
          return [box.x + box.width / 2 - whole.x, box.y + box.height / 2 - whole.y];
        }),
      );
      return values(middles);
    },
    /** Whether a shape covers each of these points. */
    covers: (selector, points) =>
      drawing.locator(selector).evaluate(
        (shape, pixels) => pixels.map(([x, y]) => shape.isPointInFill(new DOMPoint(x, y))),
        points.map(([x, y]) => [across.pixel(x), up.pixel(y)]),
      ),
    /** Where a point is on the page. */
    async onPage([x, y]) {
      const box = await drawing.boundingBox();
      return [box.x + across.pixel(x), box.y + up.pixel(y)];
    },
  };
}

export async function drag(page, from, to) {
  await page.mouse.move(...from);
  await page.mouse.down();
  await page.mouse.move(...to, { steps: 5 });
  await page.mouse.up();
}

/** The largest difference between two lists of numbers, or of points. Lists of unlike lengths are infinitely far apart. */
export function distance(one, other) {
  const [first, second] = [one.flat(), other.flat()];
  if (first.length !== second.length || first.length === 0) return Infinity;
  return Math.max(...first.map((value, place) => Math.abs(value - second[place])));
}

/** How far the points lie from the graph of a function. */
export function distanceFrom(points, graph) {
  const onGraph = points.map(([x]) => [x, graph(x)]);
  return distance(points, onGraph);
}

/** The landscape lesson's data. */
export const POINTS = [
  [-0.5, 0.1],
  [0.5, 1],
  [1, 1.8],
  [1.5, 1.9],
  [2, 2.9],
  [2.5, 3],
];

const mean = (term) => POINTS.reduce((sum, point) => sum + term(point), 0) / POINTS.length;

export const lineCost = ([w, b]) => mean(([x, y]) => (w * x + b - y) ** 2 / 2);

/** [w, b] after 0, 1, … `updates` updates. */
export function linePath(start, rate, updates, momentum = 0) {
  const path = [start];
  let speed = [0, 0];
  while (path.length <= updates) {
    const [w, b] = path.at(-1);
    speed = [
      momentum * speed[0] + mean(([x, y]) => (w * x + b - y) * x),
      momentum * speed[1] + mean(([x, y]) => w * x + b - y),
    ];
    path.push([w - rate * speed[0], b - rate * speed[1]]);
  }
  return path;
}
