// Fits a pasted matrix to the grid that it was pasted in.
import { readNumber } from "../../generated/core.js";
import type { Format } from "../../wording/numbers.js";
import type { Cell } from "./entries.js";
import { rowField, type Texts } from "./fields.js";
import type { Form, LayerCells } from "./form.js";
import { type MatrixProblem, readMatrix, type TextMatrix, transposed } from "./matrix-text.js";
import { cellNamed, type NamedProblem, placed, readNamed } from "./named-text.js";

/** The grid that was pasted in, and the row and column of the cell. */
export type PasteTarget = { row: number; column: number } & (
  | { grid: "weights" | "biases"; layer: number }
  | { grid: "inputs" | "targets" }
);

/** Rows, then columns. */
export type Size = [number, number];

export interface Fit {
  kind: "fit";
  texts: Texts;
  how: "as-it-is" | "transposed" | "square" | "with-biases" | "row-by-row" | "by-name";
  /** For a square matrix, which fits either way. */
  otherWay?: Texts;
}

export type PasteProblem =
  | MatrixProblem
  | NamedProblem
  | { kind: "two-readings" }
  | { kind: "wrong-size"; got: Size; wanted: Size }
  | { kind: "wrong-width"; got: Size; inputs: number; targets: number }
  | { kind: "too-many-rows"; most: number };

const sizeOf = (rows: unknown[][]): Size => [rows.length, rows[0]?.length ?? 0];

/** The texts for `cells`, if the matrix has their size. */
function onto(cells: Cell[][], matrix: TextMatrix): Texts | undefined {
  if (String(sizeOf(cells)) !== String(sizeOf(matrix))) return undefined;
  const texts = matrix.flat();
  return Object.fromEntries(cells.flat().map(({ field }, place) => [field, texts[place] as string]));
}

function firstFit(tries: [Fit["how"], Texts | undefined][]): Fit | undefined {
  const [how, texts] = tries.find(([, texts]) => texts) ?? [];
  return how && texts && { kind: "fit", how, texts };
}

function fitWeights({ weights, biases }: LayerCells, at: PasteTarget, matrix: TextMatrix): Fit | PasteProblem {
  const straight = onto(weights, matrix);
  const turned = onto(weights, transposed(matrix));
  if (straight && turned && matrix.length > 1) return { kind: "fit", how: "square", texts: straight, otherWay: turned };
  const withBiases = weights.map((row, sum) => [...row, ...biases.slice(sum, sum + 1)]);
  const list = sizeOf(matrix).includes(1) ? [matrix.flat()] : [];
  const fit = firstFit([
    ["as-it-is", straight],
    ["transposed", turned],
    ["as-it-is", onto([weights[at.row] ?? []], matrix)],
    ["as-it-is", onto(transposed([transposed(weights)[at.column] ?? []]), matrix)],
    ["with-biases", biases.length === weights.length ? onto(withBiases, matrix) : undefined],
    ["row-by-row", onto([weights.flat()], list)],
  ]);
  return fit ?? { kind: "wrong-size", got: sizeOf(matrix), wanted: sizeOf(weights) };
}

function fitBiases({ biases }: LayerCells, matrix: TextMatrix): Fit | PasteProblem {
  const fit = firstFit([["as-it-is", onto([biases], matrix) ?? onto([biases], transposed(matrix))]]);
  return fit ?? { kind: "wrong-size", got: sizeOf(matrix), wanted: [biases.length, 1] };
}

/** Rows go in from the one that was pasted in, and more are added if they are needed. */
function fitRows(form: Form, at: PasteTarget, matrix: TextMatrix): Fit | PasteProblem {
  const { inputCount, outputCount, mostRows } = form;
  const widths = at.grid === "inputs" ? [inputCount, inputCount + outputCount] : [outputCount];
  const rows = [matrix, transposed(matrix)].find((rows) => widths.includes(sizeOf(rows)[1]));
  if (!rows) return { kind: "wrong-width", got: sizeOf(matrix), inputs: inputCount, targets: outputCount };
  const count = at.row + rows.length;
  if (count > mostRows) return { kind: "too-many-rows", most: mostRows };
  const inputs = at.grid === "inputs" ? inputCount : 0;
  const field = (row: number, column: number): string =>
    column < inputs ? rowField("input", at.row + row, column) : rowField("target", at.row + row, column - inputs);
  const texts = Object.fromEntries(
    rows.flatMap((cells, row) => cells.map((text, column) => [field(row, column), text])),
  );
  if (count > (form.rows?.length ?? 0)) texts.rows = String(count);
  return { kind: "fit", how: rows === matrix ? "as-it-is" : "transposed", texts };
}

function fitOf(form: Form, at: PasteTarget, matrix: TextMatrix): Fit | PasteProblem {
  if (!("layer" in at)) return fitRows(form, at, matrix);
  const layer = form.parameters[at.layer] as LayerCells;
  return at.grid === "weights" ? fitWeights(layer, at, matrix) : fitBiases(layer, matrix);
}

/** Null unless the text names its cells. Inputs and targets are those of the row that was pasted in, or of the first. */
export function pastedByName(form: Form, at: PasteTarget, text: string, format: Format): Fit | PasteProblem | null {
  const named = readNamed(text, format);
  const [first] = named;
  if (!first) return null;
  const row = form.rows?.["layer" in at ? 0 : at.row];
  const parameters = form.parameters.flatMap(({ weights, biases }) => [...weights.flat(), ...biases]);
  const cells = [form.rate, ...(row?.inputs ?? []), ...(row?.targets ?? []), ...parameters];
  // One name may be that of a whole matrix, which may have a `dtype=` inside it.
  const isMatrix =
    named.length === 1
      ? !cellNamed(cells, first.name) || readNumber(first.plain) === undefined
      : first.text.includes("[");
  if (isMatrix) return null;
  const outcome = placed(cells, named);
  return outcome.kind === "placed" ? { kind: "fit", how: "by-name", texts: outcome.texts } : outcome;
}

export function pasted(form: Form, at: PasteTarget, text: string, format: Format): Fit | PasteProblem {
  const byName = pastedByName(form, at, text, format);
  if (byName) return byName;
  const readings = readMatrix(text, format);
  if (!Array.isArray(readings)) return readings;
  const outcomes = readings.map((matrix) => fitOf(form, at, matrix));
  const fits = outcomes.filter((outcome) => outcome.kind === "fit");
  // A reading that fills a whole grid is taken over one that fills a part of it, or has to be turned.
  const cellCount = ({ texts }: Fit): number => Object.keys(texts).length;
  const isPlain = (fit: Fit): boolean => fit.how === "as-it-is" || fit.how === "square";
  const [first, second] = fits.some(isPlain) ? fits.filter(isPlain) : fits;
  if (!first) return outcomes[0] as PasteProblem;
  return !second || ("layer" in at && cellCount(first) > cellCount(second)) ? first : { kind: "two-readings" };
}
