// Practice: the coming update's numbers are blanks, which the student fills in, in order.
import { html, nothing, type TemplateResult } from "lit";
import { repeat } from "lit/directives/repeat.js";
import { HUBS } from "../../api/state.js";
import type { ChainPath, Equation, ExerciseLine } from "../../generated/core.js";
import { adjust, show } from "../../lab/commands.js";
import { answerId } from "../../lab/edits.js";
import { whole } from "../../wording/numbers.js";
import { verdictText } from "../../wording/verdict.js";
import { linkButton, textOf } from "../controls/fields.js";
import { stopTyping, typedText } from "../controls/typed-text.js";
import type { Screen } from "../screen.js";
import { type Drawn, heading, scroller } from "./parts.js";

const SIGNS = { right: "✓", carried: "↪", wrong: "✕", unreadable: "?" };

const idOf = (line: ExerciseLine): string => answerId(line.answer);

/** The chain's symbols and formulas, with no numbers to give the answer away. */
function culprits({ maths, words }: Screen, { chain, verdict, phase }: ExerciseLine): Drawn {
  if (!chain) return nothing;
  const factor = ({ left, right }: Equation, place: number): TemplateResult =>
    html`${place ? html`<span class="factor bare sign">×</span>` : nothing}
      <span class="factor bare ${verdict?.culprits.includes(place) ? "culprit" : ""}">
        <span>${maths.name(left, true)}</span><span>${maths.both((printer) => printer.factor(right))}</span></span>`;
  const isHub = phase + 1 === HUBS;
  const path = ({ factors }: ChainPath, place: number): TemplateResult =>
    html`<div class="path">${place ? html`<span class="factor bare sign">+</span>` : nothing}
      ${(isHub ? factors.slice(0, -1) : factors).map(factor)}</div>`;
  return html`<p class="quiet small">${words.practice.culprit}</p>${scroller(words.chain.label, chain.paths.map(path))}`;
}

function hintsOf({ ui }: Screen, line: ExerciseLine): number {
  return ui.practice.hints[idOf(line)] ?? 0;
}

function giveHint(screen: Screen, line: ExerciseLine): void {
  const count = Math.min(hintsOf(screen, line) + 1, screen.words.practice.hints.length);
  screen.dispatch(
    adjust({ practice: { blank: idOf(line), hints: { ...screen.ui.practice.hints, [idOf(line)]: count } } }),
  );
}

function feedback(screen: Screen, line: ExerciseLine): TemplateResult {
  const { maths, words } = screen;
  const { verdict, equation } = line;
  const count = hintsOf(screen, line);
  const hints = [
    maths.equation(equation, false),
    html`${maths.equation(equation, false)} = ${maths.formula(equation.right, "numbers")}`,
    maths.equation(equation),
  ];
  const isRight = verdict?.mark === "right";
  const said = verdict && verdictText(words, verdict.mark, verdict.mistakes);
  const nextHint = words.practice.hints[count];
  return html`<div class="feedback">
    ${said ? html`<p class=${isRight ? "" : "wrong"}>${maths.name(equation.left)}: ${said}</p>` : nothing}
    ${culprits(screen, line)}
    ${count ? scroller(words.practice.hints[0] ?? "", hints[count - 1]) : nothing}
    ${nextHint && !isRight ? linkButton(nextHint, () => giveHint(screen, line)) : nothing}
  </div>`;
}

function neighbour(input: HTMLElement, shift: number): HTMLInputElement | undefined {
  const inputs = [...(input.closest(".panel")?.querySelectorAll("input") ?? [])];
  return inputs[inputs.indexOf(input as HTMLInputElement) + shift];
}

function blank(screen: Screen, line: ExerciseLine): TemplateResult {
  const { maths, ui, dispatch } = screen;
  const { verdict, equation, answer } = line;
  let entered = answer.text;
  const enter = (event: Event): void => {
    const text = textOf(event);
    if (text !== entered) dispatch({ type: "answer", answer: { ...answer, text } });
    entered = text;
  };
  const onKey = (event: KeyboardEvent): void => {
    const input = event.target as HTMLInputElement;
    if (event.isComposing) return;
    // Tab goes from blank to blank, past the feedback between them. So a key of its own asks for a hint.
    const next = event.key === "Tab" ? neighbour(input, event.shiftKey ? -1 : 1) : undefined;
    if (next || event.key === "?") event.preventDefault();
    next?.focus();
    if (event.key === "?") giveHint(screen, line);
    if (event.key !== "Enter") return;
    stopTyping(input);
    enter(event);
    // The mark is known once the answer has been drawn.
    queueMicrotask(() => input.dataset.mark === "right" && neighbour(input, 1)?.focus({ preventScroll: true }));
  };
  const onFocus = (): void => dispatch(adjust({ practice: { ...ui.practice, blank: idOf(line) } }));
  const isRight = verdict?.mark === "right";
  return html`<label class="blank-line">${maths.name(equation.left)}
    <input type="text" autocomplete="off" maxlength="40" ${typedText(answer.text)} data-mark=${verdict?.mark ?? nothing}
      aria-invalid=${!!verdict && !isRight} @change=${enter} @keydown=${onKey} @focus=${onFocus}>
    <span aria-hidden="true" class=${isRight ? "new" : "wrong"}>${verdict ? SIGNS[verdict.mark] : ""}</span></label>`;
}

export function practice(screen: Screen): Drawn {
  const { words, overview, facts, ui, dispatch } = screen;
  const say = words.practice;
  const lines = facts.exercise;
  const current = lines.find((line) => idOf(line) === ui.practice.blank) ?? lines[0];
  const group = (name: string, phase: number): Drawn => {
    const own = lines.filter((line) => line.phase === phase);
    if (own.length === 0) return nothing;
    return html`<fieldset><legend>${phase + 1} ${name}</legend>
      <div class="blanks">${repeat(own, idOf, (line) => blank(screen, line))}</div>
      <div aria-live="polite">${current?.phase === phase ? feedback(screen, current) : nothing}</div>
    </fieldset>`;
  };
  const right = lines.filter((line) => line.verdict?.mark === "right").length;
  const row = overview.rows > 1 ? `${words.forRow(screen.noun.one(whole(facts.report.rowNumber)))} · ` : "";
  const score = html`${row}<span aria-live="polite">${say.done(right, lines.length)}</span>`;
  const hasAnswers = lines.some((line) => line.answer.text);
  const stop = linkButton(say.stop, () => dispatch(show({ practice: false })));
  return html`${heading(say.title(whole(overview.update)), score, stop)}
    <p class="quiet small">${say.note}</p>
    ${words.phases.map(group)}
    ${right === lines.length ? html`<p class="new">${say.finished}</p>` : nothing}
    <button class="link" aria-disabled=${!hasAnswers} @click=${() => hasAnswers && dispatch({ type: "clear-answers" })}>${say.clear}</button>`;
}
