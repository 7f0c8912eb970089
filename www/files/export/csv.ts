// The weights, the cost history and the predictions, for a spreadsheet.
import type { Export } from "../../generated/core.js";

type Cell = string | number;

/** Text that a spreadsheet would run as a formula gets an apostrophe first. */
function written(cell: Cell): string {
  if (typeof cell === "number") return Number.isNaN(cell) ? "" : String(cell);
  const isFormula = /^\s*[=+\-@＝＋－＠]/.test(cell) && !/^[+-]?[\d.]+$/.test(cell);
  return `"${isFormula ? "'" : ""}${cell.replace(/"/g, '""')}"`;
}

/** The byte-order mark tells Excel that it is UTF-8. */
function csv(rows: Cell[][]): string {
  return `\ufeff${rows.map((row) => `${row.map(written).join(",")}\r\n`).join("")}`;
}

export function weightsCsv({ parameters }: Export, inputs: string[]): string {
  const rows = parameters.flatMap(({ weights, biases }, l) =>
    weights.flatMap((row, unit): Cell[][] => [
      ...row.map((weight, i) => [l + 1, unit + 1, l ? `unit ${i + 1}` : (inputs[i] ?? ""), weight]),
      [l + 1, unit + 1, "(bias)", biases[unit] ?? 0],
    ]),
  );
  return csv([["layer", "unit", "from", "value"], ...rows]);
}

export function costsCsv({ costs }: Export): string {
  return csv([["updates made", "cost of the next batch"], ...costs]);
}

export function predictionsCsv({ columns, parts }: Export, target: string, classNames: string[]): string {
  const numbered = (name: string, row: number[] = []): string[] =>
    row.map((_, k) => (row.length > 1 ? `${name} ${k + 1}` : name));
  const [targets, outputs] = [parts[0]?.targets[0], parts[0]?.outputs[0]];
  const header = [
    "row",
    "part",
    ...columns.map(([name]) => name),
    ...(classNames.length ? [target, "called"] : numbered(target, targets)),
    ...numbered("output", outputs),
  ];
  const rows = parts.flatMap((part, isTest) =>
    part.rows.map((row, r): Cell[] => [
      part.numbers[r] ?? 0,
      isTest ? "test" : "training",
      ...row.map((value, c) => columns[c]?.[1][value] ?? value),
      ...(part.classes[r]?.map((label) => classNames[label] ?? "") ?? part.targets[r] ?? []),
      ...(part.outputs[r] ?? []),
    ]),
  );
  return csv([header, ...rows.sort((a, b) => Number(a[0]) - Number(b[0]))]);
}
