// From attributes, inline JSON and the address to a configuration or a saved state.

import { Refusal } from "../api/errors.js";
import type { Config } from "../api/types.js";
import { configKeys } from "../generated/core.js";

/** These belong to the element, not to the configuration. */
const OWN_KEYS = ["lang", "theme", "lab", "state"];
const WORD_LISTS = ["hide", "show", "controls"];
const TEXTS = ["title", "lesson", "chosen"];

const camelCase = (name: string): string => name.replace(/-(.)/g, (_, letter: string) => letter.toUpperCase());

/** `0.5` is a number and `[…]` a list; what is not JSON is text. */
function parsed(key: string, text: string): unknown {
  if (TEXTS.includes(key)) return text;
  if (WORD_LISTS.includes(key) && !text.startsWith("[")) return text.split(/[\s,]+/).filter(Boolean);
  try {
    return JSON.parse(text);
  } catch {
    return text;
  }
}

/** The options in the address, if they are meant for this lab. */
export function linkOptions(element: HTMLElement): URLSearchParams {
  const options = new URLSearchParams(location.hash.slice(1));
  return element.hasAttribute("page") || (options.has("lab") && options.get("lab") === labName(element))
    ? options
    : new URLSearchParams();
}

/** How a link names a lab on its page: by its id, or else by its place. */
export function labName(element: HTMLElement): string {
  return element.id || String([...document.querySelectorAll<HTMLElement>("backprop-lab")].indexOf(element) + 1);
}

/** The inline JSON, then the attributes, then the address. Inline JSON may also be a saved state. */
export function readOptions(element: HTMLElement): { config: Config; saved: string | null } {
  // Some hosts drop the type when they swap pages.
  const inline = element.querySelector(":scope > script")?.textContent?.trim();
  let given: Record<string, unknown>;
  try {
    given = JSON.parse(inline || "{}");
  } catch (error) {
    throw new Refusal({ code: "bad-json", detail: (error as Error).message });
  }
  if (typeof given !== "object" || given === null || Array.isArray(given))
    return { config: given as Config, saved: null };
  const known = configKeys();
  const attributes = Array.from(element.attributes, ({ name, value }) => [camelCase(name), value] as const).filter(
    ([key]) => known.includes(key),
  );
  const link = element.hasAttribute("page")
    ? Array.from(linkOptions(element), ([name, value]) => [camelCase(name), value] as const)
    : [];
  const pairs = [...attributes, ...link.filter(([key]) => !OWN_KEYS.includes(key))];
  const config = Object.fromEntries(pairs.map(([key, text]) => [key, parsed(key, text)]));
  if ("format" in given) return { config, saved: inline ?? null };
  const all = { ...given, ...config };
  return { config: "data" in all || "lesson" in all ? all : { lesson: "textbook", ...all }, saved: null };
}
