// A line chart. The core draws the lines with plotters, and this writes the labels.

import type { TemplateResult } from "lit";
import { splitSymbol } from "../../formula/printer.js";
import { CanvasChart, ChartAxis, type Placed } from "../../generated/core.js";
import type { Format } from "../../wording/numbers.js";
import { rgba } from "../colours.js";
import { type Colours, canvas } from "./canvas.js";

export interface Line {
  points: [number, number][];
  /** A colour of styles/theme.css, without its dashes. */
  colour: string;
  width?: number;
  dot?: number;
  dash?: number;
  /** A symbol, written where the line ends. */
  symbol?: string;
  /** Words, written under the line's end. */
  note?: string;
}

export interface Axis {
  name: string;
  covers: number[];
  log?: boolean;
  whole?: boolean;
}

export interface Size {
  width: number;
  height: number;
  isMoving?: boolean;
}

export interface Chart extends Size {
  x: Axis;
  y: Axis;
  format: Format;
  lines: Line[];
  /** What a screen reader says of it. */
  summary: string;
  /** Written in the middle, while there is little else to see. */
  hint?: string;
}

/** The margins beside the lines, in pixels. */
export const LEFT = 58;
export const RIGHT = 22;

export function chart(spec: Chart): TemplateResult {
  // plotters works in whole pixels, so even a plain screen gets two for each of its own, once the chart is still.
  const scale = Math.max(spec.isMoving ? 1 : 2, Math.ceil(devicePixelRatio));
  return canvas({ ...spec, scale }, spec.summary, (context, colour, scale) => paint(context, colour, scale, spec));
}

function paint(context: CanvasRenderingContext2D, colour: Colours, scale: number, spec: Chart): void {
  const { width, height, x, y, lines } = spec;
  context.resetTransform();
  const axis = ({ covers, log = false, whole = false }: Axis, low: number, high: number, spacing: number): ChartAxis =>
    new ChartAxis(low * scale, high * scale, Float64Array.from(covers), log, whole, Math.abs(high - low) / spacing);
  const right = width - (lines.some((line) => line.symbol) ? 44 : RIGHT);
  const drawing = new CanvasChart(axis(x, LEFT, right, 56), axis(y, height - 32, 8, 19), rgba(colour("grid")));
  for (const line of lines) {
    const { width: thickness = 2, dot = 0, dash = 0 } = line;
    drawing.line(
      Float64Array.from(line.points.flat()),
      rgba(colour(line.colour)),
      thickness * scale,
      dot * scale,
      dash * scale,
    );
  }
  const placed = drawing.draw(context.canvas);

  context.scale(scale, scale);
  context.fillStyle = colour("quiet");
  labelAxes(context, spec, placed, scale, colour);
  labelEnds(context, spec, placed, scale, colour);
  if (spec.hint) writeHint(context, spec.hint, [(LEFT + right) / 2, height / 2 - 12], right - LEFT, colour);
}

/** Its outline in the paper's colour clears the grid from behind it. */
function writeHint(
  context: CanvasRenderingContext2D,
  hint: string,
  [x, y]: [number, number],
  room: number,
  colour: Colours,
): void {
  Object.assign(context, { font: `13px ${colour("font")}`, textAlign: "center", lineWidth: 8 });
  Object.assign(context, { strokeStyle: colour("paper"), fillStyle: colour("quiet") });
  context.strokeText(hint, x, y, room);
  context.fillText(hint, x, y, room);
}

function labelAxes(
  context: CanvasRenderingContext2D,
  { width, height, x, y, format }: Chart,
  placed: Placed,
  scale: number,
  colour: Colours,
): void {
  const text = (axis: Axis, value: number): string =>
    axis.whole ? format.whole(value) : format.short(value, 4).replace(/ /g, "");
  context.save();
  context.font = `12.5px ${colour("maths-font")}`;
  context.textAlign = "right";
  for (const { value, at } of placed.y) context.fillText(text(y, value), 52, at / scale, 40);
  context.textAlign = "center";
  for (const { value, at } of placed.x) context.fillText(text(x, value), at / scale, height - 21);
  context.restore();
  context.textAlign = "center";
  context.fillText(x.name, (width + 36) / 2, height - 7);
  context.save();
  context.rotate(-Math.PI / 2);
  context.fillText(y.name, 12 - height / 2, 6);
  context.restore();
}

/** Symbols at the ends of lines are pushed apart, from the top down, so that none covers another. */
function labelEnds(
  context: CanvasRenderingContext2D,
  { lines, height }: Chart,
  placed: Placed,
  scale: number,
  colour: Colours,
): void {
  const ends = lines.flatMap((line, i) => {
    const end = placed.ends[i];
    return end ? [{ line, x: end[0] / scale, y: end[1] / scale }] : [];
  });
  context.textAlign = "right";
  for (const { line, x, y } of ends) if (line.note) context.fillText(line.note, x, y + 11);
  const named = ends.filter(({ line }) => line.symbol).sort((a, b) => a.y - b.y);
  const left = Math.max(...named.map(({ x }) => x)) + 7;
  let lowest = -4;
  context.textAlign = "left";
  for (const [i, { line, y }] of named.entries()) {
    lowest = Math.max(lowest + 11, Math.min(y, height - 30 - 11 * (named.length - 1 - i)));
    const [base, sub, sup] = splitSymbol(line.symbol ?? "");
    context.fillStyle = colour(line.colour);
    context.font = `italic 13px ${colour("maths-font")}`;
    context.fillText(base, left, lowest);
    const after = left + context.measureText(base).width;
    context.font = `9px ${colour("maths-font")}`;
    context.fillText(sub, after, lowest + 3);
    context.fillText(sup, after, lowest - 4);
  }
}
