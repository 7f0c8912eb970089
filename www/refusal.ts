// Errors that can be told to the user, in any language.
import { type Limit, limitOf, type Problem, type TableError } from "./generated/core.js";
import { en } from "./wording/en.js";
import type { Words } from "./wording/index.js";
import type { TableFileProblem } from "./wording/tables/kit.js";

/** What the core refuses, and what the page does. */
export type Reason =
  | Problem
  | { code: "not-started" | "freed" | "blocked" | "old-browser" }
  | TableError
  | TableFileProblem
  | { code: "bad-json"; detail: string }
  | { code: "not-a-number"; text: string };

export class Refusal extends Error {
  constructor(readonly reason: Reason) {
    super(describe(reason, en));
  }
}

export function tooLarge(key: string, limit: Limit): Refusal {
  return new Refusal({ code: "too-large", key, limit, most: limitOf(limit) });
}

function describe(reason: Reason, words: Words): string {
  return (words.refusals[reason.code] as (reason: Reason) => string)(reason);
}

/** The core throws a code and its values. Anything else is passed on as it is. */
export function asError(thrown: unknown): Error {
  if (thrown instanceof Error) return thrown;
  return typeof thrown === "object" && thrown && "code" in thrown
    ? new Refusal(thrown as Reason)
    : new Error(String(thrown));
}

export function messageOf(thrown: unknown, words: Words): string {
  const error = asError(thrown);
  return error instanceof Refusal ? describe(error.reason, words) : error.message;
}
