// Marks a class's answer files against the lecturer's own assignment. A file's answers are all that is trusted.
import { unzipSync } from "fflate";
import {
  type Assignment,
  type ClassMarks,
  type Difference,
  earnsMark,
  LONGEST_NAME,
  type MarkedFile,
  percentOf,
  type RefusedFile,
  StudentSheet,
  scoreOf,
  studentKey,
  type Verdicts,
} from "../../api/assignment.js";
import { type Mark, type Mistake, type SheetLine, taskId } from "../../generated/core.js";
import type { Words } from "../../wording/index.js";
import { csv } from "../export/csv.js";
import { type Answers, readAnswers } from "./formats.js";
import { isZip, LARGEST_FILE } from "./package.js";
import { mapInTurns } from "./turns.js";

/** In bytes. The longest answer file is a tenth of this. */
const LARGEST_ANSWERS = 200_000;

/** What a wrong answer is put down to. */
export type Cause = Mistake | "several" | "unknown";

/** Why else a line earns no mark. */
const SHORTFALLS = ["too-few-digits", "unreadable", "blank"] as const;
export type Shortfall = (typeof SHORTFALLS)[number];

type Outcome = MarkedFile | RefusedFile;

/** A course system hands its submissions over as one zip. */
async function unpacked(file: File): Promise<(File | RefusedFile)[]> {
  try {
    if (file.size > LARGEST_FILE || !/\.zip$/i.test(file.name) || !(await isZip(file))) return [file];
    const tooLarge: RefusedFile[] = [];
    const inside = unzipSync(new Uint8Array(await file.arrayBuffer()), {
      filter({ name, originalSize }) {
        if (/\/$|^__MACOSX\/|\.DS_Store$/.test(name)) return false;
        if (originalSize > LARGEST_ANSWERS) tooLarge.push({ file: name, reason: "not-answers" });
        return originalSize <= LARGEST_ANSWERS;
      },
    });
    const files = Object.entries(inside).map(([name, bytes]) => new File([bytes as Uint8Array<ArrayBuffer>], name));
    return [...files, ...tooLarge];
  } catch {
    return [{ file: file.name, reason: "damaged" }];
  }
}

function differenceOf(content: Answers, { task, sheet }: StudentSheet): Difference {
  const title = typeof content.title === "string" ? content.title.slice(0, LONGEST_NAME) : task.title;
  if (title !== task.title) {
    return { in: "title", title, isTitleEnough: taskId({ ...task, title }) === content.assignment };
  }
  const isSameLab =
    content.sheet === sheet.id && taskId({ ...task, asked: Object.keys(content.answers) }) === content.assignment;
  return { in: isSameLab ? "asked" : "lab", title, isTitleEnough: false };
}

async function markFile(assignment: Assignment, file: File): Promise<Outcome> {
  const refuse = (reason: RefusedFile["reason"]): RefusedFile => ({ file: file.name, reason });
  if (file.size > LARGEST_ANSWERS) return refuse("not-answers");
  const content = readAnswers(await file.text().catch(() => ""));
  if (typeof content === "string") return refuse(content);
  const { student, name, savedAt, answers } = content;
  const own = new StudentSheet(assignment, student);
  if (content.assignment !== taskId(assignment) || content.sheet !== own.sheet.id) {
    return { ...refuse("foreign"), difference: differenceOf(content, own) };
  }
  const texts = own.asked.map(({ id }) => answers[id] ?? "");
  return { file: file.name, student, name, savedAt, texts, verdicts: own.mark(texts) };
}

/** Of a student's files, the one that was saved last is marked. */
export async function markClass(
  assignment: Assignment,
  files: readonly File[],
  onProgress?: (share: number) => void,
): Promise<ClassMarks> {
  const all = (await mapInTurns(files, unpacked)).flat();
  const mark = (file: File | RefusedFile): Promise<Outcome> | Outcome =>
    "reason" in file ? file : markFile(assignment, file).catch(() => ({ file: file.name, reason: "damaged" }) as const);
  const outcomes = await mapInTurns(all, mark, onProgress);
  const refused = outcomes.filter((outcome) => "reason" in outcome);
  const readable = outcomes.filter((outcome) => "verdicts" in outcome);
  const latest = new Map<string, MarkedFile>();
  for (const marked of readable.sort((one, other) => other.savedAt.localeCompare(one.savedAt))) {
    const later = latest.get(studentKey(marked.student));
    if (later) refused.push({ file: marked.file, reason: "repeated", other: later.file });
    else latest.set(studentKey(marked.student), marked);
  }
  const { compare } = new Intl.Collator("en", { numeric: true });
  const byId = [...latest].sort(([one], [other]) => compare(one, other));
  return { assignment, marked: byId.map(([, marked]) => marked), refused };
}

export function causesIn(verdicts: Verdicts): Cause[] {
  const wrong = verdicts.flatMap((verdict) => (verdict?.mark === "wrong" ? [verdict] : []));
  return [...new Set(wrong.map(({ mistake, mistakes }) => mistake ?? (mistakes.length ? "several" : "unknown")))];
}

/** The students whose answers show each cause, the commonest first. */
export function studentsByCause({ marked }: ClassMarks): [Cause, MarkedFile[]][] {
  const groups = new Map<Cause, MarkedFile[]>();
  for (const file of marked) {
    for (const cause of causesIn(file.verdicts)) groups.set(cause, [...(groups.get(cause) ?? []), file]);
  }
  return [...groups].sort(([, one], [, other]) => other.length - one.length);
}

export function studentsByShortfall({ marked }: ClassMarks): [Shortfall, MarkedFile[]][] {
  const having = (shortfall: Shortfall): MarkedFile[] =>
    marked.filter(({ verdicts }) => verdicts.some((verdict) => (verdict?.mark ?? "blank") === shortfall));
  const groups = SHORTFALLS.map((shortfall): [Shortfall, MarkedFile[]] => [shortfall, having(shortfall)]);
  return groups.filter(([, files]) => files.length > 0);
}

function headingOf({ equation: { left }, row }: SheetLine, hasRows: boolean, words: Words): string {
  const name = left.by ? `∂${left.symbol}/∂${left.by}` : left.symbol;
  if (left.role === "new") return words.setting.newValueOf(name);
  return hasRows && row !== null ? `${name} (${words.assignment.row(row + 1)})` : name;
}

/** A spreadsheet would drop the leading zeros of an id, or round a long one, unless it is marked as text. */
function asText(text: string): string {
  return /^\s*(0\d+|\d{12,}|[+-][\d.]+|\d+e\d+)\s*$/i.test(text) ? `'${text}` : text;
}

export function marksCsv({ assignment, marked }: ClassMarks, words: Words): string {
  const { asked } = new StudentSheet(assignment, "");
  const lines = asked.map((line) => headingOf(line, assignment.lab.rows > 1, words));
  const rows = marked.map(({ student, name, file, savedAt, verdicts }) => {
    const count = (mark?: Mark): number => verdicts.filter((verdict) => verdict?.mark === mark).length;
    const counts = [
      count("right"),
      count("carried"),
      count("wrong"),
      count("too-few-digits"),
      count("unreadable"),
      count(),
    ];
    return [
      ...[student, name].map(asText),
      ...[scoreOf(verdicts), verdicts.length, percentOf(verdicts), ...counts],
      ...[causesIn(verdicts).join(" "), file, savedAt],
      ...verdicts.map((verdict) => Number(earnsMark(verdict))),
    ];
  });
  return csv([[...words.setting.columns, ...lines], ...rows]);
}
