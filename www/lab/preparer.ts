// Works out the numbers of a large lab's screen over several frames, so that no click waits for them.
import type { Facts } from "./facts.js";
import { type Animation, SLICE } from "./player.js";

/** How much of a frame it may take, in milliseconds. */
const BUDGET = 12;
/** Progress is drawn no more often than this, in milliseconds. */
const DRAWING_INTERVAL = 100;

export class Preparer {
  readonly #animation: Animation;
  readonly #onProgress: () => void;
  #facts: Facts | undefined;
  #request = 0;
  #lastDrawing = 0;

  constructor(animation: Animation, onProgress: () => void) {
    this.#animation = animation;
    this.#onProgress = onProgress;
  }

  /** The share that is done, or null when the facts can be asked for at once. Asking starts the work. */
  progress(facts: Facts): number | null {
    if (!facts.overview.isScreenSlow || facts.graph || facts.sharePrepared === 1) return null;
    this.#facts = facts;
    this.#request ||= this.#animation.request(this.#work);
    return facts.sharePrepared;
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
    do facts.workAhead(SLICE);
    while (facts.sharePrepared < 1 && performance.now() < deadline);
    const isReady = facts.sharePrepared === 1;
    this.#request = isReady ? 0 : this.#animation.request(this.#work);
    if (!isReady && time < this.#lastDrawing + DRAWING_INTERVAL) return;
    this.#lastDrawing = time;
    this.#onProgress();
  };
}
