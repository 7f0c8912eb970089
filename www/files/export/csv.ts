// The weights, the cost history and the predictions, for a spreadsheet.
import type { Export, LayerParameters } from "../../generated/core.js";
import { partsOf } from "./python.js";

type Cell = string | number;

/** Text that a spreadsheet would run as a formula gets an apostrophe first. */
function written(cell: Cell): string {
  if (typeof cell === "number") return Number.isNaN(cell) ? "" : String(cell);
  const isFormula = /^\s*[=+\-@＝＋－＠]/.test(cell) && !/^[+-]?[\d.]+$/.test(cell);
  return `"${isFormula ? "'" : ""}${cell.replace(/"/g, '""')}"`;
}

/** The byte-order mark tells Excel that it is UTF-8. */
export function csv(rows: Cell[][]): string {
  return `\ufeff${rows.map((row) => `${row.map(written).join(",")}\r\n`).join("")}`;
}

export function weightsCsv({ parameters, inputs }: Export): string {
  const ofLayer = ({ weights, biases }: LayerParameters, l: number): Cell[][] => {
    const hasOwnBiases = biases.length === weights.length;
    const bias = (unit: Cell, value: number): Cell[] => [l + 1, unit, "(bias)", value];
    const ofUnits = weights.flatMap((row, unit): Cell[][] => [
      ...row.map((weight, i) => [l + 1, unit + 1, l ? `unit ${i + 1}` : (inputs[i] ?? ""), weight]),
      ...(hasOwnBiases ? [bias(unit + 1, biases[unit] ?? 0)] : []),
    ]);
    return hasOwnBiases ? ofUnits : [...ofUnits, ...biases.map((shared) => bias("all", shared))];
  };
  return csv([["layer", "unit", "from", "value"], ...parameters.flatMap(ofLayer)]);
}

export function costsCsv({ costs }: Export): string {
  return csv([["updates made", "cost of the next batch"], ...costs.map(({ step, cost }) => [step, cost])]);
}

export function predictionsCsv(run: Export): string {
  const { columns, target, train } = run;
  const classes = target.categories;
  const numbered = (name: string, row: number[] = []): string[] =>
    row.map((_, k) => (row.length > 1 ? `${name} ${k + 1}` : name));
  const header = [
    "row",
    "part",
    ...columns.map(({ name }) => name),
    ...(classes.length ? [target.name, "called"] : numbered(target.name, train.targets[0])),
    ...numbered("output", train.outputs[0]),
  ];
  const rows = partsOf(run).flatMap(({ part, name }) =>
    part.rows.map((row, place): Cell[] => {
      const prediction = part.classes[place];
      const labels = prediction && [prediction.actual, prediction.predicted].map((label) => classes[label] ?? "");
      const cells = row.map((value, column) => columns[column]?.categories[value] ?? value);
      return [
        part.numbers[place] ?? 0,
        name,
        ...cells,
        ...(labels ?? part.targets[place] ?? []),
        ...(part.outputs[place] ?? []),
      ];
    }),
  );
  return csv([header, ...rows.sort((a, b) => Number(a[0]) - Number(b[0]))]);
}
