// What a sheet and its key say, for any pen: the student's page, the printed page, LaTeX and Markdown all use it.
import type { StudentSheet } from "../../api/assignment.js";
import type { Printer } from "../../formula/printer.js";
import type { Equation, SheetLine, Term } from "../../generated/core.js";
import type { Words } from "../../wording/index.js";
import type { Section } from "../worked.js";

export const DECIMALS = 4;

export interface LineGroup {
  heading: string;
  lines: SheetLine[];
}

/** The forward pass and the error, and what the hubs stand for. They are only ever written in symbols. */
export function definitionsOf({ sheet }: StudentSheet): Equation[] {
  const forward = sheet.lines.filter(({ row, phase }) => row === 0 && phase <= 1);
  return [...forward.map(({ equation }) => equation), ...sheet.hubs];
}

/** Each row of data, each layer's parameters, and the rate. Only the rows of a batch have a label. */
export function givenOf({ sheet }: StudentSheet, words: Words): { label: string; terms: Term[] }[] {
  const rows = sheet.rows.map(({ inputs, targets }, row) => ({
    label: sheet.rows.length > 1 ? words.assignment.row(row + 1) : "",
    terms: [...inputs, ...targets],
  }));
  const layers = (sheet.rows[0]?.layers ?? []).map(({ weights, biases }) => [...weights.flat(), ...biases]);
  return [...rows, ...[...layers, [sheet.rate]].map((terms) => ({ label: "", terms }))];
}

export function givenTerm<T>(printer: Printer<T>, term: Term): T {
  const { pen, words } = printer;
  return pen.row([printer.name(term), pen.operator("="), pen.number(words.format.short(term.value))]);
}

/** The task, and the conventions that no formula on the sheet shows. */
export function instructionsOf({ task: { lab }, sheet }: StudentSheet, words: Words): string {
  const say = words.assignment;
  const cost = sheet.lines.find(({ row, phase }) => row === null && phase === 3)?.equation.left.symbol;
  const errors = lab.rows > 1 ? lab.reduction : "one";
  const sentences = [
    say.task,
    !!cost && cost !== sheet.error.symbol && say.cost(cost, say.errors[errors], lab.l1 > 0 || lab.l2 > 0),
    lab.rows > 1 && say.reduction[lab.reduction],
    lab.rows > 1 && lab.loss === "cross-entropy" && say.firstRowError,
    lab.l1 > 0 && say.l1(words.format.short(lab.l1)),
    lab.l2 > 0 && say.l2(words.format.short(lab.l2)),
    lab.optimizer === "momentum" && say.momentum(words.format.short(lab.momentum)),
    !lab.trainBiases && say.fixedBiases,
  ];
  return words.notices.join(sentences.filter((sentence) => sentence !== false));
}

export function groupsOf({ sheet }: StudentSheet, lines: SheetLine[], words: Words): LineGroup[] {
  const hasRows = sheet.rows.length > 1;
  const headingOf = ({ phase, row }: SheetLine): string => {
    if (row === null) return phase === 4 ? words.assignment.newValues : words.assignment.gradient;
    const name = words.phases[phase] ?? "";
    return hasRows ? `${words.assignment.row(row + 1)}: ${name}` : name;
  };
  const headings = [...new Set(lines.map(headingOf))];
  return headings.map((heading) => ({ heading, lines: lines.filter((line) => headingOf(line) === heading) }));
}

/** Every line worked out, whether it is asked for or not. */
export function workingOf<T>(own: StudentSheet, printer: Printer<T>): Section<T>[] {
  return groupsOf(own, own.sheet.lines, printer.words).map(({ heading, lines }) => [
    heading,
    lines.map(({ equation }) => printer.equation(equation)),
  ]);
}

export function answerTo({ equation }: SheetLine, { format }: Words): string {
  return format.fixed(equation.left.value, DECIMALS);
}

export function costsOf({ sheet }: StudentSheet, words: Words): string {
  const written = (cost: number): string => words.format.digits(cost.toFixed(6));
  return words.assignment.costs(written(sheet.cost), written(sheet.costAfter ?? Number.NaN));
}

/** The student's page at `address`, opened for this student. Empty unless that is a web address. */
export function linkFor({ student }: StudentSheet, address: string): string {
  if (!/^https?:\/\/\S+$/i.test(address)) return "";
  const link = `${address.replace(/#.*/, "")}#student=${encodeURIComponent(student)}`;
  return link.replace(/[^\w%#&/:?=.,+@-]/gu, (mark) =>
    mark > "\x7f" ? encodeURIComponent(mark) : `%${mark.charCodeAt(0).toString(16).padStart(2, "0")}`,
  );
}
