// The chain rule along each path. Several paths are added across the page where they fit. Otherwise their sum is one
// line, and each is worked out by itself under it.
import { html, nothing, type TemplateResult } from "lit";
import { DERIVATIVES } from "../../api/state.js";
import type { Chain, ChainPath, Equation, Formula, Term } from "../../generated/core.js";
import { mark } from "../controls/marks.js";
import type { Screen } from "../screen.js";
import { across } from "./across.js";
import { column, factorColumn, isTall, signs } from "./factors.js";
import { scroller } from "./parts.js";

/** Of paths with more factors than this, only the largest is written with its symbols. */
const LONG_PATH = 7;
/** In less room than this, in pixels, even a short path is set closely. */
const NARROW = 480;

export function paths(screen: Screen, chain: Chain, width = NARROW): TemplateResult {
  const { maths, words } = screen;
  const [first] = chain.paths;
  if (first && chain.paths.length === 1 && !chain.rest) {
    return scroller(words.chain.label, inColumns(screen, first, maths.name(chain.derivative, true), true, width));
  }
  const written = across(screen, chain, width);
  if (written) return html`${scroller(words.chain.label, written)}${pathSum(screen, chain)}`;
  const worked = chain.paths.map((path, place) => {
    const name = html`<span class="path-name">${words.chain.path(place + 1)}</span>`;
    return place > 0 && path.factors.length > LONG_PATH
      ? inNumbers(screen, path, name)
      : inColumns(screen, path, name, false, width);
  });
  return html`${pathSum(screen, chain)}${scroller(words.chain.label, worked)}`;
}

const leaf = (term: Term): Formula => ({ op: "term", term });

export function pathSum(screen: Screen, { derivative, paths, rest }: Chain): TemplateResult {
  const { maths, words, format } = screen;
  const names = paths.map((_, place) => words.chain.path(place + 1));
  const values = paths.map(({ product }) => product);
  if (rest) {
    names.push(words.chain.otherPaths(format.whole(rest.count)));
    values.push(rest.total);
  }
  const terms = values.map((value) => leaf({ ...derivative, value, quantity: null }));
  const numbers = html`= ${maths.formula({ op: "sum", terms }, "numbers")} ≈ <b ${mark(derivative.quantity)}>${screen.number(derivative)}</b>`;
  return html`<p class="path-sum">${maths.name(derivative)} = ${names.join(" + ")}
    ${screen.phase >= DERIVATIVES ? numbers : nothing}</p>`;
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

/** Columns wrap where they must. */
function inColumns(
  screen: Screen,
  path: ChainPath,
  lead: TemplateResult,
  isOnly: boolean,
  width: number,
): TemplateResult {
  const last = path.factors.length - 1;
  const link = (factor: Equation, place: number): TemplateResult => {
    const kind = isOnly && place < last ? "in-hub" : "";
    return html`<span class="link-of-chain">${place ? signs("×", kind) : nothing}${factorColumn(screen, factor, place > 0, kind)}</span>`;
  };
  const isCrowded = last > 3 || width < NARROW;
  return html`<div class="path ${isCrowded ? "crowded" : ""} ${isTall(path.factors) ? "tall" : ""}">
    ${column("lead", lead)}${signs("=")}${path.factors.map(link)}
    <span class="result">${product(screen, path)}</span>
  </div>`;
}
