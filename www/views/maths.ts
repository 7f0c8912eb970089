// Formulas on the page, as native MathML. Letters keep their plain codes, and take the italic face of the font.
import { html, mathml, nothing, type TemplateResult } from "lit";
import { addressOf } from "../api/quantity.js";
import { type Leaves, type Pen, Printer } from "../formula/printer.js";
import { speechPen } from "../formula/speech.js";
import type { Equation, Formula, Term } from "../generated/core.js";
import type { Words } from "../wording/index.js";
import { mark } from "./controls/marks.js";

const letter = (text: string): TemplateResult => mathml`<mi mathvariant="normal">${text}</mi>`;
const script = (text: string): TemplateResult => mathml`<mn>${text}</mn>`;
const sign = (text: string): TemplateResult => mathml`<mtext>${text}</mtext>`;
/** With it, the bars of neighbouring fractions are level, whether or not their letters have subscripts. */
const STRUT = mathml`<mspace height="0.72em" depth="0.3em"></mspace>`;

const mathmlPen: Pen<TemplateResult> = {
  symbol(base, sub, sup) {
    if (sub && sup) return mathml`<msubsup>${letter(base)}${script(sub)}${script(sup)}</msubsup>`;
    if (sup) return mathml`<msup>${letter(base)}${script(sup)}</msup>`;
    return sub ? mathml`<msub>${letter(base)}${script(sub)}</msub>` : letter(base);
  },
  number: (text) => mathml`<mn class="number">${text}</mn>`,
  operator(text) {
    const isTight = text === "-" || text === "/";
    const before = isTight || ",;".includes(text) ? 0 : 0.25;
    const after = isTight ? 0 : 0.25;
    return mathml`<mo stretchy="false" lspace="${before}em" rspace="${after}em">${text === "-" ? "−" : text}</mo>`;
  },
  // Firefox and WebKit drop the plain spaces at either end of a word.
  word: (text) => mathml`<mtext class="word">${text.replace(/^ | $/g, "\u00a0")}</mtext>`,
  row: (parts) => (parts.length === 1 ? (parts[0] as TemplateResult) : mathml`<mrow>${parts}</mrow>`),
  brackets: (inner) => mathml`<mrow><mtext>(</mtext>${inner}<mtext>)</mtext></mrow>`,
  bracket: sign,
  partial: (of, by, stacked) =>
    stacked
      ? mathml`<mfrac displaystyle="true"><mrow>${letter("∂")}${of}${STRUT}</mrow><mrow>${letter("∂")}${by}${STRUT}</mrow></mfrac>`
      : mathml`<mrow>${letter("∂")}${of}${sign("/")}${letter("∂")}${by}</mrow>`,
  power: (base, exponent) => mathml`<msup>${base}${exponent}</msup>`,
  qualified: (inner, word) => mathml`<msub>${inner}<mtext class="word">${word}</mtext></msub>`,
  root: (inner) => mathmlPen.row([sign("√"), mathmlPen.brackets(inner)]),
  matrix(rows, [moreRows, moreColumns]) {
    const line = (cells: TemplateResult[]): TemplateResult =>
      mathml`<mtr>${cells.map((cell) => mathml`<mtd>${cell}</mtd>`)}</mtr>`;
    const lines = rows.map((row) => line(moreColumns ? [...row, sign("…")] : row));
    return mathml`<mtable>${lines}${moreRows ? line([sign("⋮")]) : nothing}</mtable>`;
  },
  mark: (term, inner, isNumber) =>
    mathml`<mrow class=${isNumber ? term.role : "name"} ${mark(addressOf(term))}>${inner}</mrow>`,
};

/** Each formula is labelled with its spoken form, which is what a screen reader says. */
export class Maths {
  readonly seen: Printer<TemplateResult>;
  readonly spoken: Printer<string>;

  constructor(words: Words, digits: number, isTrimmed = false) {
    this.seen = new Printer(mathmlPen, words, digits, isTrimmed);
    this.spoken = new Printer(speechPen(words), words, digits, isTrimmed);
  }

  /** Prints the same thing with both pens. A line may break between the pieces. */
  both(print: <T>(printer: Printer<T>) => T | T[]): TemplateResult {
    const pieces = [print(this.seen)].flat().map((piece) => html`<math aria-hidden="true">${piece}</math>`);
    return html`<span class="maths" role="img" aria-label=${[print(this.spoken)].flat().join(" ")}>${pieces}</span>`;
  }

  symbol(symbol: string): TemplateResult {
    return this.both((printer) => printer.symbol(symbol));
  }

  name(term: Term, stacked = false): TemplateResult {
    return this.both((printer) => printer.name(term, stacked));
  }

  formula(formula: Formula, leaves: Leaves = "symbols"): TemplateResult {
    return this.both((printer) => printer.terms(formula, leaves));
  }

  equation(equation: Equation, withNumbers = true): TemplateResult {
    return this.both((printer) => printer.equation(equation, withNumbers));
  }
}
