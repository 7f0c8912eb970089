// From attributes, inline JSON and the address to the state that a page asks for.
import { LabError } from "../api/errors.js";
import { createState, loadState, type State, withChanges } from "../api/state.js";
import type { Config } from "../api/types.js";
import { configKeys, type DataSummary, fingerprint } from "../generated/core.js";
import { NO_TABLE, type TableOrigin } from "../lab/given-table.js";
import { linkName } from "./identity.js";

/** These belong to the element, not to the configuration. */
export const OWN_KEYS = ["lang", "theme", "lab", "state"];
const WORD_LISTS = ["hide", "show", "controls", "learn"];
/** The bare attribute means true. */
const FLAGS = ["present", "practice"];
const TEXTS = ["title", "lesson", "chosen", "formula", "example"];

export interface Options {
  config: Config;
  /** Inline JSON may be a saved state, which `config` then changes. */
  saved: string | null;
}

export const camelCase = (name: string): string => name.replace(/-(.)/g, (_, letter: string) => letter.toUpperCase());

/** `0.5` is a number and `[…]` a list; what is not JSON is text. */
export function parsed(key: string, text: string): unknown {
  if (TEXTS.includes(key)) return text;
  if (FLAGS.includes(key) && text === "") return true;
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
  const isForThis = element.hasAttribute("page") || (options.has("lab") && options.get("lab") === linkName(element));
  return isForThis ? options : new URLSearchParams();
}

function inlineJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch (error) {
    throw new LabError({ code: "bad-json", detail: (error as Error).message });
  }
}

/** The inline JSON, then the attributes, then the address. */
export function readOptions(element: HTMLElement): Options {
  // Some hosts drop the type when they swap pages.
  const inline = element.querySelector(":scope > script")?.textContent?.trim() || "{}";
  const given = inlineJson(inline);
  const isObject = typeof given === "object" && given !== null && !Array.isArray(given);
  if (!isObject) return { config: given as Config, saved: null };

  const config: Record<string, unknown> = {};
  const known = configKeys();
  for (const { name, value } of element.attributes) {
    const key = camelCase(name);
    if (known.includes(key)) config[key] = parsed(key, value);
  }
  for (const [name, value] of element.hasAttribute("page") ? linkOptions(element) : []) {
    const key = camelCase(name);
    if (!OWN_KEYS.includes(key)) config[key] = parsed(key, value);
  }
  if ("format" in given) return { config, saved: inline };
  const all = { ...given, ...config };
  return { config: "data" in all || "lesson" in all ? all : { lesson: "textbook", ...all }, saved: null };
}

export function stateOf({ config, saved }: Options): State {
  if (!saved) return createState(config);
  const { run, notes } = loadState(saved);
  try {
    return { run, notes: withChanges(config, (changes) => run.configure(changes, notes)) };
  } catch (error) {
    run.free();
    throw error;
  }
}

/** The same for any options that ask for the same run, however they show it. */
export function runOf({ config, saved }: Options): string {
  return withChanges(config, (changes) => changes.runFingerprint) + (saved ? fingerprint(saved) : "");
}

/** A table in the options, as if the user had given it. `summary` is of the data that it gave. */
export function tableOriginOf({ config: { data } }: Options, summary: DataSummary): TableOrigin | undefined {
  if (summary.kind !== "table" || typeof data !== "object" || !("table" in data)) return undefined;
  const { table, test, ...choices } = data;
  const files = { file: { name: "", content: table }, test: test ? { name: "", content: test } : null };
  return { id: `page ${summary.id}`, dataId: summary.id, given: { ...NO_TABLE, ...files, choices } };
}
