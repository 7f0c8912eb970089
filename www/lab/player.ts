// Drives a trainer with requestAnimationFrame. Frames decide how many updates are made, never what they give.
import type { Trainer } from "../api/trainer.js";

/** How much of a frame training may take, in milliseconds. The rest is for drawing. */
const BUDGET = 8;
/** A drawing whose script takes less than this is made on every frame. */
const QUICK_DRAWING = 40;
/** At full speed, training takes more of each frame, and the picture is drawn no more often than this. */
const RUSHED_BUDGET = 13;
const RUSHED_DRAWING = 80;

/** About a millisecond of multiplications. */
const SLICE = 2e6;

export interface Course {
  /** Where it stops. */
  target: number;
  /** Updates a second, at a step. */
  pace(step: number): number;
}

export class Player {
  #course: Course | null = null;
  #request = 0;
  #lastTime = 0;
  #nextDrawing = 0;
  /** Whether a drawing was put off. */
  #isBehind = false;
  /** Updates that the pace has asked for and that are not yet made. */
  #owed = 0;
  /** How many updates take about a millisecond. */
  #chunk = 1;

  /** Whether one update is too much for a frame. */
  #isSliced = false;
  /** The share of such an update that is done. */
  progress: number | null = null;

  constructor(
    readonly trainer: () => Trainer,
    readonly onFrame: () => void,
    readonly onStop: (error?: unknown) => void,
  ) {}

  get isPlaying(): boolean {
    return this.#course !== null;
  }

  get #isRushed(): boolean {
    return this.#course?.pace(0) === Infinity;
  }

  /** While it plays, a slow drawing (of a very large network) is followed by frames without one, so that Pause answers. */
  mayDraw(): boolean {
    this.#isBehind = !!this.#course && performance.now() < this.#nextDrawing;
    return !this.#isBehind;
  }

  drew(start: number): void {
    const now = performance.now();
    const rest = now - start > QUICK_DRAWING ? 2 * (now - start) : 0;
    this.#nextDrawing = now + Math.min(250, Math.max(rest, this.#isRushed ? RUSHED_DRAWING : 0));
  }

  play(course: Course): void {
    [this.#course, this.#nextDrawing] = [course, 0];
    this.#isSliced = this.trainer().engine.overview().heavy[1];
    [this.#lastTime, this.#owed, this.#chunk] = [0, 1, 1];
    this.#request ||= requestAnimationFrame(this.#frame);
  }

  pause(): void {
    cancelAnimationFrame(this.#request);
    [this.#course, this.#request, this.progress] = [null, 0, null];
  }

  readonly #frame = (time: number): void => {
    try {
      if (this.#course && this.#advance(this.#course, time)) {
        this.#request = requestAnimationFrame(this.#frame);
        if (this.progress !== null || this.#isBehind) this.onFrame();
        return;
      }
      this.pause();
      this.onStop();
    } catch (error) {
      this.pause();
      this.onStop(error);
    }
  };

  /** Returns whether there is more to do. */
  #advance({ target, pace }: Course, time: number): boolean {
    const trainer = this.trainer();
    let { step, diverged } = trainer.status();
    // A long gap between frames (a hidden tab) is not made up for.
    const seconds = this.#lastTime ? Math.min(time - this.#lastTime, 100) / 1000 : 1 / 60;
    this.#lastTime = time;
    this.#owed = Math.min(this.#owed + seconds * pace(step), target - step);
    const deadline = performance.now() + (this.#isRushed ? RUSHED_BUDGET : BUDGET);
    for (let now = performance.now(); this.#owed >= 1 && !diverged && now < deadline; ) {
      if (this.#isSliced) {
        this.progress = trainer.engine.workAhead(SLICE);
        now = performance.now();
        if (this.progress < 1) continue;
        this.#chunk = 1;
      }
      const [count, started] = [Math.min(this.#chunk, Math.floor(this.#owed)), now];
      trainer.run(count);
      ({ step, diverged } = trainer.status());
      now = performance.now();
      this.#owed -= count;
      if (now - started > 2) this.#chunk = Math.ceil(count / 2);
      else if (count === this.#chunk && now - started < 0.7) this.#chunk *= 2;
    }
    this.#owed = Math.min(this.#owed, 1);
    return step < target && !diverged;
  }
}
