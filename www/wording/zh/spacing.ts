// Chinese has a space beside a Latin word or a number, and none between two words of its own.

/** For a sentence with a name in it that may be either, such as 阶跃 or tanh. Write the spaces, and this drops those too many. */
export function spaced(strings: TemplateStringsArray, ...names: (string | number | undefined)[]): string {
  return String.raw({ raw: strings }, ...names).replace(/(?<=\p{sc=Han}) (?=\p{sc=Han})/gu, "");
}
