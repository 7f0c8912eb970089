// A pad to draw on, the image that the network is given, and what it makes of that image.
import { html, nothing, type TemplateResult } from "lit";
import type { ImageReading, ImageSize } from "../../../generated/core.js";
import { show } from "../../../lab/commands.js";
import { linkButton } from "../../controls/fields.js";
import type { Screen } from "../../screen.js";
import { type Drawn, heading } from "../parts.js";
import { clearPad, drawingSurface } from "./pen.js";
import { adjustPad, pixels, readingOf } from "./pixels.js";

/** With more outputs than this, only the largest have a bar. */
const MOST_BARS = 10;
/** Below this width, the image that is read goes under the pad. */
const ONE_ROW = 480;

function bars(screen: Screen, { outputs, classes, predicted, toward }: ImageReading): Drawn {
  if (outputs.length === 1) return nothing;
  const say = screen.words.images;
  const isShare = screen.settings.layers.at(-1)?.activation === "softmax";
  const largest = [...outputs.entries()].sort(([, one], [, other]) => other - one).slice(0, MOST_BARS);
  const isAsked = screen.ui.pad.toward !== null;
  const bar = ([label, output]: [number, number]): TemplateResult => {
    const name = screen.name(classes[label] ?? "");
    const isPressed = isAsked && label === toward;
    const ask = (): void => adjustPad(screen, { toward: isPressed ? null : label });
    return html`<button class="plain output-bar ${label === predicted ? "predicted" : ""}" aria-pressed=${isPressed} @click=${ask}>
      <span class="bar-name">${name}</span>
      <span class="bar-track"><span .style=${`width: ${100 * Math.max(0, Math.min(1, output))}%`}></span></span>
      <span class="number forward">${isShare ? screen.format.percent(output) : screen.format.digits(output.toFixed(2))}</span></button>`;
  };
  return html`<div class="output-bars" role="group" aria-label=${say.outputs}>
    ${largest.sort(([one], [other]) => one - other).map(bar)}</div>`;
}

function seen(screen: Screen, size: ImageSize, { ink, row, classes, predicted }: ImageReading): TemplateResult {
  const say = screen.words.images;
  const name = (label: number): string => screen.name(classes[label] ?? "");
  const source = row
    ? say.fromData(screen.format.whole(row.number), name(row.actual))
    : say.fromDrawing(size.width, size.height);
  const isQuiet = screen.isPlaying || !!screen.ui.pad.stroke;
  return html`<div class="pad-seen">
    ${pixels({ size, values: ink, positive: "ink" }, 104, source)}
    <div aria-live=${isQuiet ? "off" : "polite"}>
      <p class="quiet small pad-source">${source}</p>
      <p class="pad-verdict">${say.readAs} <b class="big forward">${name(predicted)}</b></p>
    </div>
  </div>`;
}

export function pad(screen: Screen, width: number): Drawn {
  const { words, facts, ui, dispatch, overview, format } = screen;
  const say = words.images;
  const size = facts.imageSize;
  const reading = readingOf(screen);
  if (!size || !reading) return nothing;
  const isOneRow = width >= ONE_ROW;
  const side = Math.min(240, isOneRow ? width - 280 : width - 128);
  const showNext = (): void => {
    dispatch(show({ row: reading.nextRow }));
    adjustPad(screen, { showsRow: true, toward: null });
  };
  const hasDrawing = facts.drawing.length > 0;
  const readDrawing = linkButton(say.readDrawing, () => adjustPad(screen, { showsRow: false, toward: null }));
  const train = screen.shows("play") ? linkButton(say.train, () => dispatch({ type: "play" })) : nothing;
  const state = overview.step === 0 ? html`${say.untrained} ${train}` : say.trained(format.whole(overview.step));
  return html`${heading(say.padTitle)}
    <p class="quiet small pad-state">${state}</p>
    <div class="pad-parts ${isOneRow ? "one-row" : ""}">
      ${drawingSurface(screen, side)}
      <div class="group">
        <button aria-disabled=${!hasDrawing} @click=${() => clearPad(screen)}>${say.clear}</button>
        ${linkButton(say.nextImage, showNext)}
        ${hasDrawing && ui.pad.showsRow ? readDrawing : nothing}
      </div>
      ${seen(screen, size, reading)}
      ${bars(screen, reading)}
    </div>`;
}
