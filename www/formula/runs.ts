// Formulas as runs of plain text, each with its style and height. A drawing can measure these before it lays them out.
import { textWidth } from "./measure.js";
import type { Pen } from "./printer.js";

export interface Run {
  text: string;
  isLetter: boolean;
  /** How far it is above the line, as a share of the size of the text. Any but 0 makes it smaller. */
  rise: number;
}

export const SCRIPT_SIZE = 0.72;

const plain = (text: string): Run[] => (text ? [{ text, isLetter: false, rise: 0 }] : []);
const shifted = (runs: Run[], by: number): Run[] => runs.map((run) => ({ ...run, rise: run.rise + by }));

export const runsPen: Pen<Run[]> = {
  symbol: (base, sub, sup) => [
    { text: base, isLetter: true, rise: 0 },
    ...shifted(plain(sub), -0.2),
    ...(/^[′″]$/.test(sup) ? plain(sup) : shifted(plain(sup), 0.38)),
  ],
  number: plain,
  operator(sign) {
    if (sign === "-" || sign === "/") return plain(sign.replace("-", "−"));
    return plain(",;".includes(sign) ? `${sign} ` : ` ${sign} `);
  },
  word: plain,
  row: (parts) => parts.flat(),
  brackets: (inner) => [...plain("("), ...inner, ...plain(")")],
  partial: (of, by) => [...plain("∂"), ...of, ...plain("/∂"), ...by],
  power: (base, exponent) => [...base, ...shifted(exponent, 0.38)],
  qualified: (inner, word) => [...inner, ...shifted(plain(word), -0.2)],
  root: (inner) => [...plain("√"), ...runsPen.brackets(inner)],
  matrix: (rows) => rows.flat(2),
  mark: (_, inner) => inner,
};

/** In pixels, for text of this size. */
export function widthOf(runs: Run[], size: number): number {
  return runs.reduce(
    (sum, { text, isLetter, rise }) => sum + textWidth(text, rise ? SCRIPT_SIZE * size : size, isLetter),
    0,
  );
}
