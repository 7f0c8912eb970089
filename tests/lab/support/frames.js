import { input } from "../../../www/api/errors.js";
import { createState } from "../../../www/api/state.js";
import { Lab } from "../../../www/lab/lab.js";

const NO_FRAMES = { request: () => 0, cancel() {}, prefersStill: () => true };

/** A lab whose frames never come. */
export const labFrom = (state, history) => new Lab({ ...state, home: null }, NO_FRAMES, () => {}, history);
export const labOf = (config, history) => labFrom(createState(config), history);

/** A lab after some updates, whose frames come when the test says. */
export function labAfter(updates, config) {
  const waiting = new Map();
  let requests = 0;
  const animation = {
    request(onFrame) {
      waiting.set(++requests, onFrame);
      return requests;
    },
    cancel: (request) => waiting.delete(request),
    prefersStill: () => true,
  };
  const lab = new Lab({ ...createState(config), home: null }, animation, () => {});
  lab.move((run) => run.run(input("run", updates)));
  /** Returns how many frames it took for the lab to have nothing left to do. */
  const settle = () => {
    let frames = 0;
    for (const [request, onFrame] of waiting) {
      waiting.delete(request);
      onFrame(16 * ++frames);
    }
    return frames;
  };
  return { lab, settle };
}
