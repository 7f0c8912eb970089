// An update is made whole, then revealed in five phases. This holds how far the reveal has got.

export const FORWARD = 1;
export const ERROR = 2;
export const HUBS = 3;
export const DERIVATIVES = 4;
export const UPDATE = 5;

/** Milliseconds for each phase. styles/diagram.css moves values along the edges within it. */
const PHASE_TIME = 850;

/** Which formulas are written out under the diagram. */
export type Topic = "forward" | "hubs" | "chain";

export class Reveal {
  phase = UPDATE;
  /** Whether values travel along the diagram in this phase. */
  travels = false;
  /** Set when the student asks about a number; otherwise the phase decides. */
  topic: Topic | null = null;
  #timer = 0;
  #busyUntil = 0;

  constructor(readonly redraw: () => void) {}

  get isRunning(): boolean {
    return this.#timer !== 0;
  }

  /** Goes through the phases. A press that comes while the last could still be running shows its result at once. */
  run(): void {
    const isHurried = performance.now() < this.#busyUntil;
    this.#busyUntil = performance.now() + (UPDATE - 1) * PHASE_TIME;
    if (isHurried || prefersStill()) this.finish();
    else this.#runFrom(FORWARD);
  }

  #runFrom(phase: number): void {
    this.hold(phase);
    if (phase < UPDATE) this.#timer = window.setTimeout(() => this.#runFrom(phase + 1), PHASE_TIME);
  }

  hold(phase: number): void {
    this.finish();
    [this.phase, this.travels] = [phase, !prefersStill()];
    this.redraw();
  }

  finish(): void {
    clearTimeout(this.#timer);
    [this.#timer, this.phase, this.travels, this.topic] = [0, UPDATE, false, null];
  }

  /** After Reset, the next Step is revealed again. */
  rest(): void {
    this.finish();
    this.#busyUntil = 0;
  }
}

function prefersStill(): boolean {
  return matchMedia("(prefers-reduced-motion: reduce)").matches;
}
