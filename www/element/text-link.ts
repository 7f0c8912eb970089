// What a link in the text, such as #lab=xor&rate=0.5&step=3, asks of a lab, and doing it as one edit.
import { input, LabError } from "../api/errors.js";
import { type State, withChanges } from "../api/state.js";
import type { Config } from "../api/types.js";
import { configKeys, type GraphNotes, type KeptRun, limitOf, type Takes } from "../generated/core.js";
import { adjust } from "../lab/commands.js";
import { applyEdit, keptWith } from "../lab/edits.js";
import type { Lab } from "../lab/lab.js";
import { isSameButForPlace, isSameRun } from "../lab/sameness.js";
import { PANELS } from "../views/panels/index.js";
import { camelCase, type Options, OWN_KEYS, parsed, stateOf } from "./options.js";

const LINK_KEYS = ["fresh", "keep", "step", "play", "see"];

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

/** Where the link's result is: in these panels, in the `text` around the link, or with none in the whole lab. */
export function sightsOf(link: URLSearchParams): string[] {
  const known = ["text", ...Object.keys(PANELS)];
  const names = (link.get("see") ?? "").split(/[\s,]+/).filter(Boolean);
  const unknown = names.find((name) => !known.includes(name));
  if (unknown) throw refusal("see", unknown, { kind: "forms", forms: known });
  return names;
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

/** The state that the link sets up. It is made apart from the lab, so a link that is refused changes nothing. */
function setUp({ document, facts }: Lab, { changes, isFresh, keepsRun, step }: Request, page: Options): State {
  const editsRun = withChanges(changes, ({ isEdit }) => isEdit);
  if (isFresh) {
    const { run, notes } = stateOf({ ...page, config: { ...page.config, ...changes } });
    // All but the set-up is the student's own work, such as answers, kept runs and a drawing, and it stays.
    const { display: _display, focus: _focus, graph: _graph, form: _form, ...work } = document.notes;
    return { run, notes: { ...notes, ...work, answers: changes.answers ? notes.answers : work.answers } };
  }
  // "Three updates at this rate" means all three, so with a step the settings hold from the start.
  const isFromStart = (step !== null && editsRun) || (keepsRun && facts.overview.step > 0);
  if (isFromStart) return applyEdit(document, facts, { type: "restart", changes });
  if (editsRun) return applyEdit(document, facts, { type: "configure", changes, at: "shown-update" });
  const notes = withChanges(changes, (shown) => document.run.configure(shown, document.notes));
  return { run: document.run.copy(), notes };
}

/** A link that sets up the very run that is on screen has nothing to compare it with. */
function keptRuns({ document, facts }: Lab, { changes, isFresh, keepsRun }: Request, state: State): KeptRun[] {
  const { kept } = document.notes;
  if (!keepsRun || facts.overview.step === 0) return kept;
  const setsRunUp = isFresh || Object.keys(changes).length > 0;
  return setsRunUp && isSameRun(document, state) ? kept : keptWith(facts, kept);
}

/** A graph's steps are its nodes, and all of them are within reach. */
function walk(lab: Lab, { step, plays }: Request, { position, chosen }: GraphNotes): void {
  if (typeof step === "number") lab.execute({ type: "seek", step });
  else lab.execute(step === "end" || plays ? { type: "play" } : { type: "visit", position, chosen });
}

/** Goes as far as it can at once, and then over several frames. */
function travel(lab: Lab, { step, plays }: Request, start: number): void {
  const { goal, span } = lab.facts.overview;
  const target = (step === "end" ? goal : step) ?? start;
  const playsToStep = plays && step !== null;
  lab.execute({ type: "pause" });
  lab.move((run) => run.seek(input("step", playsToStep ? Math.min(span.first, target) : run.quickStep(target))));
  const { overview } = lab.facts;
  if (plays && step === null) lab.execute({ type: "play" });
  else if (target > overview.step && !overview.diverged)
    lab.execute(plays ? { type: "play", until: target } : { type: "seek", step: target });
}

/** One Undo takes back all that it sets up. If the lab is set up so already, the link only moves the run. */
export function followLink(lab: Lab, link: URLSearchParams, page: Options): void {
  const request = requestOf(link);
  const made = setUp(lab, request, page);
  const { run } = made;
  const notes = { ...made.notes, kept: keptRuns(lab, request, made) };
  const { step, goal } = run.overview(notes.display);
  if (request.step === "end" && goal === null && !notes.graph) {
    run.free();
    throw new LabError({ code: "no-end" });
  }
  const isNews = !isSameButForPlace(lab.document, { run, notes });
  if (isNews) lab.execute({ type: "open", state: { ...lab.document, run, notes }, origin: "text" });
  else run.free();
  if (notes.graph) walk(lab, request, notes.graph);
  else travel(lab, request, step);
  if (isNews) lab.execute(adjust({ notice: { kind: "opened", origin: "text" } }));
}
