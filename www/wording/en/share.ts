// Share, and the drawer for a table.

import type { Task } from "../../generated/core.js";
import { tablesEn } from "../tables/en.js";

export const share = {
  share: {
    link: "Link to this moment",
    iframe: "In an iframe",
    element: "In your own page",
    copy: "Copy",
    copyByHand: "This page may not use the clipboard. The text is selected, so press Ctrl+C or ⌘C.",
    holdsData:
      "Links, snippets, pages, state files and scripts hold your data: the columns that are in use, and no others.",
    local: "This link works only on this computer. To share the lab, send it as one HTML file.",
    long: (length: string): string =>
      `This link has ${length} characters, which is too long for some mail and chat programs. A file is safer.`,
    forNotes: "For the snippets",
    thisLab: "This lab",
    thisUpdate: "This update",
    images: "Images",
    page: "One HTML file",
    state: "State file",
    open: "Open a state file",
    picture: "Chart",
    pictures: {
      diagram: "Diagram",
      cost: "Cost",
      outputs: "Outputs",
      scatter: "Scatter",
      activations: "Activation",
      saturation: "Units",
      chain: "Batch",
      surface: "Surface",
      maps: "Diagram",
    },
    pauseFirst: "Pause to share this moment.",
    latexPreamble: "\\documentclass{article}",
  },
  exports: {
    code: "This run, as code",
    tables: "As CSV",
    weights: "Weights",
    costs: "Cost history",
    predictions: "Predictions",
  },
  table: {
    invite:
      "Drop a file here, choose one, or paste cells below. CSV, text, ARFF and xlsx are read, up to 20 MB. It never leaves your browser.",
    choose: "Choose a file",
    chooseTest: "Add a test file",
    paste: "Paste a table",
    pasted: "pasted text",
    encoding: "encoding",
    remove: (file: string): string => `Remove ${file}`,
    sheet: (name: string, sheets: number): string => `sheet “${name}” of ${sheets}`,
    header: "first row is names",
    decimal: "decimal mark",
    decimals: { "": "as the file shows", point: "point", comma: "comma" },
    target: "target",
    task: "task",
    tasks: { classification: "classification", regression: "regression" } satisfies Record<Task, string>,
    recipe: "network",
    suited: "chosen to suit",
    recipeOf: (lesson: string): string => `the ${lesson} recipe`,
    preview: "What was understood",
    reader: tablesEn,
    leftOut: (reason: string): string => `left out: ${reason}`,
    missing: (count: string): string => `${count} missing`,
    counts: (rows: string, test: string, dropped: string, skipped: string): string =>
      [
        `${rows} rows`,
        test && `${test} of them in the test file`,
        dropped && `${dropped} dropped for having no target`,
        skipped && `lines of titles or notes skipped: ${skipped}`,
      ]
        .filter(Boolean)
        .join("; "),
    filling: "Missing inputs are filled with the mean of the training rows.",
    moreColumns: (count: string): string => `${count} more columns are not shown.`,
    use: "Use this table",
  },
};
