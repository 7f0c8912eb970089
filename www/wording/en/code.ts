// Checking a student's own code.
import type { ArrayLayout, ArrayMark, Bug, Loss, Unreadable } from "../../generated/core.js";
import type { DifferenceWords, ErrorWords } from "../kit.js";
import { format, listed } from "./locale.js";

const unreadable: Record<Unreadable, string> = {
  abridged: "has ... in place of some of its numbers. Print it whole, after np.set_printoptions(threshold=100_000)",
  "cut-off": "is cut off, or has something other than numbers inside its brackets",
  ragged: "has rows of different lengths",
  twice: "is there twice, with different numbers. Paste the output of one run",
  "layer-zero": "is not a label here: the first layer is 1",
  parameters: "holds the weights themselves. Run the script, and paste the gradients that it prints",
  "no-such-array": "is not an array of this network",
};

export const codeErrors: Pick<ErrorWords, "no-gradients" | "unreadable-array"> = {
  "no-gradients": () => "No gradients were found. Print each array after its label: dW1, db1, dW2 and so on.",
  "unreadable-array": ({ label, problem }) => `${label} ${unreadable[problem]}.`,
};

const PARTS = ["half", "a third", "a quarter", "a fifth", "a sixth", "a seventh", "an eighth", "a ninth", "a tenth"];
const shape = (sizes: number[]): string =>
  sizes.length === 1 ? `${format.whole(sizes[0] ?? 0)} numbers` : `the shape (${sizes.join(", ")})`;
const verb = (labels: string[]): string => (labels.length > 1 ? "are" : "is");

const differences: DifferenceWords = {
  shape: (label, { got, wanted }) =>
    `${label} has ${shape(got)}, where it should have ${shape(wanted)}`.replace(/\b1 numbers/g, "one number"),
  "not-finite": (label) => `${label} holds a value that is not a finite number`,
  zeros: (label) => `${label} is all zeros, and should not be`,
  factor(label, { factor }) {
    const part = PARTS.find((_, place) => factor === 1 / (place + 2));
    if (factor === -1) return `${label} has the wrong sign`;
    return `${label} is ${part ? `${part} of` : `${format.short(factor, 4)} times`} the true value`;
  },
  penalty: (label, { factor }) =>
    `${label} is right but for its L2 term, which is ${factor === 0 ? "missing" : `${format.short(factor, 4)} times what it should be`}`,
  entries(label, { wrong, all, place, got, wanted }) {
    const numbers = `${format.short(got, 6)} for ${format.short(wanted, 6)}`;
    if (all === 1) return `${label} is wrong (${numbers})`;
    const count = wrong === all ? "every entry" : `${format.whole(wrong)} of its ${format.whole(all)} entries`;
    return `${label} is wrong in ${count} (${numbers} at [${place.join(", ")}])`;
  },
};

const bugs: Partial<Record<Bug, string>> = {
  sign: "you have a sign the wrong way round, such as Y − A for A − Y",
  "updated-weight": "you sent the error back through weights that were already updated",
  "missing-slope": "you left out the activation's slope",
  "slope-of-output": "you took the slope at A and not at Z, which applies the activation twice",
  "missing-half": "you differentiated the squared error without its ½",
  "summed-rows": "you summed the rows where their mean is wanted, or the reverse",
  "averaged-twice": "you divided by m twice",
  "bias-sum": "you added dZ up over the wrong axis for db",
  transposed: "you have a matrix the wrong way round: W where its transpose belongs, or dW transposed",
  "missing-weight": "you left W out on the way back",
  "gradient-for-weight": "you sent the error back through dW in place of W",
  "slope-times-z": "you multiplied by Z as well, reading φ′(Z) as a product",
  "activation-for-slope": "you used the activation itself in place of its slope",
  penalty: "you left the L2 term out of dW",
};

