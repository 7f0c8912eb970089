// Reads a pasted matrix: from a spreadsheet, NumPy, PyTorch, MATLAB or LaTeX, or as plain lines of numbers.
import { readNumber } from "../../generated/core.js";
import type { Format } from "../../wording/numbers.js";

/** Rows of equal length. Each number is kept as it was written. */
export type TextMatrix = string[][];

export type MatrixProblem =
  | { kind: "no-numbers" }
  | { kind: "not-a-number"; text: string; row: number; column: number }
  | { kind: "ragged"; row: number; length: number; first: number };

/** A transpose sign after the closing bracket. */
const TRANSPOSE = /(?<=[\])]|matrix\})\s*(?:'|\.T|ᵀ|\^\{?\s*(?:T|\\top|\\mathrm\{T\})\s*\}?)\s*;?$/;
/** What MATLAB prints above a matrix of very small or large numbers. */
const COMMON_FACTOR = /^1\.0+e([-+]\d+) \*\s*\n/;
const NUMBER_TYPE = /\b(?:np|numpy)\.(?:float|int)\d*\(([^()]*)\)/g;
const PRINTED_EXTRAS = /,\s*(?:dtype|device|requires_grad|grad_fn)\s*=\s*[^,)]+/g;

function withoutLatex(text: string): string {
  return text
    .replace(/\\begin\{array\}\s*\{[^}]*\}|\\begin\{\w+\*?\}/g, "[")
    .replace(/\\end\{\w+\*?\}/g, "]")
    .replace(/\s+/g, " ")
    .replace(/\s*\\\\(?:\[\w+\])?\s*/g, "\n")
    .replace(/\\(?:left|right)\s*[[\]().|]|\\hline|\\[,;!]/g, "")
    .replace(/\\[dt]?frac\{([^{}]*)\}\{([^{}]*)\}/g, "$1/$2")
    .replace(/\\times|\\cdot/g, "×")
    .replace(/\{([^{}]*)\}/g, "$1");
}

/** Only brackets, numbers and what separates them are left. */
function unwrapped(text: string): string {
  return (text.includes("\\") ? withoutLatex(text) : text)
    .replace(/ \.\.\. *\n/g, " ")
    .replace(/ *& */g, "\t")
    .replace(NUMBER_TYPE, "$1")
    .replace(PRINTED_EXTRAS, "")
    .replace(/^[\w.]*(?:array|tensor|matrix)\s*\(([\s\S]*)\)\s*;?$/i, "$1")
    .replace(/[({]/g, "[")
    .replace(/[)}]/g, "]")
    .replace(/ *× */g, "×")
    .replace(/(?<![\d.])([-−–+]) +(?=[\d.])/g, "$1");
}

function linesOf(text: string): string[] {
  const groups = [...text.matchAll(/\[([^[\]]*)\]/g)].map(([, inside = ""]) => inside);
  const outside = text.replace(/\[[^[\]]*\]/g, "");
  // Text outside the brackets is never passed over. Left whole, it is named as what cannot be read.
  const isBracketed = groups.length > 0 && !/[^\s,;[\]]/.test(outside);
  // NumPy wraps a long row, so between a row's own brackets a new line is only a space.
  if (isBracketed && groups.length > 1) return groups.map((group) => group.replace(/\s+/g, " "));
  const lines = (isBracketed ? (groups[0] as string) : text).split("\n").filter((line) => line.trim());
  const endsRows = isBracketed || lines.length === 1;
  const rows = endsRows ? lines.flatMap((line) => line.split(";")) : lines.map((line) => line.replace(/;\s*$/, ""));
  return rows.filter((row) => row.trim());
}

function cellsOf(line: string, isCommaDecimal: boolean): string[] {
  const bare = line.replace(/,\s*$/, "");
  // A spreadsheet's empty cell stays, so that it is not taken for a shorter row.
  if (bare.includes("\t")) return bare.split(/,?\t/).map((cell) => cell.trim());
  return bare.trim().split(isCommaDecimal ? /\s*;\s*|\s*,\s+|\s+/ : /\s*[;,]\s*|\s+/);
}

