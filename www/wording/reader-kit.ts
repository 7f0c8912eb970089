// What the words for tables are written with.
import type {
  ColumnReason,
  Doubt,
  Holds,
  RowReason,
  Separator,
  TableAnswer,
  TableChoice,
  TableError,
  TableQuestion,
} from "../generated/core.js";

export type TableFileProblem =
  { code: "wrong-encoding"; file: string; encoding: string } | { code: "bad-workbook"; file: string };

type Problem = TableError | TableFileProblem;

/** A text for each kind of a tagged union. */
export type ByKind<Union extends { kind: string }, More extends unknown[] = []> = {
  [Kind in Union["kind"]]: (value: Union & { kind: Kind }, ...more: More) => string;
};

export interface TableWords {
  /** For a caller of `Trainer`: a question goes on to name its choices and their options. */
  errors: { [Code in Problem["code"]]: (problem: Problem & { code: Code }) => string };
  /** For the page, which has a button for each choice. */
  question: (question: TableQuestion) => string;
  answer: (answer: TableAnswer) => string;
  rowReasons: Record<RowReason, string>;
  columnReasons: Record<ColumnReason, string>;
  holds: (holds: Holds) => string;
  separators: Record<Separator, string>;
}

export type Doubts = ByKind<Doubt, [question: TableQuestion]>;

export function byKind<Union extends { kind: string }, More extends unknown[]>(
  texts: ByKind<Union, More>,
  value: Union,
  ...more: More
): string {
  return (texts[value.kind as Union["kind"]] as (value: Union, ...more: More) => string)(value, ...more);
}

const LONGEST_LIST = 12;

/** A choice as it is written inside `data`, such as `columns: { "price": { decimal: "comma" } }`. */
export function optionText({ option, value }: TableChoice): string {
  const isLong = Array.isArray(value) && value.length > LONGEST_LIST;
  const written = isLong ? `${JSON.stringify(value.slice(0, LONGEST_LIST)).slice(0, -1)},…]` : JSON.stringify(value);
  const keys = option.map((key, depth) => (depth === 1 && option[0] === "columns" ? JSON.stringify(key) : key));
  return `${keys.join(": { ")}: ${written}${" }".repeat(keys.length - 1)}`;
}
