// The languages. Each is one folder, and English gives the type that the others must fill.
import { en } from "./en/index.js";
import { zh } from "./zh/index.js";

export type Words = typeof en;

export const WORDS = { en, zh };
export type Language = keyof typeof WORDS;

/** The language that `tag` names; failing that the browser's; failing that English. */
export function languageOf(tag: string | null | undefined): Language {
  const codes = [tag ?? "", ...navigator.languages].map((tag) => tag.toLowerCase().split(/[-_]/)[0] ?? "");
  return codes.find((code): code is Language => Object.hasOwn(WORDS, code)) ?? "en";
}
