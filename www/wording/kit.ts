// What the language files are written with.

import type { Difference, Problem, Syntax, TableError, Takes } from "../generated/core.js";
import type { TableFileProblem } from "./reader-kit.js";

/** What the core refuses, and what the page does. */
export type Reason =
  | Problem
  | { code: "not-started" | "freed" | "blocked" | "old-browser" }
  | TableError
  | TableFileProblem
  | { code: "no-end" }
  | { code: "not-assignment" | "newer-assignment" | "no-course" }
  | { code: "too-many-sheets"; most: number }
  | { code: "no-such-lab"; name: string }
  | { code: "bad-json"; detail: string }
  | { code: "not-a-number"; text: string };

/** What the numbers in some columns of a table stand for. */
export interface Coded {
  note: string;
  columns: Partial<Record<string, Record<number, string>>>;
}

/** A sentence with formulas in it. */
export function rich(strings: TemplateStringsArray, ...parts: unknown[]): unknown[] {
  return strings.flatMap((text, i) => (i < parts.length ? [text, parts[i]] : [text]));
}

export type ErrorWords = { [Code in Reason["code"]]: (reason: Reason & { code: Code }) => string };
export type Wants = { [Kind in Takes["kind"]]: (takes: Takes & { kind: Kind }) => string };

export function wanted(wants: Wants, takes: Takes): string {
  return (wants[takes.kind] as (takes: Takes) => string)(takes);
}

export type DifferenceWords = {
  [Kind in Difference["kind"]]: (label: string, difference: Difference & { kind: Kind }) => string;
};

/** `found` is the text at the place of the error. */
export type SyntaxWords = { [Kind in Syntax["kind"]]: (problem: Syntax & { kind: Kind }, found: string) => string };

export function syntaxText(words: SyntaxWords, { problem, found }: { problem: Syntax; found: string }): string {
  return (words[problem.kind] as (problem: Syntax, found: string) => string)(problem, found);
}

/** One of three texts, by the sign of a number. */
export function bySign<T>(sign: number, negative: T, zero: T, positive: T): T {
  return sign < 0 ? negative : sign > 0 ? positive : zero;
}
