// All that a saved state holds: a run, which lives in the core, and the notes beside it.
import { Changes, type Focus, type Notes, Opened, type Run, type SplitConfig } from "../generated/core.js";
import { input, LabError } from "./errors.js";
import type { Config } from "./types.js";

/** Whoever holds one must free its run. */
export interface State {
  readonly run: Run;
  readonly notes: Notes;
}

/** The five phases in which an update is revealed. */
export const FORWARD = 1;
export const ERROR = 2;
export const HUBS = 3;
export const DERIVATIVES = 4;
export const UPDATE = 5;

export const NO_FOCUS: Focus = { phase: UPDATE, topic: null, row: null };

/** Reads and checks a configuration, and lends it to `use`. */
export function withChanges<T>(config: Config, use: (changes: Changes) => T): T {
  const changes = new Changes(input("configuration", config));
  try {
    return use(changes);
  } finally {
    changes.free();
  }
}

function stateOf(opened: Opened): State {
  const notes = opened.notes();
  return { notes, run: opened.intoRun() };
}

export function createState(config: Config): State {
  return stateOf(withChanges(config, Opened.create));
}

/** `tables` are those that were saved apart from it. */
export function loadState(text: string, tables: string[] = []): State {
  if (typeof text !== "string") throw new LabError({ code: "damaged-state" });
  return stateOf(Opened.load(text, tables));
}

export function joinConfig({ run, display, answers, graph }: SplitConfig): Config {
  return { ...run, ...display, ...answers, ...graph };
}
