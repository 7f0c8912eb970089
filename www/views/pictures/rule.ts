// The chosen parameter in two formulas: its derivative, and its new value.
import { html, nothing, type TemplateResult } from "lit";
import { isSameParameter } from "../../api/quantity.js";
import { DERIVATIVES, UPDATE } from "../../api/state.js";
import { Printer } from "../../formula/printer.js";
import type { Equation, Formula, Term } from "../../generated/core.js";
import { type Drawn, scroller } from "../panels/parts.js";
import type { Screen } from "../screen.js";

/** derivative = factors = numbers = result, in pieces between which a line may break. */
function product<T>(printer: Printer<T>, derivative: Term, factors: Term[], withNumbers: boolean): T[] {
  const { pen } = printer;
  const after = (sign: string, piece: T): T => pen.row([pen.operator(sign), piece]);
  const names = factors.map((factor, place) => after(place ? "×" : "=", printer.name(factor, true)));
  const symbols = [printer.name(derivative, true), ...names];
  if (!withNumbers) return symbols;
  const numbers: Formula = { op: "times", factors: factors.map((term) => ({ op: "term", term })) };
  const relation = printer.relation([derivative, ...factors].map(({ value }) => value));
  return [...symbols, after("=", printer.formula(numbers, "numbers")), after(relation, printer.value(derivative))];
}

type Print = <T>(printer: Printer<T>, withNumbers: boolean) => T[];

/** A first example is made of small whole numbers, which trailing zeros would hide. */
function withoutPadding<T>({ pen, words, digits }: Printer<T>): Printer<T> {
  return new Printer(pen, words, digits, true);
}

/** The numbers have a line of their own, so that nothing moves when they grow longer. */
function inTwoLines({ maths }: Screen, print: Print, withNumbers: boolean): TemplateResult {
  const numbers = maths.both((printer) => print(withoutPadding(printer), true).slice(print(printer, false).length));
  return html`<p class="rule-line">${maths.both((printer) => print(printer, false))}
    <span class="worked">${withNumbers ? numbers : nothing}</span></p>`;
}

export function equationLines(screen: Screen, equation: Equation, isRevealed: boolean): TemplateResult {
  return inTwoLines(screen, (printer, withNumbers) => printer.equation(equation, withNumbers), isRevealed);
}

/** Several paths would not fit in a line, so their sum is written with its hub. */
function derivativeLines(screen: Screen, isRevealed: boolean): Drawn {
  const { parameters, chosen } = screen.facts.report;
  const { paths, rest, derivative } = chosen.chain;
  const [only] = paths;
  if (only && paths.length === 1 && !rest) {
    const factors = only.factors.map(({ left }) => left);
    return inTwoLines(screen, (printer, withNumbers) => product(printer, derivative, factors, withNumbers), isRevealed);
  }
  const line = parameters.find(({ parameter }) => isSameParameter(parameter, chosen.parameter));
  return line ? equationLines(screen, line.derivative, isRevealed) : nothing;
}

export function rule(screen: Screen): Drawn {
  const { phase, words } = screen;
  const { average, rule } = screen.facts.report.chosen;
  return scroller(words.pictures.rule, [
    derivativeLines(screen, phase >= DERIVATIVES),
    average ? equationLines(screen, average.equation, phase >= DERIVATIVES) : nothing,
    rule.map((equation) => equationLines(screen, equation, phase >= UPDATE)),
  ]);
}
