// How numbers are written: tabular, with a true minus sign, and never as 0.0000 unless they are 0.
import type { Role } from "../generated/core.js";

const RAISED = "⁰¹²³⁴⁵⁶⁷⁸⁹";

const minus = (text: string): string => text.replace("-", "−");

function scientific(value: number, decimals: number, trims: boolean): string {
  const [mantissa = "", exponent = ""] = value.toExponential(decimals).split("e");
  const raised = exponent.replace("+", "").replace(/./g, (digit) => RAISED[Number(digit)] ?? "⁻");
  const factor = minus(trims ? String(Number(mantissa)) : mantissa);
  return factor === "1" ? `10${raised}` : `${factor} × 10${raised}`;
}

/** To a fixed number of decimals, unless that would leave fewer than two significant digits. */
export function fixed(value: number, digits = 4): string {
  if (!Number.isFinite(value)) return "—";
  const size = Math.abs(value);
  if (size >= 1e6 || (size > 0 && size < 10 ** (1 - digits))) return scientific(value, Math.max(1, digits - 3), false);
  return minus(value.toFixed(digits));
}

/** As one would type it: for settings, constants and the ticks of an axis. */
export function short(value: number, significant = 10): string {
  const size = Math.abs(value);
  if (size >= 1e9 || (size > 0 && size < 1e-4)) return scientific(value, significant - 1, true);
  return minus(String(Number(value.toPrecision(significant))));
}

/** The most significant digits by which a number is taken to have been typed, and not trained or drawn at random. */
const TYPED_DIGITS = 7;

/** An input, a target or a parameter: as it was typed (0.3, not 0.3000), or else as `fixed` writes it. */
export function given(value: number, digits = 4): string {
  const isTyped = Math.abs(Number(value.toPrecision(TYPED_DIGITS)) - value) <= 1e-14 * Math.abs(value);
  return isTyped || isExact(value, digits)
    ? short(value, 14).replace(/^−?(?=10[⁻⁰¹²³⁴-⁹])/, "$&1 × ")
    : fixed(value, digits);
}

/** A number that has this role in an update. */
export function inRole(role: Role, value: number, digits: number): string {
  if (role === "setting") return short(value);
  return role === "given" ? given(value, digits) : fixed(value, digits);
}

export function whole(value: number): string {
  return value >= 1e15 ? short(value, 2) : String(Math.round(value)).replace(/\B(?=(\d{3})+$)/g, ",");
}

export function percent(share: number, digits = 1): string {
  return `${(100 * share).toFixed(digits)}%`;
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

/** With no trailing zeros if it is exact, as in 3.5 × 2 = 7, and with enough digits to check by hand however small or large. */
export function trimmed(role: Role, value: number, digits: number): string {
  const size = Math.abs(value);
  if (!Number.isFinite(value) || role === "setting") return inRole(role, value, digits);
  if (size >= 1e6) return short(value, size < 1e9 ? 9 : digits + 1);
  if (isExact(value, digits)) return given(value, digits);
  return size < 0.01 ? short(value, digits) : inRole(role, value, digits);
}
