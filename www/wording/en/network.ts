// The names of the parts of a network and its data, and how formulas are read.
import type { Activation, Loss, Notation, Optimizer, Scale } from "../../generated/core.js";

const noun = (one: string, many: string) => ({
  one: (number: string): string => `${one} ${number}`.trim(),
  many: (count: string): string => `${count} ${count === "1" ? one : many}`,
  any: `a ${one}`,
  each: `each ${one}`,
  plural: many,
});

export const network = {
  names: {} as Record<string, string>,
  nouns: {
    row: noun("row", "rows"),
    point: noun("point", "points"),
    iris: noun("flower", "flowers"),
    "horse-colic": noun("horse", "horses"),
  },
  layer: (place: number, isOutput: boolean): string => (isOutput ? "output" : `hidden ${place + 1}`),
  activations: {
    linear: "linear",
    step: "step",
    sigmoid: "sigmoid",
    "bipolar-sigmoid": "bipolar sigmoid",
    tanh: "tanh",
    relu: "ReLU",
    "leaky-relu": "leaky ReLU",
    silu: "SiLU",
    maxout: "maxout",
    softmax: "softmax",
  } satisfies Record<Activation, string>,
  advice: {
    linear: "The slope is always 1, but linear layers in a row are still only one linear map.",
    step: "The slope is 0 on both sides, so no gradient passes and the weights before it never learn.",
    sigmoid: "The slope is at most ¼, and near 0 at both ends. Keep it for an output that is a probability.",
    "bipolar-sigmoid": "The sigmoid stretched to run from −1 to 1. It is centred on 0, with a slope of at most ½.",
    tanh: "Centred on 0, with a slope of up to 1. A good choice for a small, shallow network.",
    relu: "The slope is 1 for every positive z, so gradients do not fade. It is the usual first choice, but a unit whose z stays negative is dead.",
    "leaky-relu": "ReLU with a slope of 0.01 on the left, so a unit can recover. Try it when ReLU units die.",
    silu: "z times its sigmoid: a smooth ReLU, which dips a little below 0 and has no corner.",
    maxout: "The larger of two sums. One of them always gets the gradient, at the price of twice the weights.",
    softmax: "Turns the output sums into probabilities that add up to 1.",
  } satisfies Record<Activation, string>,
  losses: { squared: "squared error", "cross-entropy": "cross-entropy" } satisfies Record<Loss, string>,
  optimizers: { sgd: "gradient descent", momentum: "momentum", adam: "Adam" } satisfies Record<Optimizer, string>,
  scales: { none: "as they are", standard: "standardised", range: "from 0 to 1" } satisfies Record<Scale, string>,
  notations: { scalar: "scalar", matrix: "matrix", threshold: "threshold", own: "the source's" } satisfies Record<
    Notation,
    string
  >,
  more: (count: string): string => `(${count} more)`,
  because: "as ",
  functions: { sigmoid: "σ", "sum-of-each-row": "row sums", "sum-of-each-column": "column sums" },
  speech: {
    signs: {
      "+": "plus",
      "−": "minus",
      "-": "minus",
      "×": "times",
      "∘": "element-wise times",
      "/": "over",
      "=": "equals",
      "≈": "is about",
      "←": "becomes",
    },
    brackets: (inner: string): string => `open bracket ${inner} close bracket`,
    partial: (of: string, by: string): string => `partial ${of} by partial ${by}`,
    power: (base: string, exponent: string): string => `${base} to the power ${exponent},`,
    root: (inner: string): string => `the square root of ${inner},`,
    matrix: (rows: string): string => `matrix ${rows} end of matrix`,
  },
};
