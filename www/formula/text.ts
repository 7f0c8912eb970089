// Formulas as one line of plain text, for a message or a comment in a script.
import type { Pen } from "./printer.js";

export const textPen: Pen<string> = {
  symbol: (base, sub, sup) => base + sub + sup.replace(/[[\]]/g, ""),
  number: (text) => text,
  operator: (sign) => (sign === "-" ? "−" : sign),
  word: (text) => text,
  row: (parts) =>
    parts
      .join(" ")
      .replace(/ ([,;])/g, "$1")
      .replace(/([a-zσ]) \(/g, "$1("),
  brackets: (inner) => `(${inner})`,
  partial: (of, by) => `∂${of}/∂${by}`,
  power: (base, exponent) => (exponent === "T" ? `${base}ᵀ` : `${base}^${exponent}`),
  qualified: (inner, word) => `${word} ${inner}`,
  root: (inner) => `√(${inner})`,
  matrix: (rows) => `[${rows.map((row) => row.join(", ")).join("; ")}]`,
  mark: (_, inner) => inner,
};
