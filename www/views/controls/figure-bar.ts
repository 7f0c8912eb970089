// The quiet bar under a figure: Step and Reset, and only the settings that its idea needs.
import { html, nothing, type TemplateResult } from "lit";
import { live } from "lit/directives/live.js";
import type { Setting } from "../../generated/core.js";
import { adjust, type Command, type Edit, rerun } from "../../lab/commands.js";
import { short, whole } from "../../wording/numbers.js";
import type { Drawn } from "../panels/parts.js";
import type { Screen } from "../screen.js";
import { numberField, textOf } from "./fields.js";
import { setting } from "./settings.js";
import { historyButtons, transport } from "./toolbar.js";

/** The values that a slider stops at. Any other can be typed beside it. */
const STOPS = {
  rate: [
    0.001, 0.002, 0.005, 0.01, 0.02, 0.03, 0.05, 0.07, 0.1, 0.15, 0.2, 0.25, 0.3, 0.35, 0.4, 0.45, 0.5, 0.55, 0.6, 0.65,
    0.7, 0.8, 1, 1.5, 2, 3, 5, 10,
  ],
  l2: [0, 0.0001, 0.0002, 0.0005, 0.001, 0.002, 0.005, 0.01, 0.02, 0.05, 0.1, 0.2, 0.5, 1],
};

/** The slide that is under way on a slider, and the update that was on screen when it began. */
const slides = new WeakMap<EventTarget, { step: number }>();

/** A run with an end is one experiment, so a setting holds from its start, and the figure stays at its update. */
function edited({ overview }: Screen, edit: Edit, step = overview.step): Edit {
  const isSetting = edit.type === "configure" && edit.at === "shown-update";
  return isSetting && overview.goal !== null ? rerun(edit.changes, step) : edit;
}

/** The same screen, for fields that know nothing of figures. */
function forFields(screen: Screen): Screen {
  const inFigure = (command: Command): Command => (command.type === "configure" ? edited(screen, command) : command);
  return Object.assign(Object.create(screen), {
    dispatch: (command: Command) => screen.dispatch(inFigure(command)),
    execute: (command: Command) => screen.execute(inFigure(command)),
  });
}

function slider(screen: Screen, key: keyof typeof STOPS): TemplateResult {
  const { words, maths, overview, settings, dispatch } = screen;
  const stops = STOPS[key];
  const value = settings[key];
  const distances = stops.map((stop) => Math.abs(stop - value));
  const name = key === "rate" ? words.pictures.learningRate : words.settings.l2;
  const editTo = (value: number, step?: number): Edit =>
    edited(screen, { type: "configure", changes: { [key]: value }, at: "shown-update" }, step);
  const onInput = (event: Event): void => {
    const input = event.target as HTMLInputElement;
    const gesture = slides.get(input) ?? { step: overview.step };
    slides.set(input, gesture);
    dispatch(adjust({ drag: { picture: key } }));
    dispatch({ type: "drag", gesture, edit: editTo(stops[Number(textOf(event))] as number, gesture.step) });
  };
  // A slide that ends where it began has no change event.
  const onEnd = (event: Event): void => {
    if (slides.delete(event.target as HTMLInputElement)) dispatch(adjust({ drag: null }));
  };
  const content = html`<span class="spoken">${name}</span>`;
  return html`<span class="slider">
    <span class="quiet" aria-hidden="true">${name} ${key === "rate" ? maths.symbol(overview.rateSymbol) : nothing}</span>
    <input type="range" aria-label=${name} aria-valuetext=${short(value)} min="0" max=${stops.length - 1}
      .value=${live(String(distances.indexOf(Math.min(...distances))))}
      @input=${onInput} @change=${onEnd} @pointerup=${onEnd} @blur=${onEnd}>
    ${numberField(screen, { id: key, name, content }, value, editTo)}
  </span>`;
}

function control(screen: Screen, name: Setting): Drawn {
  const hasSlider = (name === "rate" || name === "l2") && screen.shows(name);
  return hasSlider ? slider(screen, name) : setting(forFields(screen), name);
}

function settingsButton({ ui, words, dispatch }: Screen): TemplateResult {
  const isOpen = ui.drawer === "settings";
  const name = words.toolbar.settings;
  return html`<button class="plain icon more" aria-label=${name} title=${name} aria-expanded=${isOpen}
    @click=${() => dispatch(adjust({ drawer: isOpen ? null : "settings" }))}>
    <svg width="18" height="18" aria-hidden="true"><path d="M3.5 9h.1M9 9h.1M14.5 9h.1"/></svg></button>`;
}

export function figureBar(screen: Screen): TemplateResult {
  const { words, overview, display } = screen;
  const room = `min-width: ${whole(Math.max(overview.goal ?? 0, 10)).length}ch`;
  const count = html`<span class="count quiet">${words.pictures.update} <span .style=${room}>${whole(overview.step)}</span></span>`;
  return html`<div class="toolbar figure-bar">
    <div class="group">${transport(screen, ["step", "play", "reset"])}${screen.shows("scrubber") ? count : nothing}</div>
    <div class="group tools">
      ${display.controls.map((name) => control(screen, name))}
      <span class="history">
        ${screen.shows("undo") ? historyButtons(screen) : nothing}${screen.shows("settings") ? settingsButton(screen) : nothing}
      </span>
    </div>
  </div>`;
}
