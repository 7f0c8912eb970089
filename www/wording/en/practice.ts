// Practice.
import type { Mistake } from "../../generated/core.js";

export const practice = {
  practice: {
    start: "Practise",
    stop: "Stop practising",
    clear: "Clear these answers",
    title: (update: string): string => `Work out update ${update}`,
    note: "Type each number and press Enter, or type ? for a hint.",
    ownExercise: (isInToolbar: boolean): string =>
      ` To work an exercise of your own, enter it under Your exercise${isInToolbar ? "" : ", in Settings"}.`,
    right: "Right.",
    carried: "Rightly worked from your earlier number, which was wrong. Correct that line first.",
    "too-few-digits": "Too few digits to tell. Give more digits, here or in the numbers that you worked it from.",
    unknown: "Not right, and none of the usual mistakes gives this number.",
    unreadable: "That cannot be read as one number.",
    wrong: (causes: string[]): string => `Not right. This is what you get if you ${causes.join(", or if you ")}.`,
    mistakes: {
      sign: "use the other sign, for the whole line or for one of its terms",
      "updated-weight": "send the error back through a weight that is already updated",
      "missing-slope": "leave out the activation's slope",
      "slope-of-output": "apply the activation again, taking the slope at the unit's output and not at its sum",
      "missing-input": "stop at the hub, without multiplying by the input",
      "wrong-input": "multiply the hub by another of the layer's inputs",
      "one-path": "follow one path where there is a sum over several",
      "missing-half": "leave the ½ out of the error",
      "other-loss": "divide the squared error by another number",
      "missing-local": "pass on what came back without multiplying by the local derivative",
      "own-factor": "multiply by the node's own value, where the local derivative is another node's",
      "only-local": "give the local derivative alone, without what came back",
      "summed-rows": "sum the rows where their mean is wanted, or the reverse",
      "new-value": "give the new value, or its change, in place of the derivative",
    } satisfies Record<Mistake, string>,
    culprit: "The factor at fault is lit.",
    compare: "Compare it with the formula:",
    ifConvention: "Some books do so. If yours does:",
    or: " or ",
    ofUpdateBefore: (before: string, update: string): string =>
      `This is right for update ${before}, but these blanks are for update ${update}.`,
    goBack: (update: string): string => `Go back to update ${update} with your answers`,
    switchLoss: (loss: string): string => `Switch to ${loss}`,
    switchReduction: { mean: "Switch to averaging the rows", sum: "Switch to summing the rows" },
    batch: { mean: "For the batch, the mean over its rows", sum: "For the batch, the sum over its rows" },
    hints: ["Show the formula", "Put the numbers in", "Show the answer"],
    done: (right: number, lines: number): string => `${right} of ${lines} right`,
    finished: "Every line is right. Press Step for the next update.",
  },
};