export const code = {
  code: {
    starterTitle: "1 Write the backward pass",
    starterNote: "Download this script, fill it in and run it. Any language will do, if it uses these numbers.",
    starter: "The starter script",
    shape: "shape",
    hidden: "hidden layers",
    output: "output",
    layout: "layout",
    layouts: { ng: "one example per column (Ng)", cs231n: "one example per row (CS231n)" } satisfies Record<
      ArrayLayout,
      string
    >,
    pasteTitle: "2 Paste what it printed",
    pasteNote: "It is checked here, and never leaves this page.",
    forUpdate: (update: string): string => `It is checked against update ${update}.`,
    printed: "What your program printed",
    marks: { right: "right", wrong: "wrong", missing: "missing", "too-few-digits": "too few digits" } satisfies Record<
      ArrayMark,
      string
    >,
    correct: "Every gradient is right.",
    right: (labels: string[]): string => `${listed(labels)} ${verb(labels)} right.`,
    missing: (labels: string[]): string => `${listed(labels)} ${verb(labels)} missing.`,
    tooFewDigits: (labels: string[]): string =>
      `${listed(labels)} ${verb(labels)} too small to show at this precision, so print more digits.`,
    differences,
    bugs,
    forms: {
      reluMask: "you left out the ReLU's slope, or masked with A ≥ 0, which is true everywhere",
      penalisedBiases: "you gave the L2 term to the biases too",
      biasDivisor: "you did not divide db by m exactly once",
    },
    because: (difference: string, causes: string[]): string => `${difference}: ${causes.join("; or else ")}.`,
    alone: (difference: string): string => `${difference}.`,
    unknown: "No single known bug gives these numbers. ",
    nothingRight:
      "Check your forward pass, and that your script is the starter for the choices that are now on the page.",
    coarse: "With so few digits a small bug could still hide, so print more to be sure.",
    key: "φ′ is the activation's derivative, taken at Z; ∘ multiplies entry by entry; λ₂ is the script's L2.",
    notSearched: "This update is too large to search for the bug. Try a smaller network or batch.",
    rightLines: (count: number, layout: string): string => `The right ${count > 1 ? "lines" : "line"}, with ${layout}:`,
    otherLayout: (layout: string): string =>
      `They are right when read with ${layout}, which is not the starter's layout. If your W are laid out as in the starter, every dW is transposed, and would train them wrongly.`,
    cleared: "The arrays are new, so what you pasted was cleared.",
    script: {
      title: "Backpropagation by hand, for backprop-lab to check.",
      task: "Write the two functions, run this file, and paste what it prints into the page.",
      layouts: {
        ng: "Each row of data is a column. W is (units, inputs), and b is (units, 1).",
        cs231n: "Each row of data is a row. W is (inputs, units), and b is (1, units).",
      } satisfies Record<ArrayLayout, string>,
      choices: (choices: string): string => `The page must have the same choices: ${choices}.`,
      rows: "rows of data",
      rate: "the learning rate, if you go on to update the parameters",
      forward: "Return a cache of every Z and A, for backward() to use.",
      layer: (layer: number, activation: string): string => `Layer ${layer}: ${activation}`,
      backward: "Return the gradients of the cost.",
      cost: {
        mean: "The cost is the mean of the loss over the m rows. With A as the last layer's output,",
        sum: "The cost is the sum of the loss over the m rows. With A as the last layer's output,",
      },
      losses: {
        squared: "one row's loss is 1/2 * sum((A - Y)**2).",
        "sum-squared": "one row's loss is sum((A - Y)**2).",
        "mean-squared": "one row's loss is the mean of (A - Y)**2 over the outputs.",
        "cross-entropy": "one row's loss is -sum(Y * log(A) + (1 - Y) * log(1 - A)).",
        softmax: "one row's loss is -sum(Y * log(A)).",
      } satisfies Record<Loss | "softmax", string>,
      penalties: {
        l1: "Add L1 * sum(abs(W)) to the cost for each W, once, and not divided by m.",
        l2: "Add L2 / 2 * sum(W**2) to the cost for each W, once, and not divided by m.",
      },
      keys: (keys: string): string => `Use a dict with the keys ${keys}.`,
      write: (name: string): string => `Write ${name}().`,
    },
  },
};
