// The drawer for a table, and the form for a new case.
import type { ColumnType, Decimal, TableFile, Task } from "../../generated/core.js";
import { type Coded, rich } from "../kit.js";
import { reader } from "./reader.js";

export const table = {
  table: {
    invite:
      "Drop a file here, choose one, or paste cells below. CSV, text, ARFF and xlsx are read, up to 20 MB. It never leaves your browser.",
    noFile: "The table in use came without its file. To change how it is read, give the file again.",
    choose: "Choose a file",
    /** Of two files that are dropped together, the one with such a name is the test file. */
    testName: /test/i,
    chooseTest: "Add a test file",
    paste: "Paste a table",
    ofPage: "this page's table",
    files: { table: "The table", test: "The test file" } satisfies Record<TableFile, string>,
    reading: "Reading the file…",
    encoding: "encoding",
    remove: (file: string): string => `Remove ${file}`,
    sheet: "sheet",
    separator: "separator",
    header: "first row is names",
    headerRows: "header rows",
    namesRow: "names in line",
    asShown: "as the file shows",
    changeColumn: (fact: string, column: string): string => `${fact}. Change how ${column} is read`,
    type: "read as",
    types: { numbers: "numbers", categories: "categories" } satisfies Record<ColumnType, string>,
    decimal: "decimal mark",
    decimals: { point: "point (1.5)", comma: "comma (1,5)" } satisfies Record<Decimal, string>,
    matchCase: "letter case matters",
    missingMarks: "missing values",
    missingHint: "What stands for no value, with semicolons between, such as NA; -999",
    target: "target",
    task: "task",
    tasks: { classification: "classification", regression: "regression" } satisfies Record<Task, string>,
    recipe: "network",
    suited: "chosen to suit",
    recipeOf: (lesson: string): string => `the ${lesson} recipe`,
    preview: "What was understood",
    reader,
    leftOut: (reason: string): string => `left out: ${reason}`,
    missing: (count: string): string => `${count} missing`,
    lineHead: "line",
    line: (file: TableFile, line: number): string => `line ${line}${file === "test" ? " of the test file" : ""}`,
    because: (line: string, reason: string): string => `${line}: ${reason}`,
    leaveOutLine: (line: string): string => `Leave out ${line}`,
    leaveOutField: "leave out line",
    keep: "Keep",
    keepLine: (line: string): string => `Keep ${line}`,
    leftOutRows: "Rows left out",
    counts: (rows: string, test: string, leftOut: string): string =>
      `${rows} ${rows === "1" ? "row is" : "rows are"} used${test && `, ${test} of them from the test file`}.` +
      (leftOut && ` ${leftOut} ${leftOut === "1" ? "is" : "are"} left out.`),
    filling: "Missing inputs are filled with the mean of the training rows.",
    moreRows: (count: string): string => `${count} more ${count === "1" ? "row" : "rows"}`,
    moreColumns: (count: string): string => `${count} more ${count === "1" ? "column" : "columns"}`,
    guessAgain: "Clear my choices",
    use: "Use this table",
  },
  case: {
    /** Built-in data that has numbers in place of names. */
    coded: {
      "horse-colic": {
        note: "In this data, 0 stands for whatever was not recorded.",
        columns: {
          surgery: { 1: "yes", 2: "no" },
          "limb temperature": { 1: "normal", 2: "warm", 3: "cool", 4: "cold" },
          "limb pulse": { 1: "normal", 2: "increased", 3: "reduced", 4: "absent" },
          "gum colour": {
            1: "normal pink",
            2: "bright pink",
            3: "pale pink",
            4: "pale cyanotic",
            5: "bright red",
            6: "dark cyanotic",
          },
          pain: { 1: "none", 2: "depressed", 3: "mild at times", 4: "severe at times", 5: "severe throughout" },
          peristalsis: { 1: "overactive", 2: "normal", 3: "underactive", 4: "absent" },
          distension: { 1: "none", 2: "slight", 3: "moderate", 4: "severe" },
          "stomach gas": { 1: "none", 2: "slight", 3: "significant" },
          reflux: { 1: "none", 2: "over a litre", 3: "under a litre" },
          faeces: { 1: "normal", 2: "increased", 3: "decreased", 4: "absent" },
          abdomen: {
            1: "normal",
            2: "other",
            3: "firm faeces",
            4: "distended small intestine",
            5: "distended large intestine",
          },
          "fluid appearance": { 1: "clear", 2: "cloudy", 3: "bloodstained" },
          "capillary refill": { 1: "under 3 seconds", 2: "3 seconds or more" },
          age: { 1: "adult", 9: "young" },
        },
      },
    } as Partial<Record<string, Coded>>,

    title: "Try a case",
    note: (row: string): string => `Describe ${row} of your own, and see what the network predicts.`,
    missing: "missing",
    range: (least: string, greatest: string): string => `trained on ${least} to ${greatest}`,
    outside: (columns: string[]): string => `Outside what it was trained on: ${columns.join(", ")}.`,
    predicted: (target: string, value: unknown): unknown[] => rich`Predicted ${target} for this case: ${value}`,
    weights: (step: string): string =>
      step === "0" ? "with the starting weights" : `with the weights after update ${step}`,
    output: "output",
    filled: (count: number): string =>
      `${count === 1 ? "The missing value is" : `The ${count} missing values are`} filled with the mean of the training rows.`,
    openChain: "Show its chain",
    actual: "suppose the right answer is",
    forward: "This case, from the inputs to the error",
    prepared: (isTargetScaled: boolean): string =>
      isTargetScaled
        ? " · inputs as the network gets them; output and target in standard units"
        : " · inputs as the network gets them",
    chain: (name: unknown): unknown[] => rich`This case's chain for ${name}`,
  },
};
