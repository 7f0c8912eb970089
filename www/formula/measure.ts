// How wide a piece of text is in the mathematics font.
import { MATHS_FAMILY } from "./font.js";

/** Text is measured at this size, in pixels, and scaled. */
const SIZE = 20;

let ruler: OffscreenCanvasRenderingContext2D | undefined;
const ems = new Map<string, number>();

function measure(text: string, style: string): number {
  ruler ??= new OffscreenCanvas(1, 1).getContext("2d") as OffscreenCanvasRenderingContext2D;
  ruler.font = `${style} ${SIZE}px "${MATHS_FAMILY}", sans-serif`;
  return ruler.measureText(text).width / SIZE;
}

/** In pixels. All digits are of one width, so a playing run asks about few different texts. */
export function textWidth(text: string, size: number, isItalic: boolean): number {
  const style = isItalic ? "italic" : "normal";
  const key = `${style} ${text.replace(/\d/g, "0")}`;
  const width = ems.get(key) ?? measure(text, style);
  ems.set(key, width);
  return size * width;
}