const isNumber = (cell: string): boolean => readNumber(cell) !== undefined;
const isLabel = (cell: string): boolean => /^\p{L}/u.test(cell) && !isNumber(cell) && !/^(nan|inf)/i.test(cell);

/** Less a heading over every column, a name before every row, and an indent. */
function withoutMargins(rows: TextMatrix): TextMatrix {
  const isMargin = (cells: string[]): boolean => cells.every((cell) => cell === "" || isLabel(cell));
  const body = rows.length > 1 && isMargin(rows[0] ?? []) ? rows.slice(1) : rows;
  const hasNames = body.every((row) => row.length > 1) && isMargin(body.map(([first = ""]) => first));
  return hasNames && body.length > 1 ? body.map((row) => row.slice(1)) : body;
}

function problemIn(rows: TextMatrix): MatrixProblem | null {
  const first = rows[0]?.length ?? 0;
  if (!rows.some((cells) => cells.some((cell) => /\d/.test(cell)))) return { kind: "no-numbers" };
  for (const [row, cells] of rows.entries()) {
    const column = cells.findIndex((cell) => !isNumber(cell));
    if (column >= 0) return { kind: "not-a-number", text: (cells[column] as string).slice(0, 40), row, column };
    if (cells.length !== first) return { kind: "ragged", row, length: cells.length, first };
  }
  return null;
}

export function transposed<T>(rows: T[][]): T[][] {
  return (rows[0] ?? []).map((_, column) => rows.map((row) => row[column] as T));
}

/** What a comma between two digits may be: a separator (false), or a decimal comma (true). */
function commaReadings(lines: string[], hasOwnSigns: boolean): boolean[] {
  const text = lines.join("\n");
  const hasDecimalPoint = !hasOwnSigns && text.includes(".");
  if (!/\d,\d/.test(text) || hasDecimalPoint || /\d,\d+,\d/.test(text)) return [false];
  const hasOtherSeparator = lines.some((line) => /[\s;]/.test(line.trim()));
  return hasOtherSeparator || /,0\d/.test(text) ? [true] : [false, true];
}

/** Every way to read the text. There are two if its commas may be either separators or decimal commas. */
export function readMatrix(pasted: string, format: Format): TextMatrix[] | MatrixProblem {
  const text = pasted
    .replace(/\r\n?/g, "\n")
    .replace(/[！-～]/g, (letter) => letter.normalize("NFKC"))
    .replace(/[^\S\n\t]/g, " ")
    .replace(/\$|(?<!\\)\\[[\]]/g, "")
    .replace(/^[^=\n\t]*=\s*(?=[\s\S])/, (label) => (/\[\s*[-\d.]+[\s,]/.test(label) ? label : ""))
    .replace(/^\s*\n|\s*\n\s*$|^ +| +$/g, "");
  const exponent = COMMON_FACTOR.exec(text)?.[1];
  const lines = linesOf(unwrapped(text.replace(COMMON_FACTOR, "").replace(TRANSPOSE, "")));
  const hasOwnSigns = format.hasOwnSigns(text);
  const plain = (cell: string): string => (hasOwnSigns ? format.toPlain(cell) : cell);
  const readings = commaReadings(lines, hasOwnSigns).map((isCommaDecimal) =>
    withoutMargins(lines.map((line) => cellsOf(line, isCommaDecimal).map(plain))),
  );
  const sound = readings.filter((rows) => !problemIn(rows));
  const problem = sound.length ? null : problemIn(readings[0] as TextMatrix);
  if (problem?.kind === "not-a-number" && hasOwnSigns) return { ...problem, text: format.fromPlain(problem.text) };
  if (problem) return problem;
  const scaled = (cell: string): string => (exponent ? `${cell}e${Number(exponent)}` : cell);
  return sound.map((rows) => (TRANSPOSE.test(text) ? transposed(rows) : rows).map((row) => row.map(scaled)));
}

/** Whether a paste is a single number, which goes into its box as if it were typed. */
export function isOneNumber(text: string): boolean {
  const bare = text.trim();
  const hasSeveral = /[\t\n;&]|[\d.],?\s+[-−+]?\.?\d|,.*,/.test(bare);
  return !hasSeveral && (isNumber(bare) || !/[,，[(\\]/.test(bare));
}
