/// <reference lib="dom" />
// The package's public types. The build joins them to the generated ones as dist/backprop-lab.d.mts.
import type {
  AnswersRequest,
  Bug,
  DatasetSummary,
  DisplayRequest,
  Evaluation,
  GraphRequest,
  LayerParameters,
  Mark,
  Mistake,
  RunRequest,
  Update,
} from "../generated/core.js";

/** `lesson` gives every key a value; other keys override it. Without a lesson, only `data` is required. */
export type Config = RunRequest & DisplayRequest & AnswersRequest & GraphRequest;

/** A formula's value, and its derivative by each name in `values`. Bad input throws an `Error` that names its place. */
export type Differentiate = <Name extends string>(
  formula: string,
  values?: Record<Name, number>,
) => { value: number; gradients: Record<Name, number> };

export interface Status {
  step: number;
  /** Null, or why training stopped at its last finite state. */
  diverged: string | null;
}

/** Indices count from 0. Text keeps the precision that was typed. */
export interface Answer {
  layer: number;
  unit: number;
  input: number | "bias";
  derivative: number | string;
}

export interface Check {
  /** True only for a right answer. */
  correct: boolean;
  verdict: Mark;
  /** Null unless the answer is wrong and its mistake can be told. The message names every one that gives it. */
  mistake: Mistake | null;
  message: string;
}

export interface GradientsCheck {
  /** True only if every array is there and right. */
  correct: boolean;
  /** Every known bug that gives exactly these numbers. It is empty if they are right, or if none does. */
  bugs: Bug[];
  message: string;
}

/** Bad input throws an `Error` that names it, and leaves the trainer as it was. */
export interface Trainer {
  /** Makes one update, and returns its record. */
  step(): Update;
  /** Makes `updates` updates. */
  run(updates: number): void;
  /** Goes to the state after `step` updates, backward or forward. */
  seek(step: number): void;
  /** Returns to update 0, and forgets the run. It keeps what was edited there, and the present settings. */
  reset(): void;
  status(): Status;
  parameters(): LayerParameters[];
  /** The configuration in force, with every default filled in. */
  config(): Config;
  /** An edit at this step. It becomes part of the timeline and discards the steps after it. */
  configure(changes: Config): void;
  /** An edit at this step, like `configure`. */
  setParameters(parameters: LayerParameters[]): void;
  /** The outputs for rows in the data's own units. In a table, a category is its name, and null is missing. */
  predict(rows: readonly ArrayLike<number | string | null>[]): number[][];
  evaluate(): Evaluation;
  dataset(): DatasetSummary;
  /** Marks a derivative of the coming update, and names the mistake that gives a wrong one. */
  checkAnswer(answer: Answer): Check;
  /** Marks the gradients of the coming update, as a program printed them. Text with no readable gradients throws. */
  checkGradients(text: string): GradientsCheck;
  /** The whole state, as versioned JSON text. */
  save(): string;
  /** Releases its memory. */
  free(): void;
}

export interface TrainerClass {
  new (config: Config): Trainer;
  /** Opens what `save()` wrote. */
  load(text: string): Trainer;
}

export interface BackpropLabElement extends HTMLElement {
  /** Resolves once the lab is running, and rejects if it cannot. Reading it starts a lab that is not yet seen. */
  readonly ready: Promise<void>;
  /** Available once `ready` has resolved. The lab redraws when it is used. */
  readonly trainer: Trainer;
  step(): void;
  back(): void;
  play(): void;
  pause(): void;
  reset(): void;
  undo(): void;
  redo(): void;
  save(): string;
  load(text: string): void;
}

declare global {
  interface HTMLElementTagNameMap {
    "backprop-lab": BackpropLabElement;
  }
  interface HTMLElementEventMap {
    /** The lab is running. */
    "backprop-ready": CustomEvent<Status>;
    /** The step changed, or the run was edited. */
    "backprop-change": CustomEvent<Status>;
    "backprop-error": CustomEvent<{ message: string }>;
  }
}
