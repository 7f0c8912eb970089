// Reads students' ids from a pasted class list. Where a line could mean two things, it says so and does not guess.
import { LONGEST_NAME, studentKey } from "../../api/assignment.js";
import { LANGUAGES } from "../../wording/index.js";

export interface ClassList {
  /** Each once, in the order given. */
  ids: string[];
  /** The lines in which the id cannot be told. */
  unclear: string[];
}

const isIdHeading = (cell: string): boolean => LANGUAGES.some(({ setting }) => setting.idHeading.test(cell));
const isNameHeading = (cell: string): boolean => LANGUAGES.some(({ setting }) => setting.nameHeading.test(cell));

/** A spreadsheet's rows have tabs, and then a comma is part of a name. */
function cellsOf(line: string): string[] {
  const cell = line.includes("\t") ? /(?:^|\t)([^\t]*)/g : /(?:^|[,;，；、])(\s*"[^"]*"|[^,;，；、]*)/g;
  // The space keeps an empty first cell from swallowing the second.
  return [...` ${line}`.matchAll(cell)].map(([, text = ""]) =>
    text
      .trim()
      .replace(/^"(.*)"$/, "$1")
      .trim(),
  );
}

const hasDigit = (text: string): boolean => /\p{Nd}/u.test(text);

/** Like ef1 and ef12, and unlike a row's number and an id, or an id and a course's code. */
function areAlike(ids: string[]): boolean {
  const shapes = new Set(ids.map((id) => id.replace(/\p{L}/gu, "a").replace(/\p{Nd}+/gu, "0")));
  const lengths = ids.map(({ length }) => length);
  const isNumbered = ids.every((id) => /^\p{Nd}+$/u.test(id));
  const stems = new Set(ids.map((id) => id.replace(/\p{Nd}+$/u, "")));
  const spread = Math.max(...lengths) - Math.min(...lengths);
  return shapes.size === 1 && spread <= (isNumbered || stems.size === 1 ? 1 : 0);
}

/** With no heading to go by, an id is a word with a digit in it. Null if that does not settle it. */
function idsIn(line: string): string[] | null {
  const cells = cellsOf(line).filter(Boolean);
  const words = cells.flatMap((cell) => cell.split(/\s+/));
  if (words.length <= 1) return words;
  const isRow = line.trim().includes("\t");
  const found = words.filter((word) => hasDigit(word) && !word.includes("@"));
  if (!found.length) return isRow && cells[0] === words[0] ? words.slice(0, 1) : null;
  // "AB 1234" and "2023 0012" may each be one id with a space in it.
  if (cells.some((cell) => /^([a-z]{1,3}|\d{1,5})(\s+\d+)+$/i.test(cell))) return null;
  return found.length === 1 || (!isRow && found.length === words.length && areAlike(found)) ? found : null;
}

export function readClassList(text: string): ClassList {
  const lines = text.split(/[\r\n]+/).filter(studentKey);
  const headings = cellsOf(lines[0] ?? "");
  const column = headings.findIndex((cell) => isIdHeading(cell));
  const isHeading = (text: string): boolean => isIdHeading(text) || isNameHeading(text);
  const firstWords = (lines[0] ?? "").trim().split(/\s+/);
  const hasHeadings = column >= 0 || headings.some(isHeading) || firstWords.every(isHeading);
  const read = (line: string): string[] | null => {
    const cells = cellsOf(line);
    const id = cells.length === headings.length ? cells[column] : undefined;
    // A row such as "Doe, Jane" has as many cells as "ID, Name", but no id.
    const isWhole = id && !/^\p{Lu}\p{Ll}+$/u.test(id) && (headings.length > 1 || !/\s/.test(id));
    return isWhole ? [id] : id === "" ? null : idsIn(line);
  };
  const ids = new Map<string, string>();
  const unclear: string[] = [];
  for (const line of lines.slice(hasHeadings ? 1 : 0)) {
    const found = read(line);
    if (!found || found.some(({ length }) => length > LONGEST_NAME)) unclear.push(line.trim());
    else for (const id of found) ids.set(studentKey(id), ids.get(studentKey(id)) ?? id);
  }
  return { ids: [...ids.values()], unclear };
}
