// The names of the homework form's fields. A saved state holds them, so they never change.
import { definitionOf } from "../../api/catalogue.js";
import { type FormNumbers, type LayerSpec, limitOf } from "../../generated/core.js";

/** Text for some of the fields, by their names. */
export type Texts = Record<string, string>;

/** It is no field. Its entry says that a run has begun from weights that were typed in the form. */
export const TYPED_START = "typed start";

/** Hidden layers count from the front, so the output keeps its fields when one of them comes or goes. */
export function layerName(place: number, count: number): string {
  return place === count - 1 ? "output" : `hidden-${place}`;
}

/** The first piece of a maxout unit has the fields that a plain unit has. */
function sumName(layers: LayerSpec[], place: number, sum: number): string {
  const { pieces } = definitionOf((layers[place] as LayerSpec).activation);
  return `${layerName(place, layers.length)} ${Math.floor(sum / pieces)} ${sum % pieces}`;
}

export function weightField(layers: LayerSpec[], place: number, sum: number, input: number): string {
  return `weight ${sumName(layers, place, sum)} ${input}`;
}

/** A shared bias has the first unit's field. */
export function biasField(layers: LayerSpec[], place: number, sum: number): string {
  return `bias ${sumName(layers, place, sum)}`;
}

export function rowField(side: "input" | "target", row: number, column: number): string {
  return `${side} ${row} ${column}`;
}

export const isParameterField = (field: string): boolean => /^(weight|bias) /.test(field);
export const isCellField = (field: string): boolean => /^(weight|bias|input|target) /.test(field);

/** A run's numbers, by their fields. */
export function numbersByField(numbers: FormNumbers, layers: LayerSpec[], isStart: boolean): Map<string, number> {
  const found = new Map<string, number>();
  const addAll = (matrix: number[][], field: (row: number, column: number) => string): void => {
    for (const [row, values] of matrix.entries()) {
      for (const [column, value] of values.entries()) found.set(field(row, column), value);
    }
  };
  addAll(numbers.inputs, (row, column) => rowField("input", row, column));
  addAll(numbers.targets, (row, column) => rowField("target", row, column));
  for (const [place, { weights, biases }] of ((isStart && numbers.start) || numbers.shown).entries()) {
    addAll(weights, (sum, input) => weightField(layers, place, sum, input));
    addAll([biases], (_, sum) => biasField(layers, place, sum));
  }
  return found;
}

/** The widths in `3-2-2`, with any usual sign or a space between them. */
export function readShape(text: string): number[] | undefined {
  const parts = text
    .normalize("NFKC")
    .trim()
    .split(/\s*(?:->|[-−–—→x×*,、:\s])\s*/);
  const widths = parts.map((part) => (/^\d+$/.test(part) ? Number(part) : 0));
  const hasLayers = widths.length >= 2 && widths.length <= limitOf("layers") + 1;
  return hasLayers && widths.every((width) => width >= 1 && width <= limitOf("units")) ? widths : undefined;
}

export function readCount(text: string): number | undefined {
  const digits = text.normalize("NFKC").trim();
  return /^\d+$/.test(digits) && Number(digits) >= 1 ? Number(digits) : undefined;
}
