// Reads a pasted list such as `w11 = 0.9, w21 = 0.8`, in which each number has the symbol of its cell.
import { readNumber } from "../../generated/core.js";
import type { Format } from "../../wording/numbers.js";
import type { Cell } from "./entries.js";
import type { Texts } from "./fields.js";

export interface Named {
  name: string;
  /** As it was pasted. */
  text: string;
  plain: string;
}

export type NamedProblem =
  { kind: "unknown-symbol" | "repeated-symbol"; name: string } | { kind: "bad-value"; name: string; text: string };

/** A letter with its indices, and an equals sign. */
const NAME = /(\\?\p{L}(?:[\p{L}\p{N}_^{}()[\]⁽⁾]|,(?=\d))*)\s*&?=/u;
const SEPARATORS = /(?:[\s,;.&、。和]|\band|\\\\|\\q?quad|\\[,; ]?)+$/;
const GREEK: Record<string, string> = { gamma: "γ", theta: "θ", eta: "η" };

/** The letter, the upper index and the lower one, however they are written: w^{(2)}_{11} and w²₁₁ are both `w211`. */
function flattened(symbol: string): string {
  const flat = symbol
    .replace(/[⁽⁰¹²³⁴-⁹⁾]+/g, "^{$&}")
    .normalize("NFKC")
    .replace(/^\\?(gamma|theta|eta)/, (_, name: string) => GREEK[name] as string);
  const [upper = ""] = /\^(?:\{[^}]*\}|\([^)]*\)|\[[^\]]*\]|\w)/.exec(flat) ?? [];
  const [letter, ...lower] = flat.replace(upper, "");
  return `${letter}${upper}${lower.join("")}`.replace(/[_^{}()[\],\s]/g, "");
}

/** Empty unless the text begins with a name. In `b1 = b2 = 0`, both have the number. */
export function readNamed(pasted: string, format: Format): Named[] {
  const [lead = "", ...parts] = pasted
    .replace(/[！-～]/g, (letter) => letter.normalize("NFKC"))
    .replaceAll("$", "")
    .split(NAME);
  if (lead.trim()) return [];
  const hasOwnSigns = format.hasOwnSigns(pasted);
  const named: Named[] = [];
  for (let place = parts.length - 2; place >= 0; place -= 2) {
    const written = (parts[place + 1] as string).trim();
    const text = written ? written.replace(SEPARATORS, "") : (named.at(-1)?.text ?? "");
    named.push({ name: parts[place] as string, text, plain: hasOwnSigns ? format.toPlain(text) : text });
  }
  return named.reverse();
}

/** Capitals are passed over only where no cell has the name as it is written, since y and Y may both be in use. */
export function cellNamed(cells: Cell[], name: string): Cell | undefined {
  const wanted = flattened(name);
  const exact = cells.filter(({ symbol }) => flattened(symbol) === wanted);
  const found = exact.length
    ? exact
    : cells.filter(({ symbol }) => flattened(symbol).toLowerCase() === wanted.toLowerCase());
  return found.length === 1 ? found[0] : undefined;
}

export function placed(cells: Cell[], named: Named[]): { kind: "placed"; texts: Texts } | NamedProblem {
  const texts: Texts = {};
  for (const { name, text, plain } of named) {
    const cell = cellNamed(cells, name);
    const shown = name.slice(0, 40);
    if (!cell) return { kind: "unknown-symbol", name: shown };
    if (cell.field in texts) return { kind: "repeated-symbol", name: shown };
    if (readNumber(plain) === undefined) return { kind: "bad-value", name: shown, text: text.slice(0, 40) };
    texts[cell.field] = plain;
  }
  return { kind: "placed", texts };
}
