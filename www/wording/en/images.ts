// The panels for data whose rows are images.
import { rich } from "../kit.js";
import { format } from "./locale.js";

export const images = {
  padTitle: "Draw, and the network reads it",
  untrained: "It has not learned anything yet.",
  train: "Train it",
  trained: (updates: string): string => `With the weights after update ${updates}.`,
  drawHere: "Draw here",
  padLabel:
    "Drawing pad. The arrow keys move the pen, and Home, End, Page Up and Page Down move it diagonally. Space lowers or lifts it. Delete clears the pad.",
  keys: "Arrows move the pen. Space lowers or lifts it.",
  clear: "Clear",
  nextImage: "Next image",
  readDrawing: "Read my drawing",
  fromData: (number: string, actual: string): string => `Image ${number} of the data, labelled ${actual}`,
  fromDrawing: (width: number, height: number): string => `Your drawing, as ${width}\u00a0×\u00a0${height} inputs`,
  readAs: "read as",
  outputs: "The network's outputs",
  influenceTitle: "Which pixels mattered",
  influenceNote: "the backward pass, carried on to the inputs",
  influenceLabel: (name: string): string => `How the ink in each pixel counts for or against ${name}`,
  influence: (name: string): string =>
    `More ink in an orange pixel would speak for ${name}, and in a crossed grey one against it. The line goes around the ink that is there.`,
  strongest: (name: string, row: number, column: number, slope: unknown): unknown[] =>
    rich`With ${name} as the target, the error depends most on the ink in row ${row}, column ${column}: ∂E/∂ink = ${slope}.`,
  askAnother: "Choose another output to see what would speak for that one.",
  weightsTitle: "The weights as pictures",
  weightsNote: (isOutput: boolean): string => `one for each ${isOutput ? "output" : "hidden unit"}`,
  weightsLabel: (units: number): string => `The weights into ${format.whole(units)} units, each set out like the image`,
  positive: "ink here raises the unit's sum",
  negative: "lowers it",
  misreadTitle: "The mistakes",
  misreadNote: "actual → predicted",
  score: (right: string, all: string, share: string, isTest: boolean): string =>
    `${right} of ${all} ${isTest ? "test" : "training"} images right (${share})`,
  misread(wrong: number, listed: number): string {
    if (wrong === 0) return "None is misread.";
    return listed < wrong ? `These are the first ${listed} of ${format.whole(wrong)}.` : "Choose one to have it read.";
  },
  misreading: (number: string, actual: string, predicted: string): string =>
    `Image ${number}: ${actual} → ${predicted}`,
};
