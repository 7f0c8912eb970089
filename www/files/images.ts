// A lab's pictures as files: SVG for what is drawn as SVG, and PNG for the charts.
import { mathsFontRules } from "../formula/font.js";

const STYLES = [
  "fill",
  "fill-opacity",
  "fill-rule",
  "stroke",
  "stroke-opacity",
  "stroke-width",
  "stroke-dasharray",
  "opacity",
  "font-family",
  "font-size",
  "font-style",
  "font-weight",
  "text-anchor",
];

export type Picture = SVGSVGElement | HTMLCanvasElement;

export function picturesIn(root: ParentNode): Picture[] {
  return [...root.querySelectorAll<Picture>(".panel > svg, .panel canvas[aria-hidden=false]")];
}

export function pictureType(picture: Picture): string {
  return picture instanceof HTMLCanvasElement ? "png" : "svg";
}

/** What XML cannot hold, and a user's names may. */
const NOT_XML = /[^\t\n\r\u0020-\ud7ff\ue000-\ufffd\u{10000}-\u{10ffff}]/gu;
/** A legend's measures, in CSS pixels. */
const KEY_HEIGHT = 18;
const KEY_LEFT = 12;
const KEY_LINE = 30;
const KEY_TEXT = KEY_LEFT + KEY_LINE + 8;

/** One line of a legend. Only the first line of an entry has a sample of its curve. */
interface KeyLine {
  text: string;
  sample: SVGPathElement | null;
}

/** The file stands alone, so it takes its styles, its font and the lab's background with it. */
export async function pictureFile(picture: Picture): Promise<Blob> {
  const background = getComputedStyle(picture).getPropertyValue("--paper");
  return picture instanceof HTMLCanvasElement ? chartFile(picture, background) : drawingFile(picture, background);
}

function wrapped(context: OffscreenCanvasRenderingContext2D, text: string, width: number): string[] {
  const lines = [""];
  for (const word of text.split(" ")) {
    const longer = `${lines.at(-1)} ${word}`.trim();
    if (lines.at(-1) && context.measureText(longer).width > width) lines.push(word);
    else lines[lines.length - 1] = longer;
  }
  return lines;
}

function legendOf(chart: HTMLCanvasElement, context: OffscreenCanvasRenderingContext2D): KeyLine[] {
  const keys = chart.closest(".panel")?.querySelectorAll(".legend .key") ?? [];
  return [...keys].flatMap((key) => {
    const lines = wrapped(context, (key.textContent ?? "").trim(), chart.clientWidth - KEY_TEXT);
    return lines.map((text, place) => ({ text, sample: place === 0 ? key.querySelector("path") : null }));
  });
}

function drawSample(context: OffscreenCanvasRenderingContext2D, sample: SVGPathElement, y: number): void {
  const dash = Number(sample.getAttribute("stroke-dasharray"));
  context.strokeStyle = getComputedStyle(sample).stroke;
  context.lineWidth = 2;
  context.setLineDash(dash ? [dash] : []);
  context.stroke(new Path2D(`M${KEY_LEFT} ${y}h${KEY_LINE}`));
}

/** The legend is text in the page, so it is drawn again under the chart. */
function chartFile(chart: HTMLCanvasElement, background: string): Promise<Blob> {
  const style = getComputedStyle(chart);
  const font = `12px ${style.fontFamily}`;
  const scale = chart.width / (chart.clientWidth || chart.width);
  const copy = new OffscreenCanvas(chart.width, chart.height);
  const context = copy.getContext("2d") as OffscreenCanvasRenderingContext2D;
  context.font = font;
  const legend = legendOf(chart, context);
  copy.height += scale * KEY_HEIGHT * legend.length;
  context.fillStyle = background;
  context.fillRect(0, 0, copy.width, copy.height);
  context.drawImage(chart, 0, 0);
  context.scale(scale, scale);
  Object.assign(context, { font, textBaseline: "middle", fillStyle: style.color });
  for (const [place, { text, sample }] of legend.entries()) {
    const y = chart.clientHeight + KEY_HEIGHT * (place + 0.5);
    if (sample) drawSample(context, sample, y);
    context.fillText(text, KEY_TEXT, y);
  }
  return copy.convertToBlob();
}

/** A canvas that lies over a drawing, as the unit maps do, becomes an image in it. */
function overlayOf(drawing: SVGSVGElement): SVGImageElement[] {
  const canvas = drawing.previousElementSibling;
  if (!(canvas instanceof HTMLCanvasElement) || canvas.ariaHidden !== "true") return [];
  const image = document.createElementNS("http://www.w3.org/2000/svg", "image");
  image.setAttribute("href", canvas.toDataURL());
  image.setAttribute("width", String(canvas.clientWidth));
  image.setAttribute("height", String(canvas.clientHeight));
  return [image];
}

function drawingFile(drawing: SVGSVGElement, background: string): Blob {
  const copy = drawing.cloneNode(true) as SVGSVGElement;
  const copies = copy.querySelectorAll("*");
  drawing.querySelectorAll("*").forEach((element, i) => {
    const style = getComputedStyle(element);
    for (const name of STYLES) copies[i]?.setAttribute(name, style.getPropertyValue(name));
  });
  for (const traveller of copy.querySelectorAll(".traveller")) traveller.remove();
  const font = document.createElementNS("http://www.w3.org/2000/svg", "style");
  font.textContent = mathsFontRules();
  copy.append(...overlayOf(drawing), font);
  copy.style.background = background;
  const text = new XMLSerializer().serializeToString(copy);
  return new Blob([text.replace(/<!--.*?-->/g, "").replace(NOT_XML, " ")], { type: "image/svg+xml" });
}
