// Formulas on the page, as native MathML. Letters keep their plain codes, and take the italic face of the font.
import { html, mathml, nothing, type TemplateResult } from "lit";
import { addressOf } from "../api/quantity.js";
import { type Leaves, type Pen, Printer } from "../formula/printer.js";
import { speechPen } from "../formula/speech.js";
import type { Equation, Formula, Term } from "../generated/core.js";
import type { Words } from "../wording/index.js";
import { mark } from "./controls/marks.js";

const sign = (text: string): TemplateResult => mathml`<mtext>${text}</mtext>`;

// A table of derivatives has thousands of these, so each is one template, and not a nest of smaller ones.
const mathmlPen: Pen<TemplateResult> = {
  symbol(base, sub, sup) {
    if (sub && sup)
      return mathml`<msubsup><mi mathvariant="normal">${base}</mi><mn>${sub}</mn><mn>${sup}</mn></msubsup>`;
    if (sup) return mathml`<msup><mi mathvariant="normal">${base}</mi><mn>${sup}</mn></msup>`;
    if (sub) return mathml`<msub><mi mathvariant="normal">${base}</mi><mn>${sub}</mn></msub>`;
    return mathml`<mi mathvariant="normal">${base}</mi>`;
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
  // With the struts, the bars of neighbouring fractions are level, whether or not their letters have subscripts.
  partial: (of, by, stacked) =>
    stacked
      ? mathml`<mfrac displaystyle="true"
          ><mrow><mi mathvariant="normal">∂</mi>${of}<mspace height="0.72em" depth="0.3em"></mspace></mrow
          ><mrow><mi mathvariant="normal">∂</mi>${by}<mspace height="0.72em" depth="0.3em"></mspace></mrow
        ></mfrac>`
      : mathml`<mrow><mi mathvariant="normal">∂</mi>${of}<mtext>/</mtext><mi mathvariant="normal">∂</mi>${by}</mrow>`,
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
