// The frame of a presentation: one sentence, one figure and one formula, on the whole screen. It knows no network.
import { html, nothing, type TemplateResult } from "lit";
import type { Words } from "../../wording/index.js";

/** In units, which are hundredths of the screen's width, or less on a screen that is wider than 16 to 9. */
const MARGIN = 3;
const SENTENCE = 5.4;
const FOOTER = 2.8;
/** A formula's share of the height. */
const FORMULA = 0.21;
/** No text is smaller than an eightieth of the screen. The rest is for rounding. */
const SMALLEST_TEXT = 1.26;
/** In pixels. A phone's eightieth could not be read. */
const SMALLEST_UNIT = 8;

/** The room for a figure, in pixels. */
export interface Room {
  width: number;
  height: number;
  /** The least size of any text in it, subscripts included. */
  smallestText: number;
}

export interface Section {
  name: string;
  isCurrent: boolean;
  go(): void;
}

export interface Slide {
  sentence: unknown;
  /** A figure that cannot size itself may be an element of the class `enlarged`, which is then scaled to fit. */
  figure(room: Room): unknown;
  /** It is made smaller until it fits. Without one the figure has its room, so use `nothing` to keep the figure still. */
  formula?: unknown;
  /** The footer's left and right. */
  sections: Section[];
  status: unknown;
  next(): void;
  previous(): void;
  /** What Space does, if that is not `next`. */
  toggle?(): void;
  leave(): void;
  /** A sentence that changes with every frame is not read aloud. */
  isMoving?: boolean;
}

export type Stage = HTMLDialogElement & { slide: Slide };

/** `Presenter` opens it, and gives it its keys. */
export function stage(slide: Slide, words: Words): TemplateResult {
  const say = words.present;
  const unit = Math.max(SMALLEST_UNIT, Math.min(innerWidth, (innerHeight * 16) / 9) / 100);
  const formulaHeight = slide.formula === undefined ? 0 : FORMULA * innerHeight;
  const room = {
    width: Math.floor(innerWidth - 2 * MARGIN * unit),
    height: Math.floor(innerHeight - (SENTENCE + FOOTER) * unit - formulaHeight),
    smallestText: SMALLEST_TEXT * unit,
  };
  const rows = `${SENTENCE * unit}px ${room.height}px ${formulaHeight}px ${FOOTER * unit}px`;
  const style = `--unit: ${unit}px; --smallest: ${room.smallestText}px; grid-template: ${rows} / ${room.width}px`;
  const section = ({ name, isCurrent, go }: Section): TemplateResult =>
    html`<button aria-current=${isCurrent ? "step" : "false"} @click=${go}>${name}</button>`;
  const sign = (text: string, label: string, act: () => void): TemplateResult =>
    html`<button class="sign" aria-label=${label} title=${label} @click=${act}>${text}</button>`;
  // The page keeps some of the lab's place, so that a frame which follows its content does not close up.
  return html`<div class="unseen"></div>
    <dialog class="stage" aria-label=${say.title} .slide=${slide}><div class="slide" tabindex="-1" autofocus .style=${style}>
      <p class="slide-sentence" aria-live=${slide.isMoving ? "off" : "polite"}><span class="fitted">${slide.sentence}</span></p>
      <div class="slide-figure">${slide.figure(room)}</div>
      <div class="slide-formula"><div class="fitted">${slide.formula ?? nothing}</div></div>
      <div class="slide-footer">
        ${slide.sections.map(section)}<span class="slide-status">${slide.status}</span>
        ${sign("‹", say.previous, slide.previous)}${sign("›", say.next, slide.next)}${sign("✕", say.leave, slide.leave)}
      </div>
    </div></dialog>`;
}
