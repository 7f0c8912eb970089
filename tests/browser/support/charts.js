// Reads a chart as a student does: the scales from its tick labels, and the curve from its pixels.
// Positions and distances are in CSS pixels.
import { expect } from "@playwright/test";

/** Call before the page opens. Each canvas then keeps the text that is on it, and where. */
export function recordLabels(page) {
  return page.addInitScript(() => {
    const { prototype } = CanvasRenderingContext2D;
    const { fillText, clearRect } = prototype;
    prototype.clearRect = function (...rectangle) {
      this.canvas.labels = [];
      clearRect.apply(this, rectangle);
    };
    prototype.fillText = function (text, x, y, ...rest) {
      const place = this.getTransform().transformPoint({ x, y });
      this.canvas.labels ??= [];
      this.canvas.labels.push({ text, x: place.x, y: place.y });
      fillText.call(this, text, x, y, ...rest);
    };
  });
}

/** Runs in the page. Returns the labels, and the pixels that have a colour. */
function readInPage(canvas, colour) {
  const probe = new OffscreenCanvas(1, 1).getContext("2d");
  probe.fillStyle = colour.startsWith("--") ? getComputedStyle(canvas).getPropertyValue(colour) : colour;
  probe.fillRect(0, 0, 1, 1);
  const wanted = probe.getImageData(0, 0, 1, 1).data;

  const scale = canvas.width / canvas.getBoundingClientRect().width;
  const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
  const ink = [];
  for (let pixel = 0; pixel < data.length / 4; pixel++) {
    const isColour = [0, 1, 2].every((channel) => Math.abs(data[4 * pixel + channel] - wanted[channel]) < 20);
    if (!isColour || data[4 * pixel + 3] < 128) continue;
    ink.push([(pixel % canvas.width) / scale, Math.floor(pixel / canvas.width) / scale]);
  }
  const labels = (canvas.labels ?? []).map(({ text, x, y }) => ({ text, x: x / scale, y: y / scale }));
  return { ink, labels };
}

/** Such as 1,000, −0.5, 10⁻⁵ and 2×10⁻⁵. Words give NaN. */
function tickValue(text) {
  const plain = text.replace(/[, ]/g, "").replace(/^10(?=[⁻⁰¹²³⁴-⁹])/, "1×10");
  return Number(plain.normalize("NFKC").replaceAll("−", "-").replace("×10", "e") || Number.NaN);
}

/** The ticks are the lowest row of numbers, or the column furthest left. Returns the position of a value. */
function scaleOf(labels, along, isLog) {
  const across = along === "x" ? "y" : "x";
  const numbers = labels.filter(({ text }) => Number.isFinite(tickValue(text)));
  const outward = along === "x" ? -1 : 1;
  const lines = numbers
    .toSorted((a, b) => outward * (a[across] - b[across]))
    .map((first) => numbers.filter((label) => Math.abs(label[across] - first[across]) < 0.5));
  const ticks = lines.find((line) => line.length > 1) ?? [];
  expect(ticks.length, `ticks along ${along}`).toBeGreaterThanOrEqual(2);

  const stretch = isLog ? Math.log10 : (value) => value;
  const [first, last] = [ticks[0], ticks.at(-1)];
  const start = stretch(tickValue(first.text));
  const pitch = (last[along] - first[along]) / (stretch(tickValue(last.text)) - start);
  const position = (value) => first[along] + pitch * (stretch(value) - start);
  expect(Math.sign(pitch), "values grow to the right, and upward").toBe(along === "x" ? 1 : -1);
  for (const tick of ticks) {
    expect(Math.abs(position(tickValue(tick.text)) - tick[along]), `the tick ${tick.text}`).toBeLessThan(1.5);
  }
  return position;
}

const distance = (a, b) => Math.hypot(a[0] - b[0], a[1] - b[1]);

/** The line through the points, with a point for each pixel of its length. */
function traced(points) {
  return points.slice(1).flatMap((to, place) => {
    const from = points[place];
    const count = Math.ceil(distance(from, to));
    const between = (share) => from.map((start, axis) => start + share * (to[axis] - start));
    return Array.from({ length: count }, (_, step) => between(step / count));
  });
}

function shareNear(points, others, reach) {
  return points.filter((point) => others.some((other) => distance(point, other) <= reach)).length / points.length;
}

/** How far ink may be from the line: enough for rounding to pixels, and then for the dots on it. */
const LINE_REACH = 1.5;
const DOT_REACH = 6;

/**
 * Expects a line of one colour through the points, and no other ink of that colour above or below it.
 * `colour` is a CSS colour or a custom property. `drawn` is the least share of the line that has ink: dashes leave
 * gaps, and so do the dots that lie on top.
 */
export async function expectCurve(chart, points, { colour, log = false, drawn = 0.9 }) {
  await expect(async () => {
    const { ink, labels } = await chart.evaluate(readInPage, colour);
    const placeX = scaleOf(labels, "x", false);
    const placeY = scaleOf(labels, "y", log);
    const line = traced(points.map(([x, y]) => [placeX(x), placeY(y)]));
    expect(line.length, "the length of the curve").toBeGreaterThan(50);
    expect(shareNear(line, ink, LINE_REACH), "the share of the curve that is drawn").toBeGreaterThanOrEqual(drawn);

    const alongside = ink.filter(([x]) => x >= line[0][0] && x <= line.at(-1)[0]);
    expect(shareNear(alongside, line, DOT_REACH), "the share of the ink that is on the curve").toBeGreaterThan(0.99);
  }).toPass({ timeout: 5000 });
}
