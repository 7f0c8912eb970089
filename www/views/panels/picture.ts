// A grid of tinted cells, as a small canvas. The browser smooths its pixels as it enlarges them.
import { rgba } from "../colours.js";
import type { Colours } from "./canvas.js";

export interface Cell {
  label: number;
  /** From 0 to 1. */
  strength: number;
}

/** A new canvas for each frame would take longer than the painting. */
const canvases = new Map<string, HTMLCanvasElement>();
const MOST_CANVASES = 8;

function canvasOf(width: number, height: number): HTMLCanvasElement {
  const size = `${width} ${height}`;
  const canvas = canvases.get(size) ?? Object.assign(document.createElement("canvas"), { width, height });
  if (canvases.size >= MOST_CANVASES) canvases.clear();
  canvases.set(size, canvas);
  return canvas;
}

/** It must be drawn at once, because the next picture of its size is painted over it. */
export function picture(
  width: number,
  height: number,
  colour: Colours,
  cell: (index: number) => Cell,
): HTMLCanvasElement {
  const image = new ImageData(width, height);
  const pixels = new DataView(image.data.buffer);
  const tints = [0, 1, 2, 3, 4, 5].map((label) => rgba(colour(`class-${label}`)));
  for (let index = 0; index < width * height; index++) {
    const { label, strength } = cell(index);
    pixels.setUint32(4 * index, ((tints[label % 6] ?? 0) & ~255) | (255 * Math.max(0, Math.min(1, strength))));
  }
  const canvas = canvasOf(width, height);
  canvas.getContext("2d")?.putImageData(image, 0, 0);
  return canvas;
}
