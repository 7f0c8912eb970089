// Walks a formula, deciding its signs and brackets once. A pen turns the pieces into MathML, LaTeX or speech.
import type { Activation, Equation, Formula, Grid, MathFunction, Role, Term, Total } from "../generated/core.js";
import type { Words } from "../wording/index.js";
import { isExact } from "../wording/numbers.js";

export interface Pen<T> {
  symbol(base: string, sub: string, sup: string): T;
  number(text: string): T;
  operator(sign: string): T;
  word(text: string): T;
  row(parts: T[]): T;
  brackets(inner: T): T;
  /** One bracket alone, if this pen can break a line between two. */
  bracket?(sign: "(" | ")"): T;
  partial(of: T, by: T, stacked: boolean): T;
  power(base: T, exponent: T): T;
  root(inner: T): T;
  /** With a word below it that says which of two alike is meant. */
  qualified(inner: T, word: string): T;
  /** `more` says whether rows, and columns, were left out. */
  matrix(rows: T[][], more: [boolean, boolean]): T;
  /** Ties a piece to the number that it stands for. */
  mark(term: Term, inner: T, isNumber: boolean): T;
}

/** How tightly a piece holds together. Anything looser than its place asks for gets brackets. */
const SUM = 0;
const SIGNED = 1;
const PRODUCT = 2;
const TIGHT = 3;
const ATOM = 4;

type Piece<T> = [T, number];
/** What is written as a name with brackets after it. */
type Called = MathFunction | Activation | Total;

/** What the leaves are written as. */
export type Leaves = "symbols" | "numbers" | "shapes";

/** `net_h1^(2)` is net, h1 and (2). */
export function splitSymbol(symbol: string): [string, string, string] {
  const [, base = "", sub = "", sup = ""] = /^([^_^]*)(?:_([^^]*))?(?:\^(.*))?$/s.exec(symbol) ?? [];
  return [base, sub, sup];
}

/** The formulas that a formula is made of. */
function partsOf(formula: Formula): Formula[] {
  switch (formula.op) {
    case "term":
    case "constant":
    case "rest":
      return [];
    case "sum":
      return formula.terms;
    case "product":
    case "times":
      return formula.factors;
    case "negative":
    case "transpose":
    case "total":
    case "activate":
      return [formula.inner];
    case "quotient":
      return [formula.top, formula.bottom];
    case "power":
      return [formula.base, formula.exponent];
    case "call":
      return formula.arguments;
    case "because":
      return [formula.left, formula.right];
  }
}

function termsOf(formula: Formula): Term[] {
  return formula.op === "term" ? [formula.term] : partsOf(formula).flatMap(termsOf);
}

function hasRest(formula: Formula): boolean {
  return formula.op === "rest" || partsOf(formula).some(hasRest);
}

function isConstant(formula: Formula, value: number): boolean {
  return formula.op === "constant" && formula.value === value;
}

export class Printer<T> {
  constructor(
    readonly pen: Pen<T>,
    readonly words: Words,
    readonly digits: number,
    /** Whether numbers are written as for a formula of any scale: see `trimmed`. */
    readonly isTrimmed = false,
  ) {}

  /** A symbol may be two with a minus between, as in `α_1 − γ_1`. */
  #symbol(symbol: string): Piece<T> {
    const parts = symbol.split(" − ").map((part) => this.pen.symbol(...splitSymbol(part)));
    return [this.#join(parts, "−"), parts.length > 1 ? SUM : ATOM];
  }

