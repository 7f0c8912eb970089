// What the tutor says about an answer.
import type { Mark, Mistake } from "../generated/core.js";
import type { Words } from "./index.js";

export function verdictText({ practice }: Words, mark: Mark, mistakes: Mistake[], withNames = false): string {
  if (mark !== "wrong") return practice[mark];
  return mistakes.length
    ? practice.wrong(mistakes.map((mistake) => practice.mistakes[mistake] + (withNames ? ` (${mistake})` : "")))
    : practice.unknown;
}
