// Why a run is not learning.
import type { Cause } from "../../generated/core.js";

export const diagnosis = {
  diagnosis: {
    causes: {
      "rate-too-high": ["The rate is too high: the steps overshoot, and the cost rises.", "Lower the rate"],
      "rate-too-low": ["The rate is too low: the steps are too short to get far.", "Raise the rate"],
      saturated: ["Hidden units are saturated, so their slopes are almost 0.", "Start from small weights"],
      "saturated-output": [
        "The output is saturated on the wrong side, where squared error has almost no slope.",
        "Use cross-entropy",
      ],
      "dead-relus": [
        "Most of a layer's ReLUs are dead: their slope is 0 on every row.",
        "Use leaky ReLU and short steps",
      ],
      "identical-units": [
        "Hidden units are identical, so they get the same derivatives and never separate.",
        "Start from random weights",
      ],
      "step-function": ["No gradient passes through a step unit.", "Use a smooth activation"],
      "fading-gradients": [
        "Sigmoid layers shrink the gradient on its way back, so the first ones hardly learn.",
        "Use tanh",
      ],
      "unscaled-inputs": [
        "Some inputs are large and unscaled, so they swamp the units they feed.",
        "Standardise them, and start from small weights",
      ],
      plateau: [
        "The cost has stopped falling while it is still high: a plateau or a local minimum.",
        "Try another start",
      ],
      overfitting: ["It is overfitting: the training cost falls while the test cost rises.", "Add an L2 penalty"],
    } satisfies Record<Cause, [string, string]>,
  },
};
