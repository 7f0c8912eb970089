// Finds a lab's words. English gives the type that the other languages must fill, and stands in for those that are missing.
import { words as ENGLISH } from "./en/index.js";
import * as languages from "./languages.js";
import { nearestLanguage } from "./matching.js";

export { ENGLISH };

export type Words = typeof ENGLISH;

/** English is first. */
export const LANGUAGES: readonly Words[] = [...new Set([ENGLISH, ...Object.values(languages)])];

export const TAGS = LANGUAGES.map(({ tag }) => tag);

/** In the language that `tag` names; failing that the browser's; failing that English. */
export function wordsFor(tag: string | null | undefined): Words {
  const nearest = nearestLanguage([tag ?? "", ...navigator.languages], TAGS);
  return LANGUAGES.find((words) => words.tag === nearest) ?? ENGLISH;
}
