// Whether a command has changed anything. One that has not leaves nothing to undo.
import type { State } from "../api/state.js";
import type { Notes } from "../generated/core.js";
import { isSame } from "./difference.js";

/** A run is a function of its settings and its edits, wherever it stands. */
export function isSameRun(one: State, other: State): boolean {
  const outline = ({ run, notes }: State): unknown => {
    const { settings, lastEdit, span } = run.overview(notes.display);
    return [settings, lastEdit, span.first];
  };
  const edits = ({ run, notes }: State): unknown => JSON.parse(run.saveWithoutTables(notes)).run.edits;
  // A large run is slow to write out, and the outline tells nearly all runs apart.
  return isSame(outline(one), outline(other)) && isSame(edits(one), edits(other));
}

/** The focus is left out, and so is the place in a graph. A note that is empty is as good as none. */
function hasSameNotes(one: Notes, other: Notes): boolean {
  const note = (notes: Notes, key: keyof Notes): unknown => {
    if (key === "graph") return notes.graph && { ...notes.graph, position: 0, chosen: null };
    const value = notes[key];
    return value === "" || (Array.isArray(value) && value.length === 0) ? undefined : value;
  };
  const keys = Object.keys({ ...one, ...other }) as (keyof Notes)[];
  return keys.every((key) => key === "focus" || isSame(note(one, key), note(other, key)));
}

/** Whether moves alone lead from one to the other. */
export function isSameButForPlace(one: State, other: State): boolean {
  return hasSameNotes(one.notes, other.notes) && isSameRun(one, other);
}

export function isSameState(one: State, other: State): boolean {
  const place = ({ run, notes: { display, graph } }: State): unknown => {
    const { step, span } = run.overview(display);
    return [step, span, graph?.position];
  };
  return isSame(place(one), place(other)) && isSameButForPlace(one, other);
}
