// An update is made whole, and then revealed phase by phase. This is the timer that goes through them.
import { FORWARD, UPDATE } from "../api/state.js";

/** Milliseconds for each phase. styles/diagram.css moves values along the edges within it. */
const PHASE_TIME = 850;

export class Reveal {
  /** The phase that the timer has reached, or null when it is not running. */
  phase: number | null = null;
  #timer: ReturnType<typeof setTimeout> | undefined;
  #busyUntil = 0;

  constructor(readonly onPhase: () => void) {}

  /** A press that comes while the last reveal could still be running shows its result at once. */
  start(): void {
    const isHurried = performance.now() < this.#busyUntil;
    this.#busyUntil = performance.now() + (UPDATE - FORWARD) * PHASE_TIME;
    this.stop();
    if (!isHurried) this.#reach(FORWARD);
  }

  #reach(phase: number): void {
    this.phase = phase < UPDATE ? phase : null;
    if (this.phase) this.#timer = setTimeout(() => this.#reach(phase + 1), PHASE_TIME);
    this.onPhase();
  }

  stop(): void {
    clearTimeout(this.#timer);
    this.phase = null;
  }

  /** The next Step is revealed, however soon it comes. */
  rest(): void {
    this.stop();
    this.#busyUntil = 0;
  }
}
