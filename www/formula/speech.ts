// Formulas as they are read aloud.

import type { Words } from "../wording/index.js";
import { splitPower } from "../wording/numbers.js";
import type { Pen } from "./printer.js";

export function speechPen({ speech, format }: Words): Pen<string> {
  const signs: Record<string, string | undefined> = speech.signs;
  const betweenRows = format.separator === ";" ? ". " : "; ";
  return {
    symbol: (base, sub, sup) => [base, sub, sup].filter(Boolean).join(" "),
    number(text) {
      const [mantissa, exponent] = splitPower(text);
      return exponent ? `${mantissa} ${speech.signs["×"]} ${speech.power("10", exponent)}` : text;
    },
    operator: (sign) => signs[sign] ?? sign,
    word: (text) => text,
    row: (parts) => parts.join(" "),
    brackets: speech.brackets,
    partial: speech.partial,
    power: speech.power,
    root: speech.root,
    qualified: (inner, word) => `${word} ${inner}`,
    matrix: (rows, more) =>
      speech.matrix(rows.map((row) => format.list(row)).join(betweenRows) + (more.includes(true) ? " …" : "")),
    mark: (_, inner) => inner,
  };
}
