// The reader's errors, questions and reasons, in English.
import type { Holds, TableAnswer, TableChoice, TableFile, TableQuestion } from "../../generated/core.js";
import { type ByKind, byKind, type Doubts, optionText, type TableWords } from "../reader-kit.js";
import { format } from "./locale.js";

const FILES: Record<TableFile, string> = { table: "The table", test: "The test file" };

const at = (file: TableFile, line: number): string => `${FILES[file]}, line ${line}`;

const doubts: Doubts = {
  "decimal-mark": (_, { got, column }) =>
    `in "${got}" (column "${column}"), does the mark set off decimals or thousands?`,
  percent: (_, { got, column }) => `"${column}" has numbers with and without a % sign. What is "${got}" among them?`,
  "word-among-numbers": (_, { got, column }) => `"${got}" is not written like the numbers in "${column}". What is it?`,
  "letter-case": ({ other }, { got, column }) =>
    `"${got}" and "${other}" in "${column}" differ only in letter case. Are they the same?`,
  "missing-or-category": (_, { got, column }) => `is "${got}" in "${column}" a missing value, or a category?`,
  "summary-row": (_, { got, column }) =>
    `this row${got && ` ("${got}" in "${column}")`} may be a total, a mean or the like of other rows. Is it data?`,
  "header-row": (_, { got, column }) =>
    `this row is unlike the others ("${got}" in ${column}). Is it data, or the names of the columns?`,
  "sparse-target": (_, { column }) => `"${column}" comes last, but is mostly empty. Which column is to be predicted?`,
};

const answers: ByKind<TableAnswer> = {
  number: ({ number }) => `It is ${format.short(number)}`,
  missing: () => "It is a missing value",
  category: () => "It is a category",
  "same-category": () => "They are one category",
  "different-categories": () => "They are different categories",
  data: () => "It is data",
  names: () => "It has the names",
  "leave-out-rows": ({ count }) => (count === 1 ? "Leave the row out" : `Leave out these ${format.whole(count)} rows`),
  "leave-out-column": () => "Leave the column out",
  target: ({ column }) => `Predict "${column}"`,
};

const holds: ByKind<Holds> = {
  numbers: ({ range, decimal, unit }) =>
    (range ? `${format.short(range.least)} to ${format.short(range.greatest)}` : "numbers") +
    (unit ? ` ${unit}` : "") +
    (decimal === "comma" ? ", with decimal commas" : ""),
  categories: ({ count }) => (count === 1 ? "1 category" : `${format.whole(count)} categories`),
  dates: () => "dates",
  times: () => "times",
  nothing: () => "empty",
};

const columnReasons: TableWords["columnReasons"] = {
  chosen: "by choice",
  "row-number": "row numbers",
  id: "ids",
  date: "dates",
  time: "times",
  "free-text": "free text",
  "too-many-categories": "too many categories to learn from",
  constant: "the same in every row",
  notes: "notes beside the table",
  empty: "empty",
};

const question = (asked: TableQuestion): string =>
  `${at(asked.file, asked.line)}: ${byKind(doubts, asked.doubt, asked)}`;
const answer = (given: TableAnswer): string => byKind(answers, given);
const ways = (choices: TableChoice[]): string =>
  choices.map((choice) => `${answer(choice.answer)}: set ${optionText(choice)}.`).join(" ");

export const reader: TableWords = {
  errors: {
    "table-question": (asked) => `${question(asked)} ${ways(asked.choices)}`,
    "no-table": ({ file }) =>
      `${FILES[file]} has no table in it: no rows of two or more values, with commas, semicolons, tabs or spaces between them.`,
    "open-quote": ({ file, line }) => `${at(file, line)}: a quotation mark is opened and not closed in this row.`,
    ragged: ({ file, line, wanted, got, choices }) =>
      `${at(file, line)}: this row has ${got} values, and the others have ${wanted}. Write ? for a missing value, and put quotes round a value that holds the separator. ${ways(choices)}`,
    "bad-cell": ({ file, line, column, got }) =>
      `${at(file, line)}: "${got}" is not one of the values that "${column}" is declared to hold. Mend it, write ? if it is missing, or leave the column out.`,
    uncalculated: ({ file, line, column, choices }) =>
      `${at(file, line)}: "${column}" has formulas that were saved without their values. Open the workbook in a spreadsheet program, recalculate it and save it again. ${ways(choices)}`,
    "sparse-arff": () => "This ARFF file is sparse, with rows in { }. Save it with every value written out.",
    "unlike-files": () => "The test file must have the same columns as the table, in the same order.",
    "no-such-column": ({ key, got, known }) =>
      `"${key}": there is no column "${got}". The columns are: ${known.join(", ")}.`,
    "no-such-sheet": ({ file, got, known }) =>
      `${FILES[file]} has no "sheet" ${got}. The sheets are: ${known.join(", ")}.`,
    "no-such-row": ({ file, line }) => `${at(file, line)}: there is no row here for "namesRow" to take the names from.`,
    "no-inputs": ({ target, leftOut }) => {
      const columns = leftOut.slice(0, 20).map(({ column, reason }) => `"${column}" (${columnReasons[reason]})`);
      return `There is nothing to learn "${target}" from, as every other column is left out: ${columns.join(", ")}. Add a column, or "include" one of these.`;
    },
    "no-targets": ({ column }) => `There is nothing to learn from: no training row has a value in "${column}".`,
    "text-target": ({ column }) =>
      `"${column}" holds words, so it cannot be a regression target. Choose classification, or another target.`,
    "unfit-classes": ({ column, most }) =>
      `"${column}" cannot be the classes: it needs from 2 to ${most} different values, which repeat. Choose another target, or regression.`,
    "wrong-encoding": ({ file, encoding }) =>
      `${file} is not ${encoding.toUpperCase()} text. Choose its encoding: Chinese Excel saves GB18030, and Western Excel Windows-1252.`,
    "bad-workbook": ({ file }) =>
      `${file} cannot be read as an xlsx workbook. Save it again as xlsx or CSV, with no password.`,
  },
  question,
  answer,
  rowReasons: {
    title: "a title",
    header: "part of the header",
    "repeated-header": "the header again",
    comment: "a comment",
    note: "a note",
    summary: "a total, a mean or the like",
    ragged: "the wrong number of values",
    "no-target": "no target",
    chosen: "by choice",
  },
  columnReasons,
  holds: (held) => byKind(holds, held),
  separators: {
    tab: "tab",
    semicolon: "semicolon",
    comma: "comma",
    bar: "bar",
    "wide-comma": "full-width comma",
    space: "spaces",
  },
};
