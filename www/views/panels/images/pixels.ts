// What the panels about images share: painting pixels, and the one image that is being read.
import type { TemplateResult } from "lit";
import type { ImageReading, ImageSize } from "../../../generated/core.js";
import { adjust } from "../../../lab/commands.js";
import type { PadView } from "../../../lab/ui.js";
import type { Screen } from "../../screen.js";
import { type Colours, canvas } from "../canvas.js";

export interface Pixels {
  size: ImageSize;
  /** From −1 to 1, row by row. */
  values: number[];
  /** Names of colours in the theme. */
  positive: string;
  negative?: string;
  /** Whether a negative pixel is a diamond, as in the diagram's grids of weights. */
  hasDiamonds?: boolean;
  /** What the values were made from, if the picture need not be painted again while that is the same. */
  source?: object;
  /** Paints over the pixels, each of which is `side` wide. */
  overlay?(context: CanvasRenderingContext2D, colour: Colours, side: number): void;
}

function fillDiamond(context: CanvasRenderingContext2D, x: number, y: number, side: number): void {
  context.beginPath();
  context.moveTo(x + side / 2, y);
  context.lineTo(x + side, y + side / 2);
  context.lineTo(x + side / 2, y + side);
  context.lineTo(x, y + side / 2);
  context.fill();
}

/** `room` is for the longer edge. Every pixel has the same whole width, if there is room for that. */
export function pixels(
  { size, values, positive, negative, hasDiamonds, source, overlay }: Pixels,
  room: number,
  label: string,
): TemplateResult {
  const side = Math.max(1, Math.floor(room / Math.max(size.width, size.height)));
  return canvas({ width: side * size.width, height: side * size.height, source }, label, (context, colour) => {
    const tints = [colour(positive), colour(negative ?? positive)];
    for (const [pixel, value] of values.entries()) {
      context.fillStyle = tints[Number(value < 0)] as string;
      context.globalAlpha = Math.abs(value) || 0;
      const x = (pixel % size.width) * side;
      const y = Math.floor(pixel / size.width) * side;
      if (hasDiamonds && value < 0) fillDiamond(context, x, y, side);
      else context.fillRect(x, y, side, side);
    }
    context.globalAlpha = 1;
    overlay?.(context, colour, side);
  });
}

/** The values over the largest size among them. */
export function shares(values: number[]): number[] {
  const largest = values.reduce((largest, value) => Math.max(largest, Math.abs(value)), Number.MIN_VALUE);
  return values.map((value) => value / largest);
}

export function adjustPad({ ui, dispatch }: Screen, changes: Partial<PadView>): void {
  dispatch(adjust({ pad: { ...ui.pad, ...changes } }));
}

/** Of the drawing, with the stroke that is under way, unless a row has been chosen since. */
export function readingOf({ facts, ui }: Screen): ImageReading | null {
  const { stroke, showsRow, toward } = ui.pad;
  const strokes = showsRow ? [] : [...facts.drawing, ...(stroke ? [stroke] : [])];
  return facts.readImage({ strokes, toward });
}
