// An assignment, one student's sheet of it, and what their answers earn.
import {
  type AssignedTask,
  markSheet,
  type Sheet,
  type SheetLine,
  type SheetNumbers,
  sheetNumbers,
  type Verdict,
  writeSheet,
} from "../generated/core.js";

/** So many answers, each this long, fit the 4,096 characters that a course system keeps for a student. */
export const MOST_ASKED = 160;
export const LONGEST_ANSWER = 24;
/** Of a title, a name or an id. */
export const LONGEST_NAME = 120;

export interface Assignment extends AssignedTask {
  showsHints: boolean;
  showsMarks: boolean;
}

/** Null for a blank. */
export type Verdicts = (Verdict | null)[];

export interface MarkedFile {
  file: string;
  student: string;
  name: string;
  savedAt: string;
  texts: string[];
  verdicts: Verdicts;
}

export interface RefusedFile {
  file: string;
  reason: "damaged" | "repeated" | "foreign" | "newer" | "not-answers";
  /** For a repeated one, the file that was marked in its place. */
  other?: string;
  /** For a foreign one. */
  difference?: Difference;
}

/** How the assignment that a file answers differs from the lecturer's. */
export interface Difference {
  /** The first of these that is known to differ. */
  in: "title" | "asked" | "lab";
  /** The file's. */
  title: string;
  /** Whether that title alone would make them the same. */
  isTitleEnough: boolean;
}

export interface ClassMarks {
  assignment: Assignment;
  marked: MarkedFile[];
  refused: RefusedFile[];
}

/** An id in its one spelling, whatever its case, its spaces and the width of its letters. The numbers depend on it. */
export function studentKey(id: string): string {
  return id
    .normalize("NFKC")
    .toLowerCase()
    .replace(/[\s\u200b-\u200f\u202a-\u202e]/g, "");
}

export class StudentSheet {
  readonly sheet: Sheet;
  readonly asked: SheetLine[];
  readonly #numbers: SheetNumbers;

  constructor(
    readonly task: AssignedTask,
    readonly student: string,
  ) {
    this.#numbers = sheetNumbers(task, studentKey(student));
    this.sheet = writeSheet(task, this.#numbers);
    this.asked = this.sheet.lines.filter((line) => line.isAsked);
  }

  /** There is a text for each line that is asked for. */
  mark(texts: string[]): Verdicts {
    return markSheet(this.task, this.#numbers, texts);
  }
}

/** A line that follows from an earlier slip earns its mark, so a slip costs only once. */
export function earnsMark(verdict: Verdict | null | undefined): boolean {
  return verdict?.mark === "right" || verdict?.mark === "carried";
}

export function scoreOf(verdicts: Verdicts): number {
  return verdicts.filter(earnsMark).length;
}

/** To two decimals. */
export function percentOf(verdicts: Verdicts): number {
  return Math.round((10_000 * scoreOf(verdicts)) / verdicts.length) / 100;
}
