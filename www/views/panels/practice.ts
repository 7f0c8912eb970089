// Practice: the coming update's numbers are blanks, which the student fills in, in order.
import { html, nothing, type TemplateResult } from "lit";
import { repeat } from "lit/directives/repeat.js";
import { UPDATE } from "../../api/state.js";
import type { Mark } from "../../generated/core.js";
import { answered, answerId, type Blank, isBatchGradient } from "../../lab/answers.js";
import { adjust, show } from "../../lab/commands.js";
import { linkButton, textOf } from "../controls/fields.js";
import { stopTyping, typedText } from "../controls/typed-text.js";
import type { Screen } from "../screen.js";
import { feedback, giveHint, toneOf } from "./feedback.js";
import { type Drawn, heading } from "./parts.js";
import { rowField } from "./picker.js";

export const SIGNS: Record<Mark, string> = {
  right: "✓",
  carried: "↪",
  wrong: "✕",
  "too-few-digits": "≈",
  unreadable: "?",
};

/** Below this width, in pixels, the feedback comes straight under its blank, where a phone still shows it. */
const NARROW = 420;

const idOf = (line: Blank): string => answerId(line.answer);

function neighbour(input: HTMLElement, shift: number): HTMLInputElement | undefined {
  const inputs = [...(input.closest(".panel")?.querySelectorAll("input") ?? [])];
  return inputs[inputs.indexOf(input as HTMLInputElement) + shift];
}

/** A right answer leads on to the next blank. Any other brings what is said of it into view. */
function followMark(input: HTMLInputElement): void {
  if (input.dataset.mark === "right") neighbour(input, 1)?.focus({ preventScroll: true });
  else input.closest("fieldset")?.querySelector(".feedback")?.scrollIntoView({ block: "nearest" });
}

/** Once practice is drawn. On a phone the diagram above the blanks may fill the screen. */
export function goToFirstBlank({ page }: Screen): void {
  const go = (): void => {
    const input = page.element.shadowRoot?.querySelector<HTMLElement>(".blanks input");
    input?.focus({ preventScroll: true });
    input?.scrollIntoView({ block: "nearest" });
  };
  queueMicrotask(() => queueMicrotask(go));
}

/** A lab that is there for one exercise stays at the update on screen. Any other goes on to the coming one. */
export function startPractice(screen: Screen): void {
  const { display, overview, dispatch } = screen;
  dispatch(show({ practice: true }));
  if (display.controls.includes("form")) dispatch({ type: "seek", step: overview.update - 1 });
  goToFirstBlank(screen);
}

/** `order` is its place in the grid. */
function blank(screen: Screen, line: Blank, order: number): TemplateResult {
  const { maths, ui, dispatch } = screen;
  const { verdict, equation, answer } = line;
  let entered = answer.text;
  const enter = (event: Event): void => {
    const text = screen.format.toPlain(textOf(event));
    if (text !== entered) dispatch(answered(line, text));
    entered = text;
  };
  const onKey = (event: KeyboardEvent): void => {
    const input = event.target as HTMLInputElement;
    if (event.isComposing) return;
    // Tab goes from blank to blank, past the feedback between them. So a key of its own asks for a hint.
    const next = event.key === "Tab" ? neighbour(input, event.shiftKey ? -1 : 1) : undefined;
    if (next) event.preventDefault();
    next?.focus();

    if (event.key !== "Enter") return;
    stopTyping(input);
    enter(event);
    // The mark is known once the answer has been drawn.
    queueMicrotask(() => followMark(input));
  };
  // An input method, or a phone's keyboard, sends text and no key.
  const onInput = (event: Event): void => {
    const input = event.target as HTMLInputElement;
    if (!/[?？]/.test(input.value)) return;
    input.value = input.value.replace(/[?？]/g, "");
    giveHint(screen, line);
  };
  const onFocus = (): void => dispatch(adjust({ practice: { ...ui.practice, blank: idOf(line) } }));
  return html`<label class="blank-line" .style=${`order: ${order}`}>${maths.name(equation.left)}
    <input type="text" autocomplete="off" maxlength="40" ${typedText(screen.format.fromPlain(answer.text))} data-mark=${verdict?.mark ?? nothing}
      aria-invalid=${toneOf(line) === "wrong"} @input=${onInput} @change=${enter} @keydown=${onKey} @focus=${onFocus}>
    <span aria-hidden="true" class=${toneOf(line)}>${verdict ? SIGNS[verdict.mark] : ""}</span></label>`;
}

