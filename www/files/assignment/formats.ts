// The assignment's file and the answer file, as docs/assignments.md describes them.
// Whatever a release has written must be read, and marked alike, by every later one.
import { type Assignment, LONGEST_ANSWER, LONGEST_NAME, StudentSheet, studentKey } from "../../api/assignment.js";
import { LabError } from "../../api/errors.js";
import { type AssignedTask, fingerprint, taskId } from "../../generated/core.js";

const ASSIGNMENT = "backprop-lab-assignment";
const ANSWERS = "backprop-lab-answers";
const VERSION = 1;

export interface Answers {
  /** The assignment's id. */
  assignment: string;
  /** The checksum leaves it out, so it may be anything. */
  title?: unknown;
  /** The fingerprint of the student's numbers. */
  sheet: string;
  student: string;
  name: string;
  savedAt: string;
  /** By the ids of the lines. */
  answers: Record<string, string>;
}

function objectIn(text: string): Record<string, unknown> | null {
  try {
    const value: unknown = JSON.parse(text);
    return typeof value === "object" ? (value as Record<string, unknown> | null) : null;
  } catch {
    return null;
  }
}

function isText(value: unknown, longest: number): value is string {
  return typeof value === "string" && value.length <= longest;
}

const isNewer = ({ version }: Record<string, unknown>): boolean => typeof version === "number" && version > VERSION;

export function writeAssignment({ title, lab, asked, showsHints, showsMarks }: Assignment): string {
  return JSON.stringify({ format: ASSIGNMENT, version: VERSION, title, lab, asked, showsHints, showsMarks });
}

export function readAssignment(text: string): Assignment {
  const file = objectIn(text);
  if (file?.format === ASSIGNMENT && isNewer(file)) throw new LabError({ code: "newer-assignment" });
  if (file?.format === ASSIGNMENT && file.version === VERSION) {
    const { title, lab, asked } = file as unknown as AssignedTask;
    const assignment = {
      title,
      lab,
      asked,
      showsHints: file.showsHints === true,
      showsMarks: file.showsMarks === true,
    };
    if (givesSheet(assignment)) return assignment;
  }
  throw new LabError({ code: "not-assignment" });
}

/** The core checks a task as it draws a sheet. */
function givesSheet(task: AssignedTask): boolean {
  try {
    return new StudentSheet(task, "").asked.length > 0;
  } catch {
    return false;
  }
}

/** It shows damage. It is no signature: anyone can work it out. */
function checksum({ assignment, sheet, student, name, savedAt, answers }: Answers): string {
  return fingerprint(JSON.stringify([assignment, sheet, student, name, savedAt, Object.entries(answers)]));
}

export function writeAnswers(own: StudentSheet, name: string, texts: string[], savedAt: Date): string {
  const content: Answers = {
    assignment: taskId(own.task),
    sheet: own.sheet.id,
    student: own.student,
    name,
    savedAt: savedAt.toISOString(),
    answers: Object.fromEntries(own.asked.map(({ id }, place) => [id, texts[place] ?? ""])),
  };
  const file = { format: ANSWERS, version: VERSION, title: own.task.title, ...content, checksum: checksum(content) };
  return JSON.stringify(file, null, 1);
}

export function readAnswers(text: string): Answers | "damaged" | "newer" | "not-answers" {
  const file = objectIn(text);
  if (file?.format !== ANSWERS)
    return !text.trim() || text.includes(`"format": "${ANSWERS}"`) ? "damaged" : "not-answers";
  if (isNewer(file)) return "newer";
  const { assignment, sheet, student, name, savedAt, answers } = file;
  const isWellFormed =
    [assignment, sheet, student, name, savedAt].every((value) => isText(value, LONGEST_NAME)) &&
    typeof answers === "object" &&
    answers !== null &&
    Object.values(answers).every((answer) => isText(answer, LONGEST_ANSWER));
  const content = file as unknown as Answers;
  return isWellFormed && studentKey(content.student) && file.checksum === checksum(content) ? content : "damaged";
}

/** For a file's name: letters and digits of any script. */
export function stemOf(text: string): string {
  const words = text.normalize("NFKC").match(/[\p{L}\p{N}]+/gu) ?? ["homework"];
  return Array.from(words.join("-")).slice(0, 40).join("");
}
