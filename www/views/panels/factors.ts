// A chain's factors as columns: the symbol of each, its formula, and its number.
import { html, type TemplateResult } from "lit";
import { DERIVATIVES } from "../../api/state.js";
import type { Equation } from "../../generated/core.js";
import { mark } from "../controls/marks.js";
import type { Screen } from "../screen.js";

export function column(kind: string, top: unknown, middle?: unknown, bottom?: unknown): TemplateResult {
  return html`<span class="factor ${kind}"><span>${top}</span><span>${middle}</span><span>${bottom}</span></span>`;
}

export function signs(sign: string, kind = ""): TemplateResult {
  const again = html`<span aria-hidden="true">${sign}</span>`;
  return column(`sign ${kind}`, sign, again, again);
}

/** A factor that is just a weight, an input or a constant is written as that was given. */
export function factorText({ display, format }: Screen, { left, right }: Equation): string {
  const isGiven =
    right.op === "constant" || right.op === "because" || (right.op === "term" && right.term.role === "given");
  return isGiven ? format.given(left.value, display.digits) : format.fixed(left.value, display.digits);
}

/** After a sign, a number with a sign of its own has brackets. */
export function factorNumber(text: string, { left, right }: Equation, followsSign: boolean): TemplateResult {
  const quantity = right.op === "term" ? right.term.quantity : left.quantity;
  const number = html`<span class="number" ${mark(quantity)}>${text}</span>`;
  return followsSign && /^−|×/.test(text) ? html`(${number})` : number;
}

export function factorColumn(screen: Screen, factor: Equation, followsSign: boolean, kind = ""): TemplateResult {
  const { maths, phase } = screen;
  const number = factorNumber(phase >= DERIVATIVES ? factorText(screen, factor) : "?", factor, followsSign);
  return column(
    kind,
    maths.name(factor.left, true),
    maths.both((printer) => printer.factor(factor.right)),
    number,
  );
}

/** Fractions with superscripts need taller rows. */
export function isTall(factors: Equation[]): boolean {
  return factors.some(({ left }) => left.by?.includes("^"));
}
