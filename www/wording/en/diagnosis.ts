// Why a run is not learning.
import type { Cause } from "../../generated/core.js";
import { listed } from "./locale.js";

export const diagnosis = {
  diagnosis: {
    causes: {
      "target-out-of-range": "A target lies outside the range of the output's activation, so no weights can reach it.",
      "step-function": "No gradient passes through a step unit.",
      "linear-layers": "The hidden layers are linear, so the network can do no more than a single layer.",
      "identical-units": "Hidden units are identical, so they get the same derivatives and never separate.",
      "dead-relus": "At least half of a layer's ReLUs are dead: their slope is 0 on every training row.",
      "unscaled-inputs":
        "The inputs are not scaled, and some are too large or too small for the network to learn well.",
      saturated: "Hidden units are saturated, so their slopes are almost 0.",
      "vanishing-gradients":
        "The gradient vanishes on its way back through the layers, so the first ones hardly learn.",
      "saturated-output": "The output is saturated on the wrong side, where squared error has almost no slope.",
      "penalty-too-strong": "The penalty is too strong: it keeps the weights too small to fit the data.",
      "rate-too-high": "The learning rate is too high: the steps overshoot.",
      "rate-too-low": "The learning rate is too low: the steps are too short to get far.",
      plateau: "The cost has almost stopped falling while it is still high: a plateau or a local minimum.",
      "too-few-units": "The cost has almost stopped falling, and a network with more units does better.",
      overfitting: "The network is overfitting: the training cost has fallen while the test cost has risen.",
    } satisfies Record<Cause, string>,
    partial: "Mending that helps, but much of the error remains.",
    remedy: (changes: string[]): string => `Start again with ${listed(changes)}`,
    changes: {
      rate: (rate: string): string => `a learning rate of ${rate}`,
      standardInputs: "standardised inputs",
      smallWeights: "small random weights",
      seed: (seed: string): string => `random seed ${seed}`,
      hiddenActivation: (from: string, to: string): string => `${to} in place of ${from} in the hidden layers`,
      outputActivation: (to: string): string => `a ${to} output`,
      loss: (loss: string): string => `${loss} as the loss`,
      penalty: (name: string, strength: string): string => `an ${name} penalty of ${strength}`,
      hiddenUnits: (units: number[]): string =>
        units.length === 1 ? `${units[0]} hidden units` : `hidden layers of ${listed(units.map(String))} units`,
      hiddenLayer: (units: number, activation: string): string => `a hidden layer of ${units} ${activation} units`,
    },
  },
};
