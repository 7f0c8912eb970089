// A sum over paths written once across the page: a shaded term for each path, times the factors that all of them share.
import { html, nothing, type TemplateResult } from "lit";
import { Printer } from "../../formula/printer.js";
import { widthPen } from "../../formula/widths.js";
import type { Chain, Equation } from "../../generated/core.js";
import type { Screen } from "../screen.js";
import { column, factorColumn, isTall, signs } from "./factors.js";

/** In pixels, as styles/maths.css has them for `.across`. */
const EM = 15;
const PADDING = 6;
const SIGN = 17;

const isSame = (one?: Equation, other?: Equation): boolean =>
  !!one && one.left.symbol === other?.left.symbol && one.left.by === other.left.by;

/** Each path's own factors, and those with which every path ends. */
function split({ paths }: Chain): { terms: Equation[][]; shared: Equation[] } {
  const first = paths[0]?.factors ?? [];
  const isShared = (back: number): boolean => paths.every(({ factors }) => isSame(factors.at(-back), first.at(-back)));
  let count = 0;
  while (count < first.length - 1 && isShared(count + 1)) count++;
  const terms = paths.map(({ factors }) => factors.slice(0, factors.length - count));
  return { terms, shared: first.slice(first.length - count) };
}

/** It depends on no value, so a running lab does not flip between this and the paths one by one. */
function widthOf({ words, display }: Screen, { derivative }: Chain, factors: Equation[]): number {
  const printer = new Printer(widthPen, words, display.digits);
  const number = widthPen.number("0".repeat(display.digits + 4));
  const widths = factors.map(({ left, right }) => Math.max(printer.name(left, true), printer.factor(right), number));
  return [printer.name(derivative, true), ...widths].reduce((sum, width) => sum + EM * width + PADDING + SIGN, 0);
}

/** Null if it would not fit, or if some paths are not listed. */
export function across(screen: Screen, chain: Chain, width: number): TemplateResult | null {
  const { terms, shared } = split(chain);
  const factors = [...terms.flat(), ...shared];
  if (chain.rest || widthOf(screen, chain, factors) > width) return null;
  const times = (factor: Equation, place: number, kind: string): TemplateResult =>
    html`${place ? signs("×", kind) : nothing}${factorColumn(screen, factor, true, kind)}`;
  const sum = terms.map(
    (term, place) => html`${place ? signs("+") : nothing}${term.map((factor, i) => times(factor, i, "in-term"))}`,
  );
  const bracket = (sign: string): unknown => (shared.length ? signs(sign, "bracket") : nothing);
  return html`<div class="across ${isTall(factors) ? "tall" : ""}">
    ${column("lead", screen.maths.name(chain.derivative, true))}${signs("=")}
    ${bracket("[")}${sum}${bracket("]")}${shared.map((factor) => times(factor, 1, ""))}
  </div>`;
}
