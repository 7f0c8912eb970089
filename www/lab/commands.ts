// Everything that can be done to a lab. A click and a script's call both end as one of these.
import type { Address } from "../api/quantity.js";
import type { Config } from "../api/types.js";
import type { AssignmentDraft, GraphEdit, LayerParameters, Notes, PracticeAnswer, Remedy } from "../generated/core.js";
import type { CodeChoices } from "./code-choices.js";
import type { Texts } from "./form/fields.js";
import type { Work } from "./given-table.js";
import type { Home } from "./storage/home.js";
import type { Origin, Stroke, Ui } from "./ui.js";

/**
 * Where on the timeline an edit is made. A student edits the update on screen, which is then made again.
 * A script edits the step that the run stands at.
 */
export type Place = "shown-update" | "this-step";

/** Each of these can be undone. */
export type Edit =
  /** If it has only keys of the display it is no edit, and Undo passes over it. */
  | { type: "configure"; changes: Config; at: Place }
  | { type: "set-parameters"; parameters: LayerParameters[] }
  | { type: "set-number"; quantity: Address; value: number }
  | { type: "reset"; at: Place }
  /** Starts again with the present settings and these changes. */
  | { type: "restart"; changes: Config }
  /** The same, from the last weights that were typed, wherever in the run that was. */
  | { type: "rebuild"; changes: Config }
  /** Starts again with these changes, and goes on to this step if that is quick. */
  | { type: "rerun"; changes: Config; step: number }
  | { type: "remedy"; remedy: Remedy }
  | { type: "keep-run" }
  | { type: "clear-kept-runs" }
  | { type: "answer"; answer: PracticeAnswer }
  | { type: "clear-answers" }
  /** Goes back one update, with the answers that were meant for it. */
  | { type: "take-answers-back" }
  /** Types in the homework form. Once the form is whole, the run starts again from it. */
  | { type: "fill-form"; texts: Texts }
  | { type: "clear-form" }
  | { type: "draw"; stroke: Stroke }
  | { type: "clear-drawing" }
  /** Drops what the run has not taken from the form. */
  | { type: "discard-form" }
  /** Draws new arrays for a starter script. */
  | { type: "choose-code"; choices: CodeChoices }
  /** Holds what the student's program printed. */
  | { type: "print"; text: string }
  | { type: "draft-assignment"; draft: AssignmentDraft }
  | { type: "graph"; edit: GraphEdit }
  /** Shows the update on screen as a graph, until that is closed. */
  | { type: "show-graph" }
  | { type: "close-graph" };

/** Puts another state in the lab, which then owns it. With no `home` it is a change to the present document. */
export type Open = { type: "open"; state: Work; origin: Origin; home?: Home | null };

export type Move =
  | { type: "step" }
  | { type: "back" }
  /** It stops at `until`, or else at the end of the run. */
  | { type: "play"; until?: number }
  | { type: "pause" }
  | { type: "seek"; step: number }
  /** Holds one phase of the update. Past either end is the next update, or the one before. */
  | { type: "walk"; phase: number }
  /** Goes to a place in the walk through a graph. */
  | { type: "visit"; position: number; chosen: number | null };

export type Command =
  | Edit
  | Open
  | Move
  /** One edit of a drag, or of a burst of typing. Those in a row with the same `gesture` are undone as one. */
  | { type: "gesture"; gesture: object; edit: Edit }
  | { type: "undo" }
  | { type: "redo" }
  /** Answers "why?" about a number. */
  | { type: "ask"; quantity: Address }
  /** Shows the row that the user knows by this number. */
  | { type: "choose-row"; number: number }
  /** The page's own options have changed, but not the run that they ask for. */
  | { type: "follow-page"; before: Notes; after: Notes }
  | { type: "adjust"; ui: Partial<Ui> };

/** The usual commands, for short. */
export const show = (changes: Config): Command => ({ type: "configure", changes, at: "this-step" });
export const change = (changes: Config): Command => ({ type: "configure", changes, at: "shown-update" });
export const restart = (changes: Config): Command => ({ type: "restart", changes });
export const rerun = (changes: Config, step: number): Edit => ({ type: "rerun", changes, step });
export const adjust = (ui: Partial<Ui>): Command => ({ type: "adjust", ui });
