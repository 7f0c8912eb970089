// What practice says about the blank that the student is at: its mark, the factor at fault, and hints.
import { html, nothing, type TemplateResult } from "lit";
import type { Chain, ChainPath, Convention, Equation } from "../../generated/core.js";
import { answerId, type Blank, isSameBlank } from "../../lab/answers.js";
import { adjust, change } from "../../lab/commands.js";
import { switchText, verdictText } from "../../wording/verdict.js";
import { linkButton } from "../controls/fields.js";
import type { Screen } from "../screen.js";
import { type Drawn, scroller } from "./parts.js";

/** The class that colours a line's mark. Too few digits is neither right nor wrong. */
export function toneOf({ verdict }: Blank): string {
  const tones = { right: "new", carried: "wrong", wrong: "wrong", "too-few-digits": "unsure", unreadable: "wrong" };
  return verdict ? tones[verdict.mark] : "";
}

const chainOf = (line: Blank): Chain | null => ("chain" in line ? line.chain : null);

/** A named mistake is shown in its chain. Where there is none, the line's own formula is shown. */
function needsFormula(line: Blank): boolean {
  return !!line.verdict?.mistakes.length && !chainOf(line);
}

function hintsOf({ ui }: Screen, line: Blank): number {
  return Math.max(ui.practice.hints[answerId(line.answer)] ?? 0, needsFormula(line) ? 1 : 0);
}

export function giveHint(screen: Screen, line: Blank): void {
  const blank = answerId(line.answer);
  const count = Math.min(hintsOf(screen, line) + 1, screen.words.practice.hints.length);
  screen.dispatch(adjust({ practice: { blank, hints: { ...screen.ui.practice.hints, [blank]: count } } }));
}

/** The chain's symbols and formulas, with no numbers to give the answer away. */
function culprits({ maths, words }: Screen, paths: ChainPath[], places: number[]): TemplateResult {
  const factor = ({ left, right }: Equation, place: number): TemplateResult =>
    html`${place ? html`<span class="factor bare sign">×</span>` : nothing}
      <span class="factor bare ${places.includes(place) ? "culprit" : ""}">
        <span>${maths.name(left, true)}</span><span>${maths.both((printer) => printer.factor(right))}</span></span>`;
  const path = ({ factors }: ChainPath, place: number): TemplateResult =>
    html`<div class="path">${place ? html`<span class="factor bare sign">+</span>` : nothing}${factors.map(factor)}</div>`;
  return html`<p class="quiet small">${words.practice.culprit}</p>${scroller(words.chain.label, paths.map(path))}`;
}

function offer({ words, dispatch }: Screen, conventions: Convention[]): TemplateResult {
  const button = (convention: Convention, place: number): unknown[] => [
    place ? words.practice.or : "",
    linkButton(switchText(words, convention), () => dispatch(change(convention))),
  ];
  return html`<p>${words.practice.ifConvention} ${conventions.map(button)}</p>`;
}

function isForUpdateBefore({ facts }: Screen, { answer, verdict }: Blank): boolean {
  if (!verdict || verdict.mark === "right" || "line" in answer) return false;
  return facts.exerciseBefore.some((before) => isSameBlank(before.answer, answer) && before.verdict?.mark === "right");
}

/** No mistake is named, and no hint given, for a number that is only in the wrong place. */
function wayBack({ words, maths, overview, dispatch, format }: Screen, line: Blank): TemplateResult {
  const before = format.whole(overview.update - 1);
  return html`<div class="feedback">
    <p>${maths.name(line.equation.left)}: ${words.practice.ofUpdateBefore(before, format.whole(overview.update))}</p>
    ${linkButton(words.practice.goBack(before), () => dispatch({ type: "take-answers-back" }))}
  </div>`;
}

function hint(screen: Screen, line: Blank): Drawn {
  const { maths, words } = screen;
  const { equation } = line;
  const hints = [
    maths.equation(equation, false),
    html`${maths.equation(equation, false)} = ${maths.formula(equation.right, "numbers")}`,
    maths.equation(equation),
  ];
  const shown = hints[hintsOf(screen, line) - 1];
  return shown ? scroller(words.practice.hints[0] ?? "", shown) : nothing;
}

export function feedback(screen: Screen, line: Blank): TemplateResult {
  if (isForUpdateBefore(screen, line)) return wayBack(screen, line);
  const { maths, words } = screen;
  const { verdict, equation } = line;
  const chain = chainOf(line);
  const isRight = verdict?.mark === "right";
  const said = verdict && html`${maths.name(equation.left)}: ${verdictText(words, verdict)}`;
  const nextHint = words.practice.hints[hintsOf(screen, line)];
  return html`<div class="feedback">
    ${said ? html`<p class=${isRight ? "" : toneOf(line)}>${said}</p>` : nothing}
    ${verdict?.conventions.length ? offer(screen, verdict.conventions) : nothing}
    ${chain && verdict ? culprits(screen, chain.paths, verdict.culprits) : nothing}
    ${needsFormula(line) ? html`<p class="quiet small">${words.practice.compare}</p>` : nothing}
    ${hint(screen, line)}
    ${nextHint && !isRight ? linkButton(nextHint, () => giveHint(screen, line)) : nothing}
  </div>`;
}
