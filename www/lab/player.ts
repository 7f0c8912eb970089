// Drives a run frame by frame. Frames decide how many updates are made, never what they give.
import { input } from "../api/errors.js";
import type { Run } from "../generated/core.js";

/** How much of a frame training may take, in milliseconds. The rest is for drawing. */
const BUDGET = 8;
/** A drawing whose script takes less than this is made on every frame. */
const QUICK_DRAWING = 40;
/** At full speed, training takes more of each frame, and the picture is drawn no more often than this. */
const RUSHED_BUDGET = 13;
const RUSHED_DRAWING = 80;
/** About a millisecond of multiplications. */
export const SLICE = 2e6;

/** What a lab needs of the browser's display. */
export interface Animation {
  request(onFrame: (time: number) => void): number;
  cancel(request: number): void;
  prefersStill(): boolean;
}

export interface Journey {
  /** Where it stops. */
  target: number;
  /** Updates a second, at a step. */
  pace(step: number): number;
  /** Whether it is there to be watched, and not only to arrive. */
  isWatched: boolean;
  /** Whether one update is too much for a frame. */
  isSliced: boolean;
}

export interface PlayerEvents {
  /** `hasMoved` is false when only the progress of one update has changed, or a drawing was put off. */
  onFrame(hasMoved: boolean): void;
  onStop(error: unknown): void;
}

export class Player {
  /** The share of a sliced update that is done. */
  progress: number | null = null;
  #journey: Journey | null = null;
  #request = 0;
  #lastTime = 0;
  #nextDrawing = 0;
  #isDrawingPutOff = false;
  /** Updates that the pace has asked for and that are not yet made. */
  #owed = 0;
  /** How many updates take about a millisecond. */
  #chunk = 1;

  constructor(
    readonly run: () => Run,
    readonly animation: Animation,
    readonly events: PlayerEvents,
  ) {}

  get isPlaying(): boolean {
    return this.#journey !== null;
  }

  get isWatched(): boolean {
    return this.#journey?.isWatched ?? false;
  }

  get #isRushed(): boolean {
    return this.#journey?.pace(0) === Infinity;
  }

  /** While it plays, a slow drawing is followed by frames without one, so that Pause answers. */
  mayDraw(): boolean {
    this.#isDrawingPutOff = this.isPlaying && performance.now() < this.#nextDrawing;
    return !this.#isDrawingPutOff;
  }

  drew(start: number): void {
    const now = performance.now();
    const rest = now - start > QUICK_DRAWING ? 2 * (now - start) : 0;
    this.#nextDrawing = now + Math.min(250, Math.max(rest, this.#isRushed ? RUSHED_DRAWING : 0));
  }

  play(journey: Journey): void {
    this.#journey = journey;
    this.#nextDrawing = 0;
    this.#lastTime = 0;
    this.#owed = 1;
    this.#chunk = 1;
    this.#request ||= this.animation.request(this.#onFrame);
  }

  pause(): void {
    this.animation.cancel(this.#request);
    this.#journey = null;
    this.#request = 0;
    this.progress = null;
  }

  readonly #onFrame = (time: number): void => {
    const journey = this.#journey;
    if (!journey) return;
    try {
      const first = this.run().status().step;
      this.#advance(journey, time);
      const { step, diverged } = this.run().status();
      if (step >= journey.target || diverged) {
        this.#stop(null);
        return;
      }
      this.#request = this.animation.request(this.#onFrame);
      if (step > first || this.progress !== null || this.#isDrawingPutOff) this.events.onFrame(step > first);
    } catch (error) {
      this.#stop(error);
    }
  };

  #stop(error: unknown): void {
    this.pause();
    this.events.onStop(error);
  }

  #advance({ target, pace, isSliced }: Journey, time: number): void {
    const run = this.run();
    const { step } = run.status();
    // A long gap between frames (a hidden tab) is not made up for.
    const seconds = this.#lastTime ? Math.min(time - this.#lastTime, 100) / 1000 : 1 / 60;
    this.#lastTime = time;
    this.#owed = Math.min(this.#owed + (pace(step) === Infinity ? Infinity : seconds * pace(step)), target - step);
    const deadline = performance.now() + (this.#isRushed ? RUSHED_BUDGET : BUDGET);
    while (this.#owed >= 1 && performance.now() < deadline && !run.status().diverged) {
      if (isSliced) this.progress = run.workAhead(SLICE);
      if (!isSliced || this.progress === 1) this.#runChunk(run, isSliced ? 1 : this.#chunk);
    }
    this.#owed = Math.min(this.#owed, 1);
  }

  #runChunk(run: Run, most: number): void {
    const count = Math.min(most, Math.floor(this.#owed));
    const start = performance.now();
    run.run(input("run", count));
    const took = performance.now() - start;
    this.#owed -= count;
    if (took > 2) this.#chunk = Math.ceil(count / 2);
    else if (took < 0.7 && count === this.#chunk) this.#chunk *= 2;
  }
}
