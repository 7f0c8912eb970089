// A setting as a slider, with a field beside it for any value between its stops. One slide is one edit.
import { html, nothing, type TemplateResult } from "lit";
import { live } from "lit/directives/live.js";
import { adjust, type Edit } from "../../lab/commands.js";
import type { Screen } from "../screen.js";
import { numberField, textOf } from "./fields.js";

const STOPS = {
  rate: [
    0.001, 0.002, 0.005, 0.01, 0.02, 0.03, 0.05, 0.07, 0.1, 0.15, 0.2, 0.25, 0.3, 0.35, 0.4, 0.45, 0.5, 0.55, 0.6, 0.65,
    0.7, 0.8, 1, 1.5, 2, 3, 5, 10,
  ],
  l2: [0, 0.0001, 0.0002, 0.0005, 0.001, 0.002, 0.005, 0.01, 0.02, 0.05, 0.1, 0.2, 0.5, 1],
};
/** Where two edits in a row take more milliseconds than this, the next waits until the hand has rested. */
const SLOW_EDIT = 16;
const REST = 120;

type Key = keyof typeof STOPS;

/** It keeps the screen on which it began. */
class Slide {
  #waiting: number | null = null;
  #timer: ReturnType<typeof setTimeout> | undefined;
  #slowEdits = 0;

  constructor(
    readonly screen: Screen,
    readonly key: Key,
    readonly editTo: (value: number) => Edit,
  ) {}

  moveTo(value: number): void {
    this.screen.dispatch(adjust({ drag: { picture: this.key, value } }));
    this.#waiting = value;
    clearTimeout(this.#timer);
    if (this.#slowEdits >= 2) this.#timer = setTimeout(() => this.#edit(), REST);
    else this.#edit();
  }

  end(): void {
    clearTimeout(this.#timer);
    this.#edit();
    this.screen.dispatch(adjust({ drag: null }));
  }

  #edit(): void {
    if (this.#waiting === null) return;
    const start = performance.now();
    this.screen.dispatch({ type: "gesture", gesture: this, edit: this.editTo(this.#waiting) });
    this.#waiting = null;
    this.#slowEdits = performance.now() - start > SLOW_EDIT ? this.#slowEdits + 1 : 0;
  }
}

const slides = new WeakMap<EventTarget, Slide>();

/** A slide that ends where it began has no change event, so other events end it too. */
function endSlide({ target }: Event): void {
  if (!target) return;
  slides.get(target)?.end();
  slides.delete(target);
}

export function slider(screen: Screen, key: Key, editTo: (value: number) => Edit): TemplateResult {
  const { words, maths, overview, settings, ui, format } = screen;
  const stops = STOPS[key];
  const value = (ui.drag?.picture === key ? ui.drag.value : null) ?? settings[key];
  const distances = stops.map((stop) => Math.abs(stop - value));
  const name = key === "rate" ? words.pictures.learningRate : words.settings.l2;
  const onInput = (event: Event): void => {
    const input = event.target as HTMLInputElement;
    const slide = slides.get(input) ?? new Slide(screen, key, editTo);
    slides.set(input, slide);
    slide.moveTo(stops[Number(textOf(event))] as number);
  };
  const content = html`<span class="spoken">${name}</span>`;
  return html`<span class="slider">
    <span class="quiet" aria-hidden="true">${name} ${key === "rate" ? maths.symbol(overview.rateSymbol) : nothing}</span>
    <input type="range" aria-label=${name} aria-valuetext=${format.short(value)} min="0" max=${stops.length - 1}
      .value=${live(String(distances.indexOf(Math.min(...distances))))}
      @input=${onInput} @change=${endSlide} @pointerup=${endSlide} @blur=${endSlide}>
    ${numberField(screen, { id: key, name, content }, value, editTo)}
  </span>`;
}
