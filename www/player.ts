// Drives a trainer with requestAnimationFrame. Frames decide how many updates are made, never what they give.
import type { Trainer } from "./trainer.js";

/** How much of a frame training may take, in milliseconds. The rest is for drawing. */
const BUDGET = 7;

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
  /** Updates that the pace has asked for and that are not yet made. */
  #owed = 0;
  /** How many updates take about a millisecond. */
  #chunk = 1;

  constructor(
    readonly trainer: () => Trainer,
    readonly onStop: (error?: unknown) => void,
  ) {}

  get isPlaying(): boolean {
    return this.#course !== null;
  }

  play(course: Course): void {
    this.#course = course;
    [this.#lastTime, this.#owed, this.#chunk] = [0, 1, 1];
    this.#request ||= requestAnimationFrame(this.#frame);
  }

  pause(): void {
    cancelAnimationFrame(this.#request);
    [this.#course, this.#request] = [null, 0];
  }

  readonly #frame = (time: number): void => {
    try {
      if (this.#course && this.#advance(this.#course, time)) {
        this.#request = requestAnimationFrame(this.#frame);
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
    const deadline = performance.now() + BUDGET;
    for (let now = performance.now(); this.#owed >= 1 && !diverged && now < deadline; ) {
      const [count, started] = [Math.min(this.#chunk, Math.floor(this.#owed)), now];
      trainer.run(count);
      ({ step, diverged } = trainer.status());
      now = performance.now();
      this.#owed -= count;
      if (now - started > 2) this.#chunk = Math.ceil(count / 2);
      else if (count === this.#chunk && now - started < 0.7) this.#chunk *= 2;
    }
    this.#owed %= 1;
    return step < target && !diverged;
  }
}
