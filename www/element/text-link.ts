// What a link in the text, such as #lab=xor&rate=0.5&step=3, asks of a lab, and doing it as one edit.
import { input, LabError } from "../api/errors.js";
import { withChanges } from "../api/state.js";
import type { Config } from "../api/types.js";
import { configKeys, limitOf, type Takes } from "../generated/core.js";
import { adjust, change, restart } from "../lab/commands.js";
import type { LabDocument } from "../lab/document.js";
import { Lab } from "../lab/lab.js";
import type { Animation } from "../lab/player.js";
import { camelCase, type Options, OWN_KEYS, parsed, stateOf } from "./options.js";

const LINK_KEYS = ["fresh", "keep", "step", "play"];
const NO_ANIMATION: Animation = { request: () => 0, cancel: () => {}, prefersStill: () => true };

interface Request {
  changes: Config;
  /** Start from the page's own options, and not from what the student has made of them. */
  isFresh: boolean;
  /** Leave the run on screen on the chart, to compare with. */
  keepsRun: boolean;
  step: number | "end" | null;
  plays: boolean;
}

/** A link with a `state` opens a document of its own, and one with only a name goes to the lab. */
export function isCommand(link: URLSearchParams): boolean {
  return link.has("lab") && !link.has("state") && [...link.keys()].some((key) => !OWN_KEYS.includes(key));
}

function refusal(key: string, text: string, takes: Takes): LabError {
  return new LabError({ code: "bad-value", key, got: JSON.stringify(text.slice(0, 40)), takes });
}

function flag(link: URLSearchParams, key: string): boolean {
  const text = link.get(key) ?? "false";
  if (!["", "true", "false"].includes(text)) throw refusal(key, text, { kind: "forms", forms: ["true", "false"] });
  return text !== "false";
}

function stepOf(text: string | null): Request["step"] {
  if (text === null || text === "end") return text;
  const most = limitOf("updates");
  if (!/^\d+$/.test(text)) throw refusal("step", text, { kind: "forms", forms: ["0, 1, 2, …", '"end"'] });
  if (Number(text) > most) throw refusal("step", text, { kind: "whole", least: 0, most });
  return Number(text);
}

function requestOf(link: URLSearchParams): Request {
  const known = [...LINK_KEYS, ...configKeys()];
  const changes: Record<string, unknown> = {};
  for (const [name, text] of link) {
    const key = camelCase(name);
    if (OWN_KEYS.includes(key) || LINK_KEYS.includes(key)) continue;
    if (!known.includes(key)) throw new LabError({ code: "unknown-key", key: name, known });
    changes[key] = parsed(key, text);
  }
  const step = stepOf(link.get("step"));
  return { changes, step, isFresh: flag(link, "fresh"), keepsRun: flag(link, "keep"), plays: flag(link, "play") };
}

function copyOf(document: LabDocument): LabDocument {
  return { ...document, run: document.run.copy() };
}

function setUp(draft: Lab, { changes, isFresh, keepsRun, step }: Request, page: Options): void {
  if (keepsRun && draft.facts.overview.step > 0) draft.execute({ type: "keep-run" });
  if (isFresh) {
    const { run, notes } = stateOf({ ...page, config: { ...page.config, ...changes } });
    // All but the set-up is the student's own work, such as answers, kept runs and a drawing, and it stays.
    const { display: _display, focus: _focus, graph: _graph, form: _form, ...work } = draft.document.notes;
    const answers = changes.answers ? notes.answers : work.answers;
    const state = { ...draft.document, run, notes: { ...notes, ...work, answers } };
    draft.execute({ type: "open", state, origin: "text" });
    return;
  }
  // "Three updates at this rate" means all three, so with a step the settings hold from the start.
  const isFromStart = step !== null && withChanges(changes, ({ isEdit }) => isEdit);
  draft.execute(isFromStart ? restart(changes) : change(changes));
}

/** Goes as far as it can at once, and returns the step that is asked for. */
function approach(draft: Lab, { step, plays }: Request): number | null {
  const { graph, overview } = draft.facts;
  if (graph) {
    // Its steps are nodes, and all of them are within reach.
    if (step !== null || plays) draft.execute({ type: "seek", step: typeof step === "number" ? step : graph.length });
    return null;
  }
  const { goal, span } = overview;
  const target = step === "end" ? goal : step;
  if (step === "end" && goal === null) throw new LabError({ code: "no-end" });
  if (target === null) return null;
  draft.move((run) => run.seek(input("step", plays ? Math.min(span.first, target) : run.quickStep(target))));
  return target;
}

/** The work is done on a draft, so a link that is refused changes nothing, and one Undo takes all of it back. */
export function followLink(lab: Lab, link: URLSearchParams, page: Options): void {
  const request = requestOf(link);
  const draft = new Lab({ ...copyOf(lab.document), home: null }, NO_ANIMATION, () => {});
  try {
    setUp(draft, request, page);
    const target = approach(draft, request);
    lab.execute({ type: "open", state: copyOf(draft.document), origin: "text" });
    const { notice } = lab.ui;
    const { step, diverged } = lab.facts.overview;
    if (target === null && request.plays && !lab.facts.graph) lab.execute({ type: "play" });
    if (target !== null && target > step && !diverged)
      lab.execute(request.plays ? { type: "play", until: target } : { type: "seek", step: target });
    lab.execute(adjust({ notice }));
  } finally {
    draft.close();
  }
}
