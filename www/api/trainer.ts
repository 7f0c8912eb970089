// The public face of the core's trainer: plain values in, and readable errors out.

import {
  type DatasetSummary,
  Engine,
  type Evaluation,
  Input,
  type LayerParameters,
  type Update,
} from "../generated/core.js";
import { en } from "../wording/en.js";
import { verdictText } from "../wording/verdict.js";
import { isStarted } from "./engine.js";
import { asError, Refusal } from "./errors.js";
import type * as api from "./types.js";

function guarded<T>(call: () => T): T {
  if (!isStarted()) throw new Refusal({ code: "not-started" });
  try {
    return call();
  } catch (thrown) {
    throw asError(thrown);
  }
}

function input(key: string, value: unknown): Input {
  return guarded(() => new Input(key, value));
}

export class Trainer implements api.Trainer {
  #engine: Engine | null;
  /** A lab sets this, to redraw when a script uses its trainer. */
  onChange: ((isEdit: boolean) => void) | undefined;

  constructor(config: api.Config | Engine) {
    this.#engine = config instanceof Engine ? config : guarded(() => new Engine(input("configuration", config)));
  }

  static load(text: string): Trainer {
    return new Trainer(guarded(() => Engine.load(input("load", text))));
  }

  /** For the panels, which ask it more than the public calls do. */
  get engine(): Engine {
    if (!this.#engine) throw new Refusal({ code: "freed" });
    return this.#engine;
  }

  get isFreed(): boolean {
    return !this.#engine;
  }

  #change<T>(isEdit: boolean, call: () => T): T {
    const result = guarded(call);
    this.onChange?.(isEdit);
    return result;
  }

  step(): Update {
    return this.#change(false, () => this.engine.step());
  }

  run(updates: number): void {
    this.#change(false, () => this.engine.run(input("run", updates)));
  }

  seek(step: number): void {
    this.#change(false, () => this.engine.seek(input("seek", step)));
  }

  reset(): void {
    this.#change(false, () => this.engine.reset());
  }

  /** Makes an edit that only the page needs. */
  edit(call: (engine: Engine) => void): void {
    this.#change(true, () => call(this.engine));
  }

  checkAnswer(answer: api.Answer): api.Check {
    const { mark, mistakes } = guarded(() => this.engine.checkAnswer(input("answer", answer)));
    return { correct: mark === "right", mistake: mistakes[0] ?? null, message: verdictText(en, mark, mistakes, true) };
  }

  configure(changes: api.Config): void {
    this.#change(true, () => this.engine.configure(input("configuration", changes)));
  }

  setParameters(parameters: LayerParameters[]): void {
    this.#change(true, () => this.engine.setParameters(input("parameters", parameters)));
  }

  status(): api.Status {
    const { step, diverged } = this.engine.status();
    return { step, diverged: diverged ? en.diverged(diverged) : null };
  }

  parameters(): LayerParameters[] {
    return this.engine.parameters();
  }

  config(): api.Config {
    const { recipe, look } = this.engine.config();
    return { ...recipe, ...look };
  }

  predict(rows: readonly ArrayLike<number | string | null>[]): number[][] {
    return guarded(() => this.engine.predict(input("rows", rows)));
  }

  evaluate(): Evaluation {
    return this.engine.evaluate();
  }

  dataset(): DatasetSummary {
    return this.engine.dataset();
  }

  save(): string {
    return guarded(() => this.engine.save());
  }

  free(): void {
    this.#engine?.free();
    this.#engine = null;
  }
}
