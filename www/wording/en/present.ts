// Present, for a projector.
import { rich } from "../kit.js";

export const present = {
  enter: "Present",
  title: "Presentation",
  next: "Next",
  previous: "Previous",
  leave: "Leave the presentation",
  play: "Play (Space)",
  pause: "Pause (Space)",
  cost: (cost: string): string => `The cost is ${cost}.`,
  right: (right: string, all: string, rows: string, isTest: boolean): string =>
    ` The network gets ${right} of ${all} ${isTest ? "test" : "training"} ${rows} right.`,

  start: "The inputs, the weights and the target are given. Everything else follows from them.",
  sum: (name: unknown, hasBias: boolean): unknown[] =>
    rich`Multiply each input by its weight and add them up${hasBias ? ", with the bias" : ""}: that is ${name}.`,
  activate: (activation: string, name: unknown): unknown[] =>
    rich`The activation (${activation}) turns the sum into the unit's output, ${name}.`,
  error: (outputs: number): string =>
    outputs > 1
      ? "The error says how far the outputs are from their targets."
      : "The error says how far the output is from the target.",
  fromError: (name: unknown): unknown[] => rich`Start at the error: how fast does it change with ${name}?`,
  throughActivation: (activation: string): string =>
    `Back through the activation (${activation}): multiply by its derivative.`,
  alongWeight: "Back along a line: multiply by its weight.",
  toWeight: (name: unknown): unknown[] => rich`The last factor for ${name} is the input that it multiplies.`,
  toBias: (name: unknown): unknown[] =>
    rich`The last factor for ${name} is a constant, since a bias multiplies no input.`,
  addPaths: (name: unknown): unknown[] =>
    rich`${name} reaches the error by several paths, so their products are added.`,
  outputHub: (name: unknown): unknown[] => rich`The hub ${name} of an output unit comes straight from the error.`,
  hiddenHub: (name: unknown): unknown[] =>
    rich`The hub ${name} reuses the hubs of the next layer, passed back along the weights.`,
  derivative: (name: unknown, isDownhill: boolean): unknown[] =>
    rich`The derivative for ${name} is ${isDownhill ? "minus " : ""}its unit's hub times its own input.`,
  biasDerivative: (name: unknown): unknown[] => rich`The derivative for ${name} comes from its unit's hub alone.`,
  gradient: (name: unknown, isBatch: boolean, hasPenalty: boolean): unknown[] =>
    rich`The update of ${name} uses ${isBatch ? "the derivatives of all the rows in the batch" : "the derivative of the error"}${hasPenalty ? ", and that of the penalty" : ""}. So does every other.`,
  memory: (name: unknown, parameter: unknown): unknown[] =>
    rich`The optimizer first works out ${name} for ${parameter}.`,
  update: (name: unknown, isPlain: boolean): unknown[] =>
    isPlain
      ? rich`${name} moves against its derivative, by the learning rate times that derivative.`
      : rich`${name} moves by the optimizer's step.`,
};
