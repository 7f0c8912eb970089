// What can go wrong, and what to do about it.
import type { Limit } from "../../generated/core.js";
import { type ErrorWords, type Wants, wanted } from "../kit.js";
import { codeErrors } from "./code.js";
import { graphErrors } from "./graph.js";
import { format } from "./locale.js";
import { reader } from "./reader.js";

const wants: Wants = {
  finite: () => "a finite number",
  "at-least": ({ least }) => `a finite number, ${format.short(least)} or more`,
  between: ({ least, most }) => `a number from ${format.short(least)} to ${format.short(most)}`,
  whole: ({ least, most }) => `a whole number from ${format.whole(least)} to ${format.whole(most)}`,
  "one-of": ({ names }) => `one of ${names.join(", ")}`,
  forms: ({ forms }) => forms.join(" or "),
  text: ({ longest }) => `text of up to ${format.whole(longest)} characters`,
  list: () => "a list of one or more items",
  object: () => "an object, { key: value }",
};

const limits: Record<Limit, string> = {
  layers: "layers",
  units: "units in a layer",
  inputs: "inputs",
  parameters: "parameters",
  rows: "rows",
  columns: "columns",
  classes: "classes",
  "table-bytes": "bytes (20 MB)",
  "unpacked-bytes": "bytes (150 MB) once it is unpacked",
  cells: "numbers",
  updates: "updates",
  "pass-work": "for rows × parameters",
  "call-work": "for updates × batch rows × parameters in one call. Make several smaller calls",
  edits: "numbers kept for the edits of one run. Reset the run",
  "prepared-data": "numbers for the other ways in which one run's edits prepare its data. Reset the run",
  "saved-bytes": "bytes in a saved state",
  "link-bytes": "bytes for the state in a link. Send a file instead",
  "formula-length": "characters in a formula",
  nesting: "brackets, signs or powers inside one another",
  nodes: "names, numbers and operations",
  "pasted-bytes": "bytes of printed text",
  "starter-numbers": "numbers in a starter script",
  "undo-bytes": "bytes kept for Undo",
  "form-parameters": "parameters in the form",
  "drawn-points": "points in a drawing",
  "form-cells": "inputs and targets in the form",
};

export const BROWSERS = "Chrome or Edge 111, Firefox 121, Safari 17, or later";

export const errors: ErrorWords = {
  ...reader.errors,
  ...graphErrors,
  ...codeErrors,
  "unknown-key": ({ key, known }) => `Unknown key "${key}". The keys here are: ${known.join(", ")}.`,
  "missing-key": ({ key }) => `"${key}" is missing.`,
  "bad-value": ({ key, got, takes }) => `"${key}" takes ${wanted(wants, takes)}, not ${got}.`,
  "wrong-length": ({ key, wanted, got }) =>
    `"${key}" has the wrong shape: its length must be ${format.whole(wanted)}, not ${format.whole(got)}.`,
  "too-large": ({ key, limit, most }) => `"${key}" is too large: the limit is ${format.whole(most)} ${limits[limit]}.`,
  "too-deep": () => "The value is nested too deeply, or contains itself.",
  "no-such-number": ({ key, got }) => `"${key}": this network has no parameter "${got}".`,
  "hidden-softmax": ({ key }) => `"${key}": softmax is only for the output layer.`,
  "lone-softmax": ({ key }) => `"${key}": softmax needs at least two units. For one output, use sigmoid.`,
  "wrong-outputs": ({ key, wanted, got }) => `"${key}" is ${got}, but the targets need an output layer of ${wanted}.`,
  "unsuited-loss": () =>
    "Cross-entropy needs a sigmoid or softmax output. Change the output, or make the loss squared error.",
  "unsuited-targets": () =>
    "Cross-entropy needs targets from 0 to 1. Change the targets, or make the loss squared error.",
  overflow: () => "These inputs or parameters are so large that the arithmetic overflows. Use smaller ones.",
  "before-start": ({ first }) =>
    `This run was opened at update ${format.whole(first)}, and its earlier updates cannot be replayed exactly. Reset starts it again.`,
  "fixed-data": () => "This data cannot be edited here.",
  "nothing-to-learn": () =>
    "There is nothing to learn from: at least one input column, and one training row with a target, must be left.",
  "unsuited-features": () => `"features" are only for generated data, { shape }.`,
  "no-worksheet": () =>
    "This lab cannot be set as homework. That needs a network of up to 40 parameters, whose error an update can lower.",
  "not-assignment": () => "That is not an assignment's file, page or package, or it is damaged.",
  "newer-assignment": () => "That assignment was set with a newer release. Open it with that one.",
  "no-course": () => "This package found no course system to report to. Open it from your course.",
  "too-many-sheets": ({ most }) => `At most ${most} sheets are made at once. Split the list of ids.`,
  "damaged-columns": () => `"data" has "columns" that are not as Share wrote them. Copy the snippet again.`,
  "damaged-state": () =>
    "This link or file is cut off, damaged, or not a saved lab, so it was not opened. Ask for it again.",
  "newer-state": ({ version }) =>
    `This was saved by a newer backprop-lab (format version ${version}), so it was not opened. Use a newer copy of the page.`,
  "not-started": () => "The engine has not started. Wait for init(), or for the element's ready, first.",
  freed: () => "This trainer has been freed.",
  blocked: () =>
    "This page blocks WebAssembly, which the lab needs. Its owner can add 'wasm-unsafe-eval' to script-src in the content security policy, or show embed.html in an iframe from a site that allows it.",
  "old-browser": () => `This browser is too old for the lab, or has WebAssembly switched off. Use ${BROWSERS}.`,
  "no-end": () => `"step" is "end", but this run has no end. Give a number of updates, or set "epochs".`,
  "no-such-lab": ({ name }) => `This page has no lab named "${name}".`,
  "bad-json": ({ detail }) => `The JSON inside <backprop-lab> cannot be read: ${detail}`,
  "not-a-number": ({ text }) => `"${text}" cannot be read as one number. Write it like 0.5, −2, 1/3 or 1000.`,
};
