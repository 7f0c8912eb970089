// A lab is one document. Saving, links, storage and Undo are all made from it, so none can forget a part.
import type { State } from "../api/state.js";
import type { Edit } from "./commands.js";
import type { Work } from "./given-table.js";
import type { Home } from "./storage/home.js";
import type { Origin } from "./ui.js";

export interface LabDocument extends Work {
  /** Where in the browser it is kept, if anywhere. No file or link holds this. */
  readonly home: Home | null;
}

/** Undo ends with the page, so what replaces the student's own work is stored beside it, and not over it. */
function homeAfter({ home, hasOwnWork }: LabDocument): Home | null {
  return home && hasOwnWork ? home.beside() : home;
}

export function replaced(before: LabDocument, state: Work, origin: Origin): LabDocument {
  return { ...state, home: homeAfter(before), hasOwnWork: origin === "file" || origin === "table" };
}

export function edited(before: LabDocument, { run, notes }: State, edit: Edit): LabDocument {
  const document = { ...before, run, notes };
  if (startsOver(edit)) return { ...document, home: homeAfter(before), hasOwnWork: false };
  if (clearsWork(before, edit)) return { ...document, home: homeAfter(before) };
  return { ...document, hasOwnWork: before.hasOwnWork || addsWork(edit) };
}

/** Whether an edit puts a whole lesson or example in place of what was there. */
function startsOver(edit: Edit): boolean {
  if (edit.type === "graph") return edit.edit.kind === "example";
  return "changes" in edit && !!edit.changes.lesson;
}

function nameOf(edit: Edit): string {
  return edit.type === "graph" ? edit.edit.kind : edit.type;
}

/** Whether one press takes away much that was typed or kept. */
function clearsWork({ notes }: State, edit: Edit): boolean {
  if (edit.type === "choose-code") return !!notes.printed;
  return ["clear-answers", "clear-form", "discard-form", "clear-kept-runs"].includes(nameOf(edit));
}

/** The other edits only run the lab, or show it in another way. */
function addsWork(edit: Edit): boolean {
  return !["reset", "descend", "keep-run", "show-graph", "close-graph"].includes(nameOf(edit));
}
