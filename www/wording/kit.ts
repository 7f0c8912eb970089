// What the language files are written with.

import type { Reason } from "../api/errors.js";
import type { Takes } from "../generated/core.js";

/** A sentence with formulas in it. */
export function rich(strings: TemplateStringsArray, ...parts: unknown[]): unknown[] {
  return strings.flatMap((text, i) => (i < parts.length ? [text, parts[i]] : [text]));
}

export type Refusals = { [Code in Reason["code"]]: (reason: Reason & { code: Code }) => string };
export type Wants = { [Kind in Takes["kind"]]: (takes: Takes & { kind: Kind }) => string };

export function wanted(wants: Wants, takes: Takes): string {
  return (wants[takes.kind] as (takes: Takes) => string)(takes);
}

/** One of three texts, by the sign of a number. */
export function bySign<T>(sign: number, negative: T, zero: T, positive: T): T {
  return sign < 0 ? negative : sign > 0 ? positive : zero;
}
