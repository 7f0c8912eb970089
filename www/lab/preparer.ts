// Works out the numbers of a large lab's screen over several frames, so that no click waits for them.
import type { Facts } from "./facts.js";
import type { Animation } from "./player.js";

/** How much of a frame it may take, in milliseconds. */
const BUDGET = 12;
/** About a millisecond of multiplications. */
const SLICE = 2e6;
/** Progress is drawn no more often than this, in milliseconds. */
const DRAWING_INTERVAL = 100;

export class Preparer {
  readonly #animation: Animation;
  readonly #onProgress: () => void;
  #facts: Facts | undefined;
  #share = 0;
  #request = 0;
  #lastDrawing = 0;

  constructor(animation: Animation, onProgress: () => void) {
    this.#animation = animation;
    this.#onProgress = onProgress;
  }

  /** The share that is done, or null when the facts can be asked for at once. Asking starts the work. */
  progress(facts: Facts): number | null {
    if (!facts.overview.isScreenSlow || facts.graph) return null;
    if (facts !== this.#facts) {
      this.#facts = facts;
      // Facts about the same update as the last are ready already.
      this.#share = facts.workAhead(0);
    }
    if (this.#share === 1) return null;
    this.#request ||= this.#animation.request(this.#work);
    return this.#share;
  }

  stop(): void {
    this.#animation.cancel(this.#request);
    this.#request = 0;
    this.#facts = undefined;
  }

  readonly #work = (time: number): void => {
    const facts = this.#facts;
    if (!facts) return;
    const deadline = performance.now() + BUDGET;
    do this.#share = facts.workAhead(SLICE);
    while (this.#share < 1 && performance.now() < deadline);
    this.#request = this.#share < 1 ? this.#animation.request(this.#work) : 0;
    if (this.#share < 1 && time < this.#lastDrawing + DRAWING_INTERVAL) return;
    this.#lastDrawing = time;
    this.#onProgress();
  };
}
