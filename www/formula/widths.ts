// A pen that only says about how wide a formula would be, in ems of the mathematics font. It errs on the wide side.
import type { Pen } from "./printer.js";

const LETTER = 0.56;
const DIGIT = 0.5;
const SIGN = 0.72;
const SCRIPT = 0.72;

const added = (widths: number[]): number => widths.reduce((sum, width) => sum + width, 0);

export const widthPen: Pen<number> = {
  symbol: (base, sub, sup) => LETTER * base.length + SCRIPT * DIGIT * Math.max(sub.length, sup.length),
  number: (text) => DIGIT * text.length,
  operator: () => SIGN + 0.5,
  word: (text) => LETTER * text.length,
  qualified: (inner, word) => inner + SCRIPT * LETTER * word.length,
  row: added,
  brackets: (inner) => inner + SIGN,
  partial: (of, by, stacked) => (stacked ? Math.max(of, by) + SIGN : of + by + 3 * LETTER),
  power: (base, exponent) => base + SCRIPT * exponent,
  root: (inner) => inner + 2 * SIGN,
  matrix: (rows) => Math.max(...rows.map((row) => added(row) + row.length)),
  mark: (_term, inner) => inner,
};
