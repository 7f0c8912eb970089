// The panels about one update.
import type { Divergence } from "../../generated/core.js";
import { bySign, rich } from "../kit.js";

const COUNTS = "Zero One Two Three Four Five Six Seven Eight Nine Ten".split(" ");
const counted = (count: number, noun: string): string => `${COUNTS[count] ?? count} ${noun}${count === 1 ? "" : "s"}`;

const overflows: Record<Divergence, string> = { gradient: "a derivative", parameters: "a parameter", cost: "the cost" };

export const update = {
  diverged: (why: Divergence): string =>
    `Training has stopped, because the next update would make ${overflows[why]} overflow. The steps overshoot further and further, so lower the learning rate (or the penalty), then press Reset.`,
  announce: (step: string, cost: string): string => `Update ${step}. The cost is ${cost}.`,

  forRow: (row: string): string => `for ${row}`,
  phasesLabel: "Phases of the update",
  phases: ["Forward", "Error", "Hubs", "Derivatives", "Update"] as [string, string, string, string, string],
  nextPhase: "Next phase",
  phaseSentences: {
    start: "Press Step to make one update and watch it, or choose a phase to go at your own pace.",
    forward: "Each unit weighs its inputs and sums them, then passes its output on.",
    error: (error: string, isCost: boolean): string =>
      `The output is compared with the target: the error is ${error}. ${isCost ? "With one row, that is the cost." : "It is one part of the cost."}`,
    hubs: (isDownhill: boolean): string =>
      `Going backward, each hub (δ in most books) says how fast the error ${isDownhill ? "falls" : "changes"} with one unit's sum.`,
    derivatives: (isDownhill: boolean): string =>
      `Each parameter's derivative is ${isDownhill ? "minus " : ""}its unit's hub times its own input.`,
    update: (before: string, after: string, sign: number, isBatch: boolean): string =>
      `The parameters step against their derivatives. ${isBatch ? "This batch's" : "The"} cost ${bySign(sign, `falls from ${before} to`, "is still", `rises from ${before} to`)} ${after}.`,
  },
  diagram: {
    title: "Network",
    note: "click a weight to see its chain",
    forward: "computed forward",
    backward: "passed backward",
    new: "new value",
    key: "dashed: negative · double-click to edit",
    mapKey:
      "A grid has a row for each input and a column for each unit. Squares are positive, diamonds negative, and a stronger colour is a larger weight.",
    dead: "dead unit",
    shared: "common",
    continued: "continued from above",
    chooseUnit: "click a unit to see its weights",
    summary: (sizes: string): string =>
      `A network with layers of ${sizes}. Any weight can be chosen by number in the chain.`,
  },
  hubsNote: (isDownhill: boolean): string =>
    isDownhill ? "in this notation, each is minus the usual δ" : "called δ in most books",
  hubs: (count: number): string => counted(count, "hub"),
  hubsOnPath: "Hubs on the largest path",
  derivatives: (count: number): string => counted(count, "derivative"),
  derivativesOfUnit: "This unit's largest derivatives",
  derivativesNote: (isDownhill: boolean): string => `each is ${isDownhill ? "minus " : ""}one hub times one input`,
  columns: {
    parameter: "parameter",
    product: "hub × input",
    derivative: "derivative",
    thisRow: "this row",
    batch: "batch",
    withPenalty: "with penalty",
    batchWithPenalty: "batch + penalty",
    before: "before",
    after: "after",
  },
  chain: {
    label: "The chain",
    title: (name: unknown): unknown[] => rich`The chain for ${name}`,
    note: "follow the orange path back from the error",
    sumNote: (paths: string): string => `a sum over ${paths} paths, one term for each`,
    path: (number: number): string => `path ${number}`,
    otherPaths: (count: string): string => (count === "1" ? "a smaller path" : `${count} smaller paths`),
    hub: (hub: unknown, uses: number): unknown[] =>
      rich`hub ${hub}${uses === 1 ? "" : `, computed once and used ${uses} times`}`,
    sharedBias: "Every unit of the layer adds this bias, so its derivative is a sum over their hubs.",
    meaning: (name: unknown, sign: number): unknown[] =>
      bySign(
        sign,
        rich`The derivative is negative, so raising ${name} a little lowers the cost.`,
        rich`The derivative is 0, so it gives ${name} no direction to move in.`,
        rich`The derivative is positive, so lowering ${name} a little lowers the cost.`,
      ),
    downhill: ". This notation gives the hub the opposite sign to the chain's.",
    frozen: "Biases are not trained here, so this one keeps its value.",
    forward: "The forward formulas",
    forwardNote: "from the inputs to the error",
    backward: "The backward formulas",
    backwardNote: "each hub comes from the hubs after it",
    update: "The update",
    updateNote: "each matrix steps against its gradient",
    matrixNote: "each row of data is a column",
    matrixBackNote: "∘ multiplies element by element, and φ′ holds the slopes",
    hint: (row: string): string => `Click a weight and ${row} to see the chain of derivatives behind an update.`,
    open: "Show a chain",
  },
  picker: { layer: "layer", unit: "unit", input: "input", from: "weight from", bias: "(bias)" },
  average: {
    mean: (update: string, rows: string): string =>
      `Update ${update} uses the mean of this derivative over its batch of ${rows}:`,
    sum: (update: string, rows: string): string =>
      `Update ${update} uses the sum of this derivative over its batch of ${rows}:`,
    penalty: "The penalty adds its own derivative:",
    notMade: "The next update has not been made.",
    outside: (row: string): string => `This update does not train on ${row}.`,
    bars: "One bar for each row's derivative. Click one to see its chain.",
  },
  figures: {
    title: "The first update",
    note: "the published figure, then ours",
    waiting: "press Step to see the published figures beside ours",
    after: (name: unknown): unknown[] => rich`new ${name}`,
    turned: "Where this notation gives a number the other sign, the published figure has been turned too.",
    agrees: "agrees",
    differs: "differs",
  },
  slope: {
    title: (name: unknown): unknown[] => rich`The cost along ${name}`,
    move: "Move the parameter",
    key: "dashed: the tangent, whose slope is the derivative · green: the update's step",
    changes: (move: string, predicted: string, actual: string): string =>
      `Moving it by ${move}, the tangent predicts a change of ${predicted} in the cost. The true change is ${actual}.`,
    check: "Check every derivative by measuring it",
    backprop: "backprop",
    measured: "measured",
    agreements: { agrees: "✓", kink: "kink", differs: "differs" },
    passes: (used: string, all: string): string =>
      `Backpropagation took one forward and one backward pass. Central differences took ${used} forward passes${used === all ? "" : ` for this sample, and would take ${all} for every parameter`}.`,
  },
};
