// One slide of the walk through an update.
import type { Parameter, Term } from "../../generated/core.js";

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
