// What the tutor says about an answer.
import type { Convention, Mistake, Verdict } from "../generated/core.js";
import type { Words } from "./index.js";

export function verdictText({ practice }: Words, { mark, mistakes }: Verdict, withNames = false): string {
  if (mark !== "wrong") return practice[mark];
  const cause = (mistake: Mistake): string => practice.mistakes[mistake] + (withNames ? ` (${mistake})` : "");
  return mistakes.length ? practice.wrong(mistakes.map(cause)) : practice.unknown;
}

/** The name of the button that takes up another book's convention. */
export function switchText({ practice, losses }: Words, convention: Convention): string {
  return "loss" in convention
    ? practice.switchLoss(losses[convention.loss])
    : practice.switchReduction[convention.reduction];
}

/** For a script, which has no button to press. */
export function checkMessage(words: Words, verdict: Verdict): string {
  const text = verdictText(words, verdict, true);
  const switches = verdict.conventions.map((convention) => `configure(${JSON.stringify(convention)})`);
  return switches.length ? `${text} ${words.practice.ifConvention} ${switches.join(words.practice.or)}` : text;
}