  #name(term: Term, stacked: boolean): Piece<T> {
    const [symbol, hold] = this.#symbol(term.symbol);
    if (!term.by) return [this.pen.mark(term, symbol, false), hold];
    const partial = this.pen.partial(
      this.#held([symbol, hold], ATOM),
      this.#held(this.#symbol(term.by), ATOM),
      stacked,
    );
    const written = term.isLocal ? this.pen.qualified(this.pen.brackets(partial), this.words.graph.local) : partial;
    return [this.pen.mark(term, written, false), PRODUCT];
  }

  #number(text: string): Piece<T> {
    return [this.pen.number(text), text.startsWith("−") || text.includes("×") ? SIGNED : ATOM];
  }

  #value(term: Term): Piece<T> {
    const { format } = this.words;
    const { role, value, grid } = term;
    if (grid) return [this.pen.mark(term, this.#matrix(role, grid), true), ATOM];
    const text = this.isTrimmed ? format.trimmed(role, value, this.digits) : format.inRole(role, value, this.digits);
    const [number, hold] = this.#number(text);
    return [this.pen.mark(term, number, true), hold];
  }

  #matrix(role: Role, { corner, rows, columns }: Grid): T {
    const cell = (value: number): T => this.pen.number(this.words.format.inRole(role, value, this.digits));
    const cells = corner.map((row) => row.map(cell));
    return this.pen.matrix(cells, [rows > corner.length, columns > (corner[0]?.length ?? 0)]);
  }

  #leaf(term: Term, leaves: Leaves): Piece<T> {
    if (leaves === "numbers") return this.#value(term);
    if (leaves === "symbols" || !term.grid) return this.#name(term, false);
    const sizes = [term.grid.rows, term.grid.columns].map((size) => this.pen.number(this.words.format.whole(size)));
    return [this.pen.brackets(this.#join(sizes, "×")), ATOM];
  }

  #held([inner, hold]: Piece<T>, needed: number): T {
    return hold < needed ? this.pen.brackets(inner) : inner;
  }

  #join(parts: T[], sign: string): T {
    return this.pen.row(parts.flatMap((part, i) => (i && sign ? [this.pen.operator(sign), part] : [part])));
  }

  /** The same pieces, with what opens them joined to the first, and what closes them to the last. */
  #between(opening: T[], pieces: T[], closing: T[]): T[] {
    const last = pieces.length - 1;
    return pieces.map((piece, i) => this.pen.row([...(i === 0 ? opening : []), piece, ...(i === last ? closing : [])]));
  }

  /** The terms of a sum, each with the sign before it. A line may break between them. */
  terms(formula: Formula, leaves: Leaves): T[] {
    const { pen } = this;
    if (formula.op === "quotient" && formula.top.op === "sum" && pen.bracket) {
      const open = pen.bracket("(");
      const close = [pen.bracket(")"), pen.operator("/"), this.#held(this.#piece(formula.bottom, leaves), ATOM)];
      return this.#between([open], this.terms(formula.top, leaves), close);
    }
    if (formula.op !== "sum") return [this.formula(formula, leaves)];
    return formula.terms.map((term, i) => {
      if (i === 0) return this.#held(this.#piece(term, leaves), SIGNED);
      const [sign, size] = term.op === "negative" ? ["−", term.inner] : ["+", term];
      return this.pen.row([this.pen.operator(sign), this.#held(this.#piece(size, leaves), PRODUCT)]);
    });
  }

  /** In symbols, and in more pieces than `terms` gives: a line may also break before each × sign. */
  pieces(formula: Formula): T[] {
    const { pen } = this;
    if (formula.op !== "times" || !pen.bracket) return this.terms(formula, "symbols");
    const open = pen.bracket("(");
    const close = pen.bracket(")");
    return formula.factors.flatMap((factor, place) => {
      const sign = place ? [pen.operator("×")] : [];
      if (factor.op !== "sum") {
        return [pen.row([...sign, this.#held(this.#piece(factor, "symbols"), place ? PRODUCT : SIGNED)])];
      }
      return this.#between([...sign, open], this.terms(factor, "symbols"), [close]);
    });
  }

  #product(factors: Formula[], sign: string, leaves: Leaves): Piece<T> {
    const pieces = factors.map((factor) => this.#piece(factor, leaves));
    // A leading minus needs no brackets, except that a product which starts with one is itself signed.
    const leadsWithSign = pieces[0]?.[1] === SIGNED && leaves !== "numbers";
    const parts = pieces.map((piece, i) =>
      this.#held(piece, i === 0 && leadsWithSign ? SIGNED : sign || i === 0 ? PRODUCT : TIGHT),
    );
    return [this.#join(parts, sign), leadsWithSign ? SIGNED : sign ? PRODUCT : TIGHT];
  }

  #call(name: Called, inside: Formula[], leaves: Leaves): Piece<T> {
    const inner = this.#join(
      inside.map((argument) => this.formula(argument, leaves)),
      this.words.format.separator,
    );
    if (name === "exp") return [this.pen.power(this.pen.symbol("e", "", ""), inner), TIGHT];
    if (name === "sqrt") return [this.pen.root(inner), ATOM];
    const written: Partial<Record<Called, string>> = this.words.functions;
    return [this.pen.row([this.pen.word(written[name] ?? name.replace("-", " ")), this.pen.brackets(inner)]), ATOM];
  }

  /** A power of a symbol that has a bare number above it needs brackets, or a³ squared would read as a³². */
  #base(base: Formula, leaves: Leaves): T {
    const hasNumberAbove = leaves === "symbols" && base.op === "term" && /\^\d+$/.test(base.term.symbol);
    const piece = this.#piece(base, leaves);
    return hasNumberAbove ? this.pen.brackets(piece[0]) : this.#held(piece, ATOM);
  }

  #piece(formula: Formula, leaves: Leaves): Piece<T> {
    const { pen } = this;
    const held = (inner: Formula, needed: number): T => this.#held(this.#piece(inner, leaves), needed);
    const betweenMatrices = (factors: Formula[]): boolean =>
      factors.every((factor) => termsOf(factor).some((term) => term.grid));
    switch (formula.op) {
      case "term":
        return this.#leaf(formula.term, leaves);
      case "constant":
        return this.#number(this.words.format.short(formula.value));
      case "rest":
        return leaves === "numbers"
          ? this.#number(this.words.format.fixed(formula.total, this.digits))
          : [pen.word(this.words.more(this.words.format.whole(formula.count))), ATOM];
      case "sum":
        return [pen.row(this.terms(formula, leaves)), SUM];
      case "negative":
        return [pen.row([pen.operator("-"), held(formula.inner, PRODUCT)]), SIGNED];
      case "product":
        return this.#product(
          formula.factors,
          leaves === "numbers" && !betweenMatrices(formula.factors) ? "×" : "",
          leaves,
        );
      case "times":
        return this.#product(formula.factors, betweenMatrices(formula.factors) ? "∘" : "×", leaves);
      case "quotient":
        if (isConstant(formula.top, 1) && isConstant(formula.bottom, 2)) return [pen.number("½"), ATOM];
        return [this.#join([held(formula.top, PRODUCT), held(formula.bottom, ATOM)], "/"), PRODUCT];
      case "power":
        return [pen.power(this.#base(formula.base, leaves), this.formula(formula.exponent, leaves)), TIGHT];
      case "transpose":
        return [pen.power(held(formula.inner, ATOM), pen.word("T")), TIGHT];
      case "call":
        return this.#call(formula.function, formula.arguments, leaves);
      case "total":
        return this.#call(formula.total, [formula.inner], leaves);
      case "activate":
        return this.#call(formula.activation, [formula.inner], leaves);
      case "because": {
        const { value, left, relation, right } = formula;
        const reason = pen.row([
          pen.word(this.words.because),
          this.#join([held(left, SUM), held(right, SUM)], relation),
        ]);
        return [pen.row([pen.number(this.words.format.short(value)), pen.word(" "), pen.brackets(reason)]), PRODUCT];
      }
    }
  }

  formula(formula: Formula, leaves: Leaves): T {
    return this.#piece(formula, leaves)[0];
  }

  /** With the brackets that it needs among other factors. */
  factor(formula: Formula): T {
    return this.#held(this.#piece(formula, "symbols"), SIGNED);
  }

  symbol(symbol: string): T {
    return this.#symbol(symbol)[0];
  }

  name(term: Term, stacked = false): T {
    return this.#name(term, stacked)[0];
  }

  value(term: Term): T {
    return this.#value(term)[0];
  }

  /** The engine never rounds, so a result from rounded numbers is only about equal to them. */
  relation(values: number[]): string {
    return values.every((value) => isExact(value, this.digits)) ? "=" : "≈";
  }

  /** name = symbols = numbers ≈ result, in pieces between which a line may break. */
  equation({ left, right }: Equation, withNumbers = true): T[] {
    const { pen } = this;
    const lead = (sign: string, [first, ...rest]: T[]): T[] => [pen.row([pen.operator(sign), first as T]), ...rest];
    const symbols = [this.name(left), ...lead(left.role === "new" ? "←" : "=", this.terms(right, "symbols"))];
    if (!withNumbers) return symbols;
    const terms = [left, ...termsOf(right)].filter((term) => term.role !== "setting");
    const sign = hasRest(right) ? "≈" : this.relation(terms.flatMap((term) => term.grid?.corner.flat() ?? term.value));
    const isPlain = right.op === "term" || right.op === "constant" || right.op === "because";
    return [...symbols, ...(isPlain ? [] : lead("=", this.terms(right, "numbers"))), ...lead(sign, [this.value(left)])];
  }
}
