// The homework form.
import type { Bias, Loss } from "../../generated/core.js";
import { rich } from "../kit.js";
import { format } from "./locale.js";

const count = (number: number, one: string): string => `${format.whole(number)} ${one}${number === 1 ? "" : "s"}`;
const size = (rows: number, columns: number): string => `${count(rows, "row")} of ${format.whole(columns)}`;

export const form = {
  open: "Your exercise",
  close: "Close the form",
  intro: "Copy your exercise in. Tab goes to the next box, and a matrix pasted into a grid fills it.",
  parts: { network: "Network", training: "Training", data: "Data" },
  shape: "shape",
  rate: "learning rate",
  biasKinds: { own: "own biases", shared: "shared bias", none: "no biases" } satisfies Record<Bias, string>,
  losses: {
    squared: "½ Σ (output − target)²",
    "sum-squared": "Σ (output − target)², no ½",
    "mean-squared": "mean of (output − target)²",
    "cross-entropy": "cross-entropy",
  } satisfies Record<Loss, string>,
  notations: { threshold: "thresholds γ and θ" },
  plainThresholds: "scalar, thresholds θ",
  rowCount: "number of rows",
  batch: "update after",
  batchOf: (rows: string): string => (rows === "all" ? "all rows" : rows === "1" ? "each row" : `${rows} rows`),
  keptData: (rows: string): string => `The lab keeps its own ${rows} rows.`,
  ownRows: "Type rows instead",
  rows: "inputs and targets",
  inputs: "inputs",
  targets: "targets",
  weightsOf: (layer: string): string => `${layer} weights`,
  biasesOf: (layer: string): string => `${layer} biases`,
  biases: "biases",
  thresholds: "thresholds (subtracted)",
  inRow: (name: unknown, row: string): unknown[] => rich`${name}, row ${row}`,
  moreRows: (rows: string): string => `Show more rows (${rows} left)`,
  tooLarge: (parameters: string): string =>
    `With ${parameters} parameters, this network is too large to type in. Any weight that it lacks is drawn at random.`,
  solve: "Show the working",
  practise: "Check my answers",
  clear: "Clear the numbers",
  untyped: "The lab's own number. You have not typed it.",
  untypedCount: (cells: number): string =>
    cells === 1
      ? "The number in a dashed box is the lab's own: you have not typed it."
      : `The ${format.whole(cells)} numbers in dashed boxes are the lab's own: you have not typed them.`,
  atStart: "These are the weights that the run began with. A change starts it again.",
  atUpdate: (update: string): string =>
    `These are the weights before update ${update}. A change starts a new run from them.`,
  blanks: (cells: number): string => `${count(cells, "number")} still to type.`,
  blankField: (name: string): string => `The ${name} is still to type.`,
  zeros: "Fill the blanks with 0",
  at: (name: unknown, problem: string): unknown[] => rich`${name}: ${problem}`,
  badShape:
    "Write the shape like 3-2-2: the number of inputs, then the units in each layer, up to the outputs. There may be up to 16 layers of 1 to 1,024 units.",
  shapeOfData: (inputs: number, outputs: number): string =>
    `The lab's own rows need ${count(inputs, "input")} and ${count(outputs, "output")}. For another shape, choose "Type rows instead".`,
  badRows: (most: string): string => `The number of rows must be a whole number from 1 to ${most}.`,
  pasted: {
    "as-it-is": "The numbers were pasted.",
    transposed: "The numbers were pasted with rows and columns exchanged, which is the only way that they fit.",
    square: "Each pasted row went into one unit. If your sheet has a column for each unit:",
    "with-biases": "The last pasted column was taken as the biases.",
    "row-by-row": "The pasted list filled the grid row by row.",
    "by-name":
      "Each number went to the box with its symbol. Check that your sheet orders the indices as the form does.",
  },
  unknownSymbol: (name: string): string =>
    `"${name}" is not the symbol of one box. Check the shape and the notation above.`,
  repeatedSymbol: (name: string): string => `"${name}" is given twice. Paste one row of data at a time.`,
  badValue: (name: string, text: string): string =>
    `${name} is given as "${text}", which cannot be read as one number.`,
  transpose: "Transpose it",
  notPasted: (reason: string): string => `Nothing was pasted. ${reason}`,
  noNumbers: "The text has no numbers in it.",
  notANumber: (text: string, row: number, column: number): string =>
    `Row ${row}, column ${column} ${text ? `is "${text}", which cannot be read as one number` : "is empty"}.`,
  ragged: (row: number, length: number, first: number): string =>
    `Row ${format.whole(row)} has ${count(length, "number")}, but row 1 has ${format.whole(first)}.`,
  twoReadings:
    "Its commas could be decimal commas, or could separate the numbers. Write points, or spaces after the commas.",
  wrongSize: (got: [number, number], wanted: [number, number]): string =>
    `It has ${size(...got)}, but this grid has ${size(...wanted)}. Check the shape above.`,
  wrongWidth: (got: [number, number], inputs: number, targets: number): string =>
    `It has ${size(...got)}, but a row here has ${count(inputs, "input")} and ${count(targets, "target")}. Check the shape above.`,
  tooManyRows: (most: string): string => `The form holds up to ${most} rows of this width.`,
  unfinished: "Your exercise is not in the lab yet.",
  finish: "Finish it",
  discard: "Discard the changes",
  refusedSetting: (text: string, name: string): string =>
    `Training waits: "${text}" was refused for ${name}, in Settings.`,
  mend: "Correct it",
};
