// The backward pass, taken one step further: how the error depends on each pixel of the image that is being read.
import { html, nothing } from "lit";
import type { ImageSize } from "../../../generated/core.js";
import type { Screen } from "../../screen.js";
import { type Drawn, heading } from "../parts.js";
import { type Pixels, pixels, readingOf, shares } from "./pixels.js";

/** A pixel that speaks against the class is crossed from this share of the strongest. */
const CROSSED = 0.2;

function outline(context: CanvasRenderingContext2D, { width, height }: ImageSize, ink: number[], side: number): void {
  const isInked = (x: number, y: number): boolean => x >= 0 && x < width && (ink[y * width + x] ?? 0) >= 0.5;
  context.beginPath();
  for (let y = 0; y <= height; y++) {
    for (let x = 0; x <= width; x++) {
      if (isInked(x, y) !== isInked(x - 1, y)) context.rect(x * side, y * side, 0, side);
      if (isInked(x, y) !== isInked(x, y - 1)) context.rect(x * side, y * side, side, 0);
    }
  }
  context.stroke();
}

export function influence(screen: Screen, width: number): Drawn {
  const say = screen.words.images;
  const size = screen.facts.imageSize;
  const reading = readingOf(screen);
  if (!size || !reading) return nothing;
  const { gradient, ink, classes, toward, outputs } = reading;
  // Ink helps where it lowers the error.
  const values = shares(gradient).map((share) => -share);
  const overlay: Pixels["overlay"] = (context, colour, side) => {
    Object.assign(context, { strokeStyle: colour("ink"), lineWidth: 1.5, textAlign: "center" });
    outline(context, size, ink, side);
    context.font = `${Math.round(0.7 * side)}px ${colour("maths-font")}`;
    for (const [pixel, value] of values.entries()) {
      if (value > -CROSSED || side < 12) continue;
      context.fillStyle = colour(Math.abs(value) > 0.65 ? "paper" : "ink");
      const [x, y] = [pixel % size.width, Math.floor(pixel / size.width)];
      context.fillText("×", (x + 0.5) * side, (y + 0.53) * side);
    }
  };
  const name = screen.name(classes[toward] ?? "");
  const pixel = Math.max(
    0,
    values.findIndex((value) => Math.abs(value) === 1),
  );
  const [row, column] = [Math.floor(pixel / size.width) + 1, (pixel % size.width) + 1];
  const slope = html`<span class="number backward">${screen.format.short(gradient[pixel] ?? 0, 2)}</span>`;
  const map = { size, values, positive: "backward", negative: "quiet", overlay };
  const details = html`<p class="quiet small">${say.strongest(name, row, column, slope)}</p>
    ${outputs.length > 1 && screen.facts.has("pad") ? html`<p class="quiet small">${say.askAnother}</p>` : nothing}`;
  const isWide = width >= 400;
  return html`${heading(say.influenceTitle, say.influenceNote)}
    <div class="influence-parts">
      ${pixels(map, isWide ? 192 : 136, say.influenceLabel(name))}
      <div>
        <p>${say.influence(name)}</p>
        ${isWide ? details : nothing}
      </div>
    </div>
    ${isWide ? nothing : details}`;
}
