// Worksheets for a class: problems, their worked keys, and a link from each to its own lab.
import { input } from "../api/errors.js";
import { createState, withChanges } from "../api/state.js";
import { latexPen } from "../formula/latex.js";
import { Printer } from "../formula/printer.js";
import { type Activation, Shown, type Term, type UpdateReport, worksheet } from "../generated/core.js";
import type { Words } from "../wording/index.js";
import { short } from "../wording/numbers.js";
import { asMarkdown, latexBody, latexDocument, type Section, workedSections } from "./worked.js";

export interface WorksheetRequest {
  shape: number[];
  activation: Activation;
  /** That of the first sheet. */
  seed: number;
  count: number;
  /** Whether to use threshold notation, where it fits. */
  hasThresholds: boolean;
}

export interface Exercise {
  seed: number;
  report: UpdateReport;
  rate: number;
  link: string;
}

export interface Sheet<T> {
  title: string;
  /** Only a problem has one. */
  link?: string;
  sections: Section<T>[];
}

function exerciseState(
  { shape, activation, hasThresholds }: WorksheetRequest,
  seed: number,
): Omit<Exercise, "link"> & { saved: string } {
  const state = createState({ ...worksheet(input("worksheet", { shape, activation, seed })), practice: true });
  const { run } = state;
  const { settings, notations } = run.overview(state.notes.display);
  const notation = hasThresholds && notations.includes("threshold") ? "threshold" : undefined;
  const notes = withChanges({ notation }, (changes) => run.configure(changes, state.notes));
  const shown = new Shown(run, notes.display, notes.focus);
  const made = { seed, report: shown.workedReport(), rate: settings.rate, saved: run.save(notes) };
  shown.free();
  run.free();
  return made;
}

/** One at a time, with a pause between, so that the page stays alive. */
export async function makeExercises(
  request: WorksheetRequest,
  linkTo: (saved: string) => Promise<string>,
): Promise<Exercise[]> {
  const exercises: Exercise[] = [];
  for (let seed = request.seed; seed < request.seed + request.count; seed++) {
    const { saved, ...exercise } = exerciseState(request, seed);
    exercises.push({ ...exercise, link: await linkTo(saved) });
    await new Promise((resolve) => setTimeout(resolve));
  }
  return exercises;
}

function problem<T>({ seed, report, rate, link }: Exercise, printer: Printer<T>): Sheet<T> {
  const { pen, words } = printer;
  const { inputs = [], targets = [], layers = [] } = report.network ?? {};
  const is = (name: T, value: number): T => pen.row([name, pen.operator("="), pen.number(short(value))]);
  const line = (parts: T[]): T[] => [
    pen.row([]),
    pen.row(parts.flatMap((part, i) => (i ? [pen.operator(";"), part] : [part]))),
  ];
  const lineOf = (terms: Term[]): T[] => line(terms.map((term) => is(printer.name(term), term.value)));
  const units = layers.flatMap(({ weights, biases }) =>
    weights.map((row, unit) => [...row, ...biases.slice(unit, unit + 1)]),
  );
  const given = [lineOf([...inputs, ...targets]), ...units.map(lineOf), line([is(printer.symbol("η"), rate)])];
  const network = [...report.forward, report.error].map((equation) => printer.equation(equation, false));
  return {
    title: words.worksheet.title(seed),
    link,
    sections: [
      [words.worksheet.network, network],
      [words.worksheet.given, given],
    ],
  };
}

/** The problems, and then their keys. */
export function sheetsOf<T>(exercises: Exercise[], printer: Printer<T>): Sheet<T>[] {
  const key = ({ seed, report }: Exercise): Sheet<T> => ({
    title: printer.words.worksheet.key(seed),
    sections: workedSections(report, printer),
  });
  return [...exercises.map((exercise) => problem(exercise, printer)), ...exercises.map(key)];
}

function plainAddress(link: string): string {
  return link.replace(/[\\{}()\s^~$<>]/g, (mark) => `%${mark.charCodeAt(0).toString(16).padStart(2, "0")}`);
}

export function markdownSheets(exercises: Exercise[], words: Words): string {
  const say = words.worksheet;
  const sheet = ({ title, link, sections }: Sheet<string>): string =>
    asMarkdown(link ? `${title}\n\n${say.task} [${say.link}](${plainAddress(link)})` : title, sections);
  return sheetsOf(exercises, new Printer(latexPen, words, 4))
    .map(sheet)
    .join("\n");
}

export function latexSheets(exercises: Exercise[], words: Words): string {
  const say = words.worksheet;
  const sheet = ({ title, link, sections }: Sheet<string>): string => {
    const task = link ? `${say.task} \\href{${plainAddress(link).replace(/[%#&]/g, "\\$&")}}{${say.link}}\n` : "";
    return `\\section*{${title}}\n${task}${latexBody(sections)}`;
  };
  return latexDocument(
    sheetsOf(exercises, new Printer(latexPen, words, 4))
      .map(sheet)
      .join("\\newpage\n"),
    words,
  );
}
