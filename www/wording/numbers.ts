// How numbers are written: tabular, with a true minus sign, and never as 0.0000 unless they are 0.
import type { Role } from "../generated/core.js";

const RAISED = "⁰¹²³⁴⁵⁶⁷⁸⁹";
/** The most significant digits by which a number is taken to have been typed, and not trained or drawn at random. */
const TYPED_DIGITS = 7;

const POINTED_THOUSANDS = /(?<![\d.])[1-9]\d{0,2}(?:\.\d{3})+(?!\d)/g;

export interface Signs {
  decimal: "." | ",";
  /** Between thousands. */
  group: string;
}

/** Whether `fixed` writes the whole of it. */
export function isExact(value: number, digits: number): boolean {
  return Math.abs(Number(value.toFixed(digits)) - value) <= 1e-14 * Math.abs(value) && Math.abs(value) < 1e6;
}

/** The mantissa and exponent of what `fixed` or `short` wrote, in plain digits. */
export function splitPower(text: string): [string, string | null] {
  const [, mantissa = "1", raised] = /^(?:(.*) × )?10([⁻⁰¹²³⁴-⁹]+)$/.exec(text) ?? [];
  return raised
    ? [mantissa, raised.replace(/./g, (digit) => (digit === "⁻" ? "−" : String(RAISED.indexOf(digit))))]
    : [text, null];
}

/**
 * Numbers as one language writes them. The core, links and saved states know only "plain" text, which has a decimal
 * point, so what is typed goes through `toPlain` and comes back through `fromPlain`.
 */
export class Format {
  /** Between numbers in a list. */
  readonly separator: "," | ";";
  readonly #hasComma: boolean;
  /** A number whose groups cannot be decimals, because it has two of them, or decimals as well. */
  readonly #grouped: RegExp;

  constructor(readonly signs: Signs) {
    this.#hasComma = signs.decimal === ",";
    this.separator = this.#hasComma ? ";" : ",";
    const group = `[${signs.group}]\\d{3}`;
    this.#grouped = new RegExp(`(?<![\\d.,])[1-9]\\d{0,2}(?:(?:${group})+,\\d+|(?:${group}){2,})(?![\\d.,])`, "g");
  }

  /** The digits of one number, such as a source has published, with this language's minus and decimal signs. */
  digits(plain: string): string {
    const text = plain.replace("-", "−");
    return this.#hasComma ? text.replace(".", ",") : text;
  }

  #scientific(value: number, decimals: number, trims: boolean): string {
    const [mantissa = "", exponent = ""] = value.toExponential(decimals).split("e");
    const raised = exponent.replace("+", "").replace(/./g, (digit) => RAISED[Number(digit)] ?? "⁻");
    const factor = this.digits(trims ? String(Number(mantissa)) : mantissa);
    return factor === "1" ? `10${raised}` : `${factor} × 10${raised}`;
  }

  /** To a fixed number of decimals, unless that would leave fewer than two significant digits. */
  fixed(value: number, digits = 4): string {
    if (!Number.isFinite(value)) return "—";
    const size = Math.abs(value);
    const isExtreme = size >= 1e6 || (size > 0 && size < 10 ** (1 - digits));
    return isExtreme ? this.#scientific(value, Math.max(1, digits - 3), false) : this.digits(value.toFixed(digits));
  }

  /** As one would type it: for settings, constants and the ticks of an axis. */
  short(value: number, significant = 10): string {
    const size = Math.abs(value);
    if (size >= 1e9 || (size > 0 && size < 1e-4)) return this.#scientific(value, significant - 1, true);
    return this.digits(String(Number(value.toPrecision(significant))));
  }

  /** An input, a target or a parameter: as it was typed (0.3, not 0.3000), or else as `fixed` writes it. */
  given(value: number, digits = 4): string {
    const isTyped = Math.abs(Number(value.toPrecision(TYPED_DIGITS)) - value) <= 1e-14 * Math.abs(value);
    return isTyped || isExact(value, digits)
      ? this.short(value, 14).replace(/^−?(?=10[⁻⁰¹²³⁴-⁹])/, "$&1 × ")
      : this.fixed(value, digits);
  }

  /** A number that has this role in an update. */
  inRole(role: Role, value: number, digits: number): string {
    if (role === "setting") return this.short(value);
    return role === "given" ? this.given(value, digits) : this.fixed(value, digits);
  }

  /** With no trailing zeros if it is exact, as in 3.5 × 2 = 7, and with enough digits to check by hand however small or large. */
  trimmed(role: Role, value: number, digits: number): string {
    const size = Math.abs(value);
    if (!Number.isFinite(value) || role === "setting") return this.inRole(role, value, digits);
    if (size >= 1e6) return this.short(value, size < 1e9 ? 9 : digits + 1);
    if (isExact(value, digits)) return this.given(value, digits);
    return size < 0.01 ? this.short(value, digits) : this.inRole(role, value, digits);
  }

  whole(value: number): string {
    if (value >= 1e15) return this.short(value, 2);
    return String(Math.round(value)).replace(/\B(?=(\d{3})+$)/g, this.signs.group);
  }

  percent(share: number, digits = 1): string {
    return `${this.digits((100 * share).toFixed(digits))}%`;
  }

  /** Numbers, or phrases that hold numbers, one after another. */
  list(items: string[]): string {
    return items.join(`${this.separator} `);
  }

  /**
   * The point and the comma change places. The core reads 0,5 as well as 0.5, and refuses 1,234 as ambiguous. So with
   * a decimal comma, both of the first are still read, 1,234 is a decimal, and it is 1.234 that is refused.
   */
  toPlain(typed: string): string {
    if (!this.#hasComma) return typed;
    return this.fromPlain(typed.replace(this.#grouped, (number) => number.replaceAll(this.signs.group, "")));
  }

  /**
   * Whether a pasted text is to be read as if it were typed. A point that cannot be between thousands shows that it
   * came from a program, and is plain already.
   */
  hasOwnSigns(pasted: string): boolean {
    return this.#hasComma && !pasted.replace(POINTED_THOUSANDS, "").match(/\d\.\d/);
  }

  /** What a field shows, so that `toPlain` gives the same back. */
  fromPlain(plain: string | number): string {
    const text = String(plain);
    return this.#hasComma ? text.replace(/[.,]/g, (sign) => (sign === "." ? "," : ".")) : text;
  }
}
