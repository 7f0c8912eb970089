// The chosen parameter's chain in Present: back along each path, one factor at a time.
import { html, nothing, type TemplateResult } from "lit";
import { DERIVATIVES, HUBS } from "../../api/state.js";
import type { ChainPath, Chosen, Equation, NetworkTerms, Term } from "../../generated/core.js";
import { column, factorNumber, factorText, signs } from "../panels/factors.js";
import { pathSum } from "../panels/paths.js";
import type { Screen } from "../screen.js";
import { type Beat, unitOf } from "./beat.js";

/** Of a longer path, only this many factors about the present one are written. */
const MOST_FACTORS = 6;

/** It has its room from the start, so that the chain stands still. */
function withheld(content: unknown): TemplateResult {
  return html`<span class="withheld"><span class="waiting">${content}</span><span>?</span></span>`;
}

/** The factors after the present one have only their names. */
function chainUpTo(screen: Screen, lead: unknown, { factors, product }: ChainPath, present: number): TemplateResult {
  const { maths } = screen;
  const first = Math.max(0, Math.min(present - MOST_FACTORS + 2, factors.length - MOST_FACTORS));
  const written = factors.slice(first, first + MOST_FACTORS).map((factor, i) => {
    const place = first + i;
    const kind = place > present ? "ahead" : "";
    const number = factorNumber(factorText(screen, factor), factor, place > 0);
    const working = [maths.both((printer) => printer.factor(factor.right)), number];
    const [formula, value] = kind ? working.map(withheld) : working;
    return html`${place ? signs(i ? "×" : "⋯ ×", kind) : nothing}${column(place === present ? "current" : kind, maths.name(factor.left, true), formula, value)}`;
  });
  const relation = maths.seen.relation([product, ...factors.map(({ left }) => left.value)]);
  const result = html`${relation} <span class="number backward">${screen.fixed(product)}</span>`;
  return html`<div class="slide-chain">${column("", lead)}${signs("=")}${written}
    ${first + MOST_FACTORS < factors.length ? signs("× ⋯", "ahead") : nothing}
    ${column(present === factors.length - 1 ? "" : "waiting", "", "", result)}</div>`;
}

/** Where a factor arrives: at the output or a sum of some layer, or else at the parameter. */
function arrivalOf({ layers }: NetworkTerms, { left }: Equation): { layer: number; term: Term } | undefined {
  return layers
    .flatMap(({ z, a }, layer) => [...z, ...a].map((term) => ({ layer, term })))
    .find(({ term }) => term.symbol === left.by);
}

/** The line by which a path leaves each layer, from the parameter's own. */
function linesOf({ layers, targets }: NetworkTerms, { sums }: ChainPath, firstLayer: number): Term[] {
  return sums.flatMap((sum, i) => {
    const unit = unitOf(layers[firstLayer + i], sum);
    return (layers[firstLayer + i + 1]?.weights[sums[i + 1] ?? 0] ?? targets)[unit] ?? [];
  });
}

/** A single path passes through whole hubs, so it is walked in their phase. Several are walked once the hubs are known. */
export function chainBeats(screen: Screen, network: NetworkTerms, { parameter, before, chain }: Chosen): Beat[] {
  const { maths, words, settings, overview } = screen;
  const say = words.present;
  const isSingle = chain.paths.length === 1 && !chain.rest;
  const findsHubs = isSingle && !overview.isDownhill;
  const along = (path: ChainPath, number: number): Beat[] =>
    path.factors.map((factor, place): Beat => {
      const isLast = place === path.factors.length - 1;
      const lines = linesOf(network, path, parameter.layer);
      const { layer, term } = (!isLast && arrivalOf(network, factor)) || { layer: parameter.layer, term: before };
      const terms = network.layers[layer];
      const isSum = term.quantity?.kind === "z" || (!isLast && !terms?.z.length);
      const hub = isSum ? terms?.hubs[path.sums[layer - parameter.layer] ?? 0] : undefined;
      const step = (): unknown => {
        if (place === 0) return say.fromError(maths.name(term));
        if (isLast) return (parameter.input === null ? say.toBias : say.toWeight)(maths.name(before));
        return isSum
          ? say.throughActivation(words.activations[settings.layers[layer]?.activation ?? "linear"])
          : say.alongWeight;
      };
      const lead = (): unknown => (isSingle ? maths.name(chain.derivative, true) : words.chain.path(number + 1));
      return {
        phase: findsHubs && !isLast ? HUBS : DERIVATIVES,
        sentence: step,
        formula: () => chainUpTo(screen, lead(), path, place),
        reveals: [...(findsHubs && hub ? [hub] : []), ...(isSingle && isLast ? [chain.derivative] : [])],
        current: term,
        chosen: parameter,
        lit: [...lines.slice(layer - parameter.layer), ...(isLast ? [before] : [])],
      };
    });
  const beats = chain.paths.flatMap(along);
  const sum: Beat = {
    phase: DERIVATIVES,
    sentence: () => say.addPaths(maths.name(before)),
    formula: () => pathSum(screen.revealed(), chain),
    reveals: [chain.derivative],
    current: before,
    chosen: parameter,
    lit: beats.flatMap(({ lit }) => lit),
  };
  return isSingle ? beats : [...beats, sum];
}
