// Format 1 kept a remembered lab in localStorage. It is copied from there once, and the original is left alone.
import { loadState, type State } from "../../api/state.js";
import { versionsOf } from "./database.js";
import { Home, type Identity } from "./home.js";

/** It was stored without the run that the page configured, so its lesson is all that can tell. */
function isOfThisRun({ run, notes }: State, pageLesson: string | null, identity: Identity): boolean {
  const { lesson } = run.overview(notes.display).settings;
  const { preset, recipes } = identity.display;
  return lesson === null || [pageLesson, preset, ...recipes].includes(lesson);
}

/** Gives the state if it is work on this run. Work on another is stored, to be offered. */
export async function adoptFormat1(
  text: string,
  identity: Identity,
  pageLesson: string | null,
): Promise<(State & { home: Home }) | null> {
  const versions = await versionsOf(identity.lab).catch(() => []);
  if (versions.length > 0) return null;
  const state = { ...loadState(text), hasOwnWork: true };
  const isCurrent = isOfThisRun(state, pageLesson, identity);
  const home = new Home(isCurrent ? identity : { ...identity, run: "format 1" });
  home.markEdited();
  await home.write(state).catch(() => {});
  if (isCurrent) return { ...state, home };
  state.run.free();
  return null;
}
