// The chain rule along each path. Several paths are added once, in one line, and then each is worked out by itself.
import { html, nothing, type TemplateResult } from "lit";
import { DERIVATIVES } from "../../api/state.js";
import type { Chain, ChainPath, Equation, Formula, Term } from "../../generated/core.js";
import { fixed, given, whole } from "../../wording/numbers.js";
import type { Screen } from "../screen.js";
import { scroller } from "./parts.js";

/** Of paths with more factors than this, only the largest is written with its symbols. */
const LONG_PATH = 7;

export function paths(screen: Screen, chain: Chain): TemplateResult {
  const { maths, words } = screen;
  const [first] = chain.paths;
  if (first && chain.paths.length === 1 && !chain.rest) {
    return scroller(words.chain.label, inColumns(screen, first, maths.name(chain.derivative, true), true));
  }
  const worked = chain.paths.map((path, place) => {
    const name = html`<span class="path-name">${words.chain.path(place + 1)}</span>`;
    return place > 0 && path.factors.length > LONG_PATH
      ? inNumbers(screen, path, name)
      : inColumns(screen, path, name, false);
  });
  return html`${pathSum(screen, chain)}${scroller(words.chain.label, worked)}`;
}

const leaf = (term: Term): Formula => ({ op: "term", term });

export function pathSum(screen: Screen, { derivative, paths, rest }: Chain): TemplateResult {
  const { maths, words } = screen;
  const names = paths.map((_, place) => words.chain.path(place + 1));
  const values = paths.map(({ product }) => product);
  if (rest) {
    names.push(words.chain.otherPaths(whole(rest.count)));
    values.push(rest.total);
  }
  const terms = values.map((value) => leaf({ ...derivative, value, quantity: null }));
  const numbers = html`= ${maths.formula({ op: "sum", terms }, "numbers")} ≈ <b>${screen.number(derivative)}</b>`;
  return html`<p class="path-sum">${maths.name(derivative)} = ${names.join(" + ")}
    ${screen.phase >= DERIVATIVES ? numbers : nothing}</p>`;
}

/** A factor that is just a weight, an input or a constant is written as that was given. */
export function factorText({ display }: Screen, { left, right }: Equation): string {
  const isGiven =
    right.op === "constant" || right.op === "because" || (right.op === "term" && right.term.role === "given");
  return (isGiven ? given : fixed)(left.value, display.digits);
}

function product(screen: Screen, path: ChainPath): TemplateResult {
  const relation = screen.maths.seen.relation([path.product, ...path.factors.map(({ left }) => left.value)]);
  return html`${relation} <b class="number backward">${screen.phase >= DERIVATIVES ? screen.fixed(path.product) : "?"}</b>`;
}

function inNumbers(screen: Screen, path: ChainPath, name: TemplateResult): TemplateResult {
  const factors = path.factors.map(({ left }) => leaf(left));
  const numbers = screen.phase >= DERIVATIVES ? screen.maths.formula({ op: "times", factors }, "numbers") : "…";
  return html`<p class="small">${name} = ${numbers} ${product(screen, path)}</p>`;
}

function column(kind: string, top: unknown, middle?: unknown, bottom?: unknown): TemplateResult {
  return html`<span class="factor ${kind}"><span>${top}</span><span>${middle}</span><span>${bottom}</span></span>`;
}

function signs(sign: string, kind: string): TemplateResult {
  const again = html`<span aria-hidden="true">${sign}</span>`;
  return column(`sign ${kind}`, sign, again, again);
}

/** Each factor is a column: its symbol, its formula, its number. Columns wrap where they must. */
function inColumns(screen: Screen, path: ChainPath, lead: TemplateResult, shadesHub: boolean): TemplateResult {
  const { maths } = screen;
  const last = path.factors.length - 1;
  const factor = ({ left, right }: Equation, place: number): TemplateResult => {
    const kind = shadesHub && place < last ? "in-hub" : "";
    const text = screen.phase >= DERIVATIVES ? factorText(screen, { left, right }) : "?";
    const number = html`<span class="number">${text}</span>`;
    const needsBrackets = place > 0 && /^−|×/.test(text);
    const formula = maths.both((printer) => printer.factor(right));
    return html`<span class="link-of-chain">
      ${place ? signs("×", kind) : nothing}
      ${column(kind, maths.name(left, true), formula, needsBrackets ? html`(${number})` : number)}
      ${place === last ? html`<span class="result">${product(screen, path)}</span>` : nothing}
    </span>`;
  };
  const isTall = path.factors.some(({ left }) => left.by?.includes("^"));
  return html`<div class="path ${last > 3 ? "crowded" : ""} ${isTall ? "tall" : ""}">
    ${column("lead", lead)}${signs("=", "")}${path.factors.map(factor)}
  </div>`;
}
