// "Use this table": from a plan to the lab's new document.
import { createState, type State, withChanges } from "../../../api/state.js";
import type { Config } from "../../../api/types.js";
import type { Overview, Reading, Table } from "../../../generated/core.js";
import { adjust } from "../../../lab/commands.js";
import type { GivenTable } from "../../../lab/given-table.js";
import { newOriginId } from "../../../lab/storage/origin.js";
import type { Screen } from "../../screen.js";
import { selfContained } from "./plan.js";

/** A table with fewer rows has none to spare for testing. */
const SPLIT_ROWS = 10;
/** The page runs a table for about this many updates, within these epochs. */
const UPDATES = 2000;
const LEAST_EPOCHS = 10;
const MOST_EPOCHS = 500;
const PACE = 100;

/** Whether it is the table in use, read in another way. Pasted text goes by its first line. */
function isRevision({ tableOrigin }: Screen, draft: GivenTable): boolean {
  const used = tableOrigin?.given;
  const nameOf = ({ file, pasted }: GivenTable): string | undefined => file?.name ?? pasted.split("\n", 1)[0];
  return !!used && nameOf(used) === nameOf(draft) && used.recipe === draft.recipe;
}

/** The student's settings. Those that depend on the kind of target give way if that has changed. */
function ownSettings({ settings, facts }: Screen, state: State, suited: Overview): Config {
  const { lesson: _lesson, data: _data, features: _features, cuts: _cuts, givenStart: _start, ...own } = settings;
  const { layers, loss, rate, ...others } = own;
  const always = { ...others, testShare: suited.settings.testShare === 0 ? 0 : settings.testShare };
  const classes = state.run.dataset().classes?.length ?? 0;
  const oldClasses = facts.results.classes.length;
  if (classes > 0 ? classes === oldClasses : oldClasses === 0 && loss === suited.settings.loss) {
    return { ...always, layers, loss, rate };
  }
  const refitted = [...layers.slice(0, -1), ...suited.settings.layers.slice(-1)];
  return { ...always, layers: refitted, rate: classes > 0 && oldClasses > 0 ? rate : undefined };
}

function fitted(screen: Screen, draft: GivenTable, state: State): State {
  const { run, notes } = state;
  const suited = run.overview(notes.display);
  if (isRevision(screen, draft)) {
    const { epochs, pace, log, chart } = screen.display;
    const settings = { ...ownSettings(screen, state, suited), epochs, pace, log, chart };
    return {
      run,
      notes: { ...withChanges(settings, (changes) => run.configure(changes, notes)), kept: [...screen.kept] },
    };
  }
  if (draft.recipe) return state;
  const needed = Math.ceil(UPDATES / suited.batchesPerEpoch / LEAST_EPOCHS) * LEAST_EPOCHS;
  return { run, notes: { ...notes, display: { ...notes.display, epochs: Math.min(needed, MOST_EPOCHS), pace: PACE } } };
}

function stateFor(screen: Screen, draft: GivenTable, data: Table, reading: Reading): State {
  const { panels, controls, hide, show, title, recipes, digits } = screen.display;
  const testShare = (reading.files[0]?.rows ?? 0) < SPLIT_ROWS ? 0 : undefined;
  const display = { panels, controls, hide, show, title, recipes, digits, testCurve: true };
  const state = createState({ ...display, lesson: draft.recipe || undefined, data, testShare });
  try {
    return fitted(screen, draft, state);
  } catch (error) {
    state.run.free();
    throw error;
  }
}

export function useTable(screen: Screen, draft: GivenTable, data: Table, reading: Reading): void {
  try {
    const state = stateFor(screen, draft, data, reading);
    const [dataId = ""] = state.run.tableIds();
    const id = newOriginId();
    const tableOrigin = { id, dataId, given: selfContained(draft) };
    screen.dispatch({ type: "open", state: { ...state, tableOrigin }, origin: "table" });
    // If this is undone, a table that was in use shows its own plan again, and a first table is still at hand.
    screen.dispatch(adjust({ drawer: null, table: { given: tableOrigin.given, originId: id } }));
  } catch (error) {
    screen.dispatch(adjust({ error }));
  }
}
