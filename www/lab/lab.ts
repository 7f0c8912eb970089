// One lab: a trainer, what the student is doing with it, and the commands that the controls call.

import { Refusal } from "../api/errors.js";
import type { Trainer } from "../api/trainer.js";
import type { Config } from "../api/types.js";
import { type Curve, Input, type Look, type Overview, type Recipe, readNumber } from "../generated/core.js";
import { Reveal, type Topic, UPDATE } from "./phases.js";
import { Player } from "./player.js";

export interface KeptRun {
  recipe: Recipe;
  editedAt: number | null;
  batchesPerEpoch: number;
  byUpdate: Curve;
  byEpoch: Curve;
}

/** A number being edited in place. The box is in the lab's own pixels. */
export interface Editing {
  spot: string;
  text: string;
  label: string;
  left: number;
  top: number;
}

export interface LabHost {
  element: HTMLElement;
  redraw(): void;
  /** Goes back to the configuration that the page gave. */
  restore(): void;
  /** Carries on with another trainer. */
  replace(trainer: Trainer): Lab;
}

const KEPT_RUNS = 5;

export class Lab {
  readonly player = new Player(
    () => this.trainer,
    () => this.host.redraw(),
    (error) => this.attempt(() => (error ? raise(error) : undefined)),
  );
  readonly reveal = new Reveal(() => this.host.redraw());
  speed = 1;
  kept: KeptRun[] = [];
  drawer: string | null = null;
  editing: Editing | null = null;
  /** What the last command threw. */
  error: unknown = null;
  /** Counts the edits to the run, so that others can tell when there has been one. */
  edits = 0;
  /** Counts every change to the trainer. What is worked out from it stands until this moves. */
  version = 0;

  constructor(
    readonly trainer: Trainer,
    readonly host: LabHost,
  ) {
    trainer.onChange = (isEdit) => this.#changed(isEdit);
  }

  #changed(isEdit: boolean): void {
    this.edits += Number(isEdit);
    this.version++;
    this.reveal.finish();
    this.host.redraw();
  }

  get overview(): Overview {
    return this.trainer.engine.overview();
  }

  /** Runs a command. If it is refused, the lab says why and is otherwise as it was. */
  attempt(command: () => void): boolean {
    try {
      this.error = null;
      command();
    } catch (error) {
      this.error = error;
    }
    this.host.redraw();
    return !this.error;
  }

  /** Changes some state that the panels draw. */
  set<T extends object>(state: T, changes: Partial<T>): void {
    this.attempt(() => Object.assign(state, changes));
  }

  pause(): void {
    this.player.pause();
    this.host.redraw();
  }

  step(): void {
    const { step, goal, config, heavy } = this.overview;
    this.pause();
    if (step >= (goal ?? Infinity)) return;
    if (heavy[1]) this.player.play({ target: step + 1, pace: () => Infinity });
    else if (this.attempt(() => this.trainer.run(1)) && walks(config.look) && this.overview.step > step)
      this.reveal.run();
  }

  back(): void {
    this.seek(Math.max(this.overview.step - 1, this.overview.span[0]));
  }

  /** Updates that would take long are made over several frames. */
  seek(step: number): void {
    this.pause();
    const quick = this.trainer.engine.quickStep(Math.min(step, this.overview.span[1]));
    if (this.attempt(() => this.trainer.seek(quick)) && quick < step)
      this.player.play({ target: step, pace: () => Infinity });
  }

  play(): void {
    const { goal, config } = this.overview;
    if (this.overview.step >= (goal ?? Infinity)) this.seek(this.overview.span[0]);
    // A run with an end speeds up as it goes, because its learning slows down.
    const pace = (step: number): number => this.speed * ((config.look.pace ?? 10) + (goal ? step / 4 : 0));
    this.attempt(() => this.player.play({ target: goal ?? Infinity, pace }));
  }

  reset(): void {
    this.pause();
    this.reveal.rest();
    this.attempt(() => this.trainer.reset());
  }

  /** Starts again with the present settings, and these changes. */
  restart(changes: Config): boolean {
    this.pause();
    this.reveal.rest();
    return this.attempt(() => this.trainer.edit((engine) => engine.restart(new Input("configuration", changes))));
  }

  /** Holds one phase of the update. Past either end is the next update, or the one before. */
  walk(phase: number): void {
    const { step } = this.overview;
    this.pause();
    if (phase < 1) this.back();
    else if (phase > UPDATE || step === 0) this.step();
    if (phase >= 1 && (phase <= UPDATE || this.overview.step > step)) this.reveal.hold(phase > UPDATE ? 1 : phase);
  }

  /** Changes how the run is shown. */
  show(look: Look): void {
    this.attempt(() => this.trainer.engine.configure(new Input("configuration", look)));
    this.version++;
  }

  /** Answers "why?" about a number. */
  ask(spot: string): void {
    const topics: Record<string, Topic | undefined> = {
      weight: "chain",
      bias: "chain",
      hub: "hubs",
      z: "forward",
      a: "forward",
      error: "forward",
    };
    const topic = topics[spot.split(" ")[0] ?? ""];
    if (!topic) return;
    if (topic === "chain") this.show({ chosen: spot });
    if (topic === "chain" || this.reveal.isRunning) this.reveal.finish();
    this.reveal.topic = topic;
    this.host.redraw();
  }

  /** A setting changes from the update on screen. Once a run has reached its end, it starts again. */
  change(changes: Recipe): void {
    const { step, goal } = this.overview;
    if (step >= (goal ?? Infinity)) this.restart(changes);
    else this.#redo(() => this.trainer.configure(changes));
  }

  setNumber(spot: string, row: number, text: string): boolean {
    return this.#redo(() =>
      this.trainer.edit((engine) => engine.setNumber(spot, row, new Input("value", typedNumber(text)))),
    );
  }

  /** The screen shows one update, so an edit is made just before it, and the update is made again. */
  #redo(edit: () => void): boolean {
    const { step, span, config } = this.overview;
    const { phase, topic, isRunning } = this.reveal;
    const done = this.attempt(() => {
      this.trainer.seek(config.look.practice ? step : Math.max(step - 1, span[0]));
      try {
        edit();
      } finally {
        this.trainer.seek(step);
      }
    });
    if (!isRunning) Object.assign(this.reveal, { phase, topic });
    return done;
  }

  /** Leaves the cost curve on the chart, and starts again, so that the next change is compared fairly. */
  keep(): void {
    const { config, editedAt, batchesPerEpoch } = this.overview;
    const { engine } = this.trainer;
    this.kept = [
      ...this.kept,
      {
        recipe: config.recipe,
        editedAt,
        batchesPerEpoch,
        byUpdate: engine.curve(false, false),
        byEpoch: engine.curve(true, false),
      },
    ].slice(-KEPT_RUNS);
    this.reset();
  }

  free(): void {
    this.player.pause();
    this.reveal.finish();
    this.trainer.free();
  }
}

/** State that one feature keeps for each lab, made when it is first asked for. */
export function perLab<T>(make: () => T): (owner: object) => T {
  const states = new WeakMap<object, T>();
  return (owner) => states.get(owner) ?? (states.set(owner, make()).get(owner) as T);
}

/** Whether a lab's updates are revealed phase by phase. */
export function walks(look: Look): boolean {
  return look.panels?.flat().includes("phases") ?? true;
}

export function typedNumber(text: string): number {
  return readNumber(text) ?? raise(new Refusal({ code: "not-a-number", text: text.slice(0, 40) }));
}

function raise(error: unknown): never {
  throw error;
}
