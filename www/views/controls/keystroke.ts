// A box whose every keystroke is an edit. Those that follow one another closely are undone together.
import type { Command, Edit } from "../../lab/commands.js";

/** In milliseconds. */
const PAUSE = 1000;
const bursts = new WeakMap<EventTarget, { last: number }>();

export function keystroke({ target, timeStamp }: Event, edit: Edit): Command {
  const known = bursts.get(target as EventTarget);
  const gesture = known && timeStamp - known.last < PAUSE ? known : { last: 0 };
  gesture.last = timeStamp;
  bursts.set(target as EventTarget, gesture);
  return { type: "gesture", gesture, edit };
}
