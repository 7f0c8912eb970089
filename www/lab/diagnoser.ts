// Keeps the diagnosis of a lab's run up to date. The trials that prove it get a small part of each frame.
import { type Diagnosis, Examination, type Overview, type Run } from "../generated/core.js";
import type { Animation, Player } from "./player.js";

/** While a run plays, it is examined anew only this often, in milliseconds. */
const INTERVAL = 600;
/** How much of a frame the trials may take, in milliseconds. */
const BUDGET = 10;
const BUDGET_WHILE_PLAYING = 2;
/** Under a millisecond of multiplications. */
const SLICE = 2e5;

export interface DiagnoserEvents {
  onChange(): void;
  /** Whether something is being dragged or drawn. */
  isInHand(): boolean;
}

export class Diagnoser {
  readonly #player: Player;
  readonly #animation: Animation;
  readonly #events: DiagnoserEvents;
  #examination: Examination | null = null;
  #examined: Overview | null = null;
  #isFinished = false;
  #diagnosis: Diagnosis | null = null;
  #time = 0;
  #request = 0;

  constructor(player: Player, animation: Animation, events: DiagnoserEvents) {
    this.#player = player;
    this.#animation = animation;
    this.#events = events;
  }

  /**
   * What is known so far. Asking starts the work, so a lab that hides the line does none.
   * An edit withdraws a diagnosis at once. At another step of the same run it stands until the next is ready.
   */
  diagnosis(run: Run, overview: Overview): Diagnosis | null {
    const isSameRun = this.#examination?.isAbout(run) && this.#examined?.goal === overview.goal;
    const isCurrent = isSameRun && this.#examined?.diverged === overview.diverged;
    if (!isCurrent) {
      this.#diagnosis = this.#examine(run, overview).diagnosis();
    } else if (this.#examined?.step !== overview.step && !this.#canWait) {
      this.#examine(run, overview);
    }
    this.#schedule();
    return this.#diagnosis;
  }

  free(): void {
    this.#animation.cancel(this.#request);
    this.#examination?.free();
    this.#examination = null;
  }

  get #canWait(): boolean {
    return this.#player.isPlaying && (!this.#isFinished || performance.now() < this.#time + INTERVAL);
  }

  /** A run that is hurrying somewhere, or that has large data, needs its frames whole. So does a hand. */
  get #mustYield(): boolean {
    if (this.#events.isInHand()) return true;
    return this.#player.isPlaying && (!this.#player.isWatched || !!this.#examined?.isPassSlow);
  }

  #examine(run: Run, overview: Overview): Examination {
    this.#examination?.follow(run, overview.goal);
    this.#examination ??= new Examination(run, overview.goal);
    this.#examined = overview;
    this.#isFinished = false;
    this.#time = performance.now();
    return this.#examination;
  }

  #schedule(): void {
    if (!this.#isFinished && !this.#mustYield) this.#request ||= this.#animation.request(this.#work);
  }

  readonly #work = (): void => {
    this.#request = 0;
    const examination = this.#examination;
    if (!examination || this.#mustYield) return;
    const deadline = performance.now() + (this.#player.isPlaying ? BUDGET_WHILE_PLAYING : BUDGET);
    do this.#isFinished = examination.advance(SLICE);
    while (!this.#isFinished && performance.now() < deadline);
    if (this.#isFinished) this.#report(examination.diagnosis());
    else this.#schedule();
  };

  #report(diagnosis: Diagnosis | null): void {
    if (JSON.stringify(diagnosis) === JSON.stringify(this.#diagnosis)) return;
    this.#diagnosis = diagnosis;
    this.#events.onChange();
  }
}
