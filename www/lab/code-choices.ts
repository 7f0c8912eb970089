// The choices behind a starter script, and the run that they give.

import { input } from "../api/errors.js";
import { sizesOf } from "../api/sizes.js";
import type { Config } from "../api/types.js";
import { type Activation, codeExercise, type Loss, type Overview } from "../generated/core.js";

export interface CodeChoices {
  shape: number[];
  activation: Activation;
  output: Activation;
  loss: Loss;
  l2: number;
  seed: number;
}

export function choicesOf(overview: Overview): CodeChoices {
  const { layers, loss, l2, seed } = overview.settings;
  return {
    shape: sizesOf(overview),
    activation: layers.at(-2)?.activation ?? "tanh",
    output: layers.at(-1)?.activation ?? "sigmoid",
    loss,
    l2,
    seed,
  };
}

/** The same choices always give the same arrays. */
export function exerciseConfig(choices: CodeChoices): Config {
  return codeExercise(input("exercise", choices));
}
