// The homework form, and the ways in and out of it.
import { html, nothing, type TemplateResult } from "lit";
import { adjust, type Command, show } from "../../lab/commands.js";
import { linkButton } from "../controls/fields.js";
import type { Drawn } from "../panels/parts.js";
import { goToFirstBlank } from "../panels/practice.js";
import type { Screen } from "../screen.js";
import { choices } from "./choices.js";
import { grids } from "./grids.js";
import { gapText, remarks, status } from "./status.js";

/** A large network has the form for the sake of its given rows. */
function isOffered(screen: Screen): boolean {
  const { overview, settings, facts, ui } = screen;
  const suits = overview.isSmall || settings.data.kind === "given" || facts.isFormWaiting || !!ui.form.isOpen;
  return suits && screen.shows("form");
}

/** A lab with the form's button in its toolbar begins with it open, unless there is work to look at. */
function isOpen(screen: Screen): boolean {
  const { ui, display, overview, facts } = screen;
  const isFresh = overview.span.last === 0 && !display.practice;
  return (
    isOffered(screen) && (ui.form.isOpen ?? (facts.isFormWaiting || (display.controls.includes("form") && isFresh)))
  );
}

/** Whether the panels are of an exercise other than the one in the form. */
export function isOutdatedByForm(screen: Screen): boolean {
  return screen.facts.isFormWaiting && screen.shows("form");
}

function setOpen({ ui, dispatch }: Screen, isOpen: boolean): void {
  dispatch(adjust({ form: { ...ui.form, isOpen }, drawer: null }));
}

/** The button that opens the form from Settings is gone once it has, so the focus goes to the first field. */
function open(screen: Screen): void {
  setOpen(screen, true);
  const root = screen.page.element.shadowRoot;
  requestAnimationFrame(() => root?.querySelector<HTMLElement>(".form input")?.focus());
}

export function formButton(screen: Screen): Drawn {
  if (!isOffered(screen)) return nothing;
  const isShown = isOpen(screen);
  const flip = (): void => (isShown ? setOpen(screen, false) : open(screen));
  return html`<button aria-expanded=${isShown} @click=${flip}>${screen.words.form.open}</button>`;
}

function actions(screen: Screen): TemplateResult {
  const { words, dispatch, facts, overview } = screen;
  const say = words.form;
  const leave = (commands: Command[]): void => {
    // Like any Step, this one only goes to the field that is to be mended.
    if (facts.formGap) {
      dispatch({ type: "step" });
      return;
    }
    if (facts.isFormWaiting) dispatch({ type: "fill-form", texts: {} });
    setOpen(screen, false);
    for (const command of commands) dispatch(command);
    screen.page.element.shadowRoot?.querySelector(".toolbar")?.scrollIntoView({ block: "nearest" });
  };
  // A form that is waiting starts the run again.
  const toExercise: Command = { type: "seek", step: facts.isFormWaiting ? overview.span.first : facts.form.step };
  const solve = (): void => leave([show({ practice: false }), toExercise, { type: "step" }]);
  const practise = (): void => {
    leave([show({ practice: true }), toExercise]);
    if (!facts.formGap) goToFirstBlank(screen);
  };
  const canPractise = overview.isSmall && screen.shows("practice");
  return html`<div class="group">
    <button class="main" @click=${solve}>${say.solve}</button>
    ${canPractise ? html`<button @click=${practise}>${say.practise}</button>` : nothing}
    ${linkButton(say.clear, () => dispatch({ type: "clear-form" }))}
  </div>`;
}

export function formSection(screen: Screen): Drawn {
  if (!isOpen(screen)) return nothing;
  const { words, ui, dispatch } = screen;
  // Once it is in use it stays open, whatever the run does.
  const hold = (): unknown => ui.form.isOpen === null && dispatch(adjust({ form: { ...ui.form, isOpen: true } }));
  return html`<div class="drawer form" role="group" aria-label=${words.form.open} @focusin=${hold}>
    <p class="quiet form-intro">${words.form.intro}</p>
    ${choices(screen)}
    ${grids(screen)}
    <div class="form-foot">${actions(screen)}${remarks(screen)}</div>
    ${status(screen)}
    <button class="plain close" aria-label=${words.form.close} @click=${() => setOpen(screen, false)}>✕</button>
  </div>`;
}

/** For a form that was closed unfinished. */
export function formNotice(screen: Screen): Drawn {
  if (!isOutdatedByForm(screen) || isOpen(screen)) return nothing;
  const say = screen.words.form;
  const gap = screen.facts.formGap;
  return html`<p class="notice"><span>${say.unfinished} ${gap ? gapText(screen, gap) : nothing}
    ${linkButton(say.finish, () => open(screen))}
    ${linkButton(say.discard, () => screen.dispatch({ type: "discard-form" }))}</span></p>`;
}
