// Errors that can be told to the user, in any language.
import { Input, type Limit, limitOf, readNumber } from "../generated/core.js";
import { ENGLISH, type Words } from "../wording/index.js";
import type { Reason } from "../wording/kit.js";
import type { Format } from "../wording/numbers.js";

export class LabError extends Error {
  constructor(readonly reason: Reason) {
    super(describe(reason, ENGLISH));
  }
}

export function tooLarge(key: string, limit: Limit): LabError {
  return new LabError({ code: "too-large", key, limit, most: limitOf(limit) });
}

function describe(reason: Reason, words: Words): string {
  return (words.errors[reason.code] as (reason: Reason) => string)(reason);
}

/** The core throws a code and its values. Anything else is passed on as it is. */
export function asError(thrown: unknown): Error {
  if (thrown instanceof Error) return thrown;
  const isReason = typeof thrown === "object" && thrown !== null && "code" in thrown;
  return isReason ? new LabError(thrown as Reason) : new Error(String(thrown));
}

/** What was typed into a field is refused under that field's name, and not under a key of the configuration. */
export function messageOf(thrown: unknown, words: Words, field?: string): string {
  const error = asError(thrown);
  if (!(error instanceof LabError)) return error.message;
  const { reason } = error;
  if (!field || !("key" in reason)) return describe(reason, words);
  const asTyped = reason.code === "bad-value" ? { got: words.format.fromPlain(reason.got) } : {};
  return describe({ ...reason, ...asTyped, key: field } as Reason, words);
}

/** A caller's value, copied into the core. `key` names it in errors. */
export function input(key: string, value: unknown): Input {
  return new Input(key, value);
}

export function typedNumber(text: string, format: Format): number {
  const value = readNumber(format.toPlain(text));
  if (value === undefined) throw new LabError({ code: "not-a-number", text: text.slice(0, 40) });
  return value;
}

export function wholeNumber(value: number, least: number, most: number): number {
  if (Number.isInteger(value) && value >= least && value <= most) return value;
  throw new LabError({ code: "bad-value", key: "", got: value, takes: { kind: "whole", least, most } });
}
