// One slide of the walk through an update.
import type { LayerTerms, Parameter, Term } from "../../generated/core.js";

export interface Beat {
  /** 0 before the first. */
  phase: number;
  /** These two are only made for the beat on screen. */
  sentence(): unknown;
  formula(): unknown;
  /** The numbers that are known from here on. */
  reveals: Term[];
  /** The number in the diagram that it is about. */
  current?: Term;
  chosen?: Parameter;
  /** Weights, and targets for the lines to the error. */
  lit: Term[];
}

/** A maxout unit has several sums, and any other has one. */
export function unitOf(layer: LayerTerms | undefined, sum: number): number {
  return layer ? Math.floor((sum * layer.a.length) / layer.hubs.length) : 0;
}