/** The settings that the new values need, which may be nowhere else on screen. */
function stepSettings({ words, maths, settings, overview, format }: Screen): TemplateResult {
  const rate = html`${words.settings.rate} ${maths.symbol(overview.rateSymbol)} = ${format.short(settings.rate)}`;
  const hasMomentum = settings.optimizer === "momentum";
  return html` · ${rate}${hasMomentum ? ` · ${words.settings.momentum} ${format.short(settings.momentum)}` : nothing}`;
}

function batchTitle({ words, settings, format }: Screen): string {
  const penalties = (["l1", "l2"] as const).filter((key) => settings[key] > 0);
  const strengths = penalties.map((key) => `${words.settings[key]} ${format.short(settings[key])}`);
  return [words.practice.batch[settings.reduction], ...strengths].join(" · ");
}

export function group(screen: Screen, title: unknown, lines: Blank[], width: number): Drawn {
  if (lines.length === 0) return nothing;
  const all: Blank[] = screen.graph?.exercise ?? screen.facts.exercise;
  const current = all.find((line) => idOf(line) === screen.ui.practice.blank) ?? all[0];
  const place = current ? lines.indexOf(current) : -1;
  const order = width < NARROW && place >= 0 ? place : lines.length;
  return html`<fieldset><legend>${title}</legend><div class="blanks">
    ${repeat(lines, idOf, (line, place) => blank(screen, line, place))}
    <div class="said" aria-live="polite" .style=${`order: ${order}`}>${current && place >= 0 ? feedback(screen, current) : nothing}</div>
  </div></fieldset>`;
}

function ofPhase(screen: Screen, name: string, phase: number, width: number): TemplateResult {
  const lines = screen.facts.exercise.filter((line) => line.phase === phase);
  const title = html`${phase + 1} ${name}${phase + 1 === UPDATE ? stepSettings(screen) : nothing}`;
  const ofRow = lines.filter((line) => !isBatchGradient(line));
  return html`${group(screen, title, ofRow, width)}${group(screen, batchTitle(screen), lines.filter(isBatchGradient), width)}`;
}

export function rightCount(lines: Blank[]): number {
  return lines.filter((line) => line.verdict?.mark === "right").length;
}

export function clearButton({ words, dispatch }: Screen, lines: Blank[]): TemplateResult {
  const hasAnswers = lines.some((line) => line.answer.text);
  const clear = (): unknown => hasAnswers && dispatch({ type: "clear-answers" });
  return html`<button class="link" aria-disabled=${!hasAnswers} @click=${clear}>${words.practice.clear}</button>`;
}

function formNote(screen: Screen): string {
  const isInToolbar = screen.display.controls.includes("form");
  const isOffered = screen.shows("form") && (isInToolbar || screen.shows("settings"));
  return isOffered ? screen.words.practice.ownExercise(isInToolbar) : "";
}

/** Answers belong to their update, so after a Step they would seem to be lost. */
function otherAnswers({ words, overview, facts, format, dispatch }: Screen): Drawn {
  const isWithinReach = (update: number): boolean => update > overview.span.first && update <= overview.span.last + 1;
  const update = facts.answeredUpdates.findLast((update) => update !== overview.update && isWithinReach(update));
  if (update === undefined) return nothing;
  const go = (): void => dispatch({ type: "seek", step: update - 1 });
  return html` ${linkButton(words.practice.otherAnswers(format.whole(update)), go)}`;
}

export function practice(screen: Screen, width: number): Drawn {
  const { words, overview, facts, dispatch, format } = screen;
  const say = words.practice;
  const lines = facts.exercise;
  const right = rightCount(lines);
  const row = overview.rows > 1 ? `${words.forRow(screen.noun.one(format.whole(facts.report.rowNumber)))} · ` : "";
  const score = html`· ${row}<span aria-live="polite">${say.done(right, lines.length)}</span>`;

  const stop = linkButton(say.stop, () => dispatch(show({ practice: false })));
  return html`${heading(say.title(format.whole(overview.update)), score, stop)}
    <p class="quiet small">${say.note}${formNote(screen)}${otherAnswers(screen)}</p>
    ${rowField(screen)}
    ${words.phases.map((name, phase) => ofPhase(screen, name, phase, width))}
    ${right === lines.length ? html`<p class="new">${say.finished}</p>` : nothing}
    ${clearButton(screen, lines)}`;
}
