// The public face of a run: plain values in, and readable errors out.
import type { DatasetSummary, Evaluation, LayerParameters, Run, Update } from "../generated/core.js";
import { ENGLISH } from "../wording/index.js";
import { checkMessage } from "../wording/verdict.js";
import { isStarted } from "./engine.js";
import { asError, input, LabError } from "./errors.js";
import { gradientMessage } from "./gradient-message.js";
import { createState, joinConfig, loadState, NO_FOCUS, type State, withChanges } from "./state.js";
import type * as api from "./types.js";

/** Whoever holds a trainer's state. In a lab, each of these calls is a command on its document. */
export abstract class Owner {
  /** Null once it is freed. */
  abstract readonly state: State | null;
  abstract move<T>(go: (run: Run) => T): T;
  abstract configure(changes: api.Config): void;
  abstract setParameters(parameters: LayerParameters[]): void;
  abstract reset(): void;
  abstract free(): void;
}

export function held(state: State | null): State {
  if (!state) throw new LabError({ code: "freed" });
  return state;
}

/** The owner of a trainer that belongs to no lab. */
class SoleOwner extends Owner {
  constructor(public state: State | null) {
    super();
  }

  move<T>(go: (run: Run) => T): T {
    const { run, notes } = held(this.state);
    const result = go(run);
    this.state = { run, notes: { ...notes, focus: NO_FOCUS } };
    return result;
  }

  configure(config: api.Config): void {
    withChanges(config, (changes) => {
      const { run, notes } = held(this.state);
      this.state = { run, notes: run.configure(changes, notes) };
    });
  }

  setParameters(parameters: LayerParameters[]): void {
    const given = input("parameters", parameters);
    held(this.state).run.setParameters(given);
  }

  reset(): void {
    this.move((run) => run.reset());
  }

  free(): void {
    this.state?.run.free();
    this.state = null;
  }
}

/** Calls the core, and turns what it throws into an `Error`. */
export function guarded<T>(call: () => T): T {
  if (!isStarted()) throw new LabError({ code: "not-started" });
  try {
    return call();
  } catch (thrown) {
    throw asError(thrown);
  }
}

export class Trainer implements api.Trainer {
  readonly #owner: Owner;

  constructor(config: api.Config | Owner) {
    this.#owner = config instanceof Owner ? config : new SoleOwner(guarded(() => createState(config)));
  }

  static load(text: string): Trainer {
    return new Trainer(new SoleOwner(guarded(() => loadState(text))));
  }

  #ask<T>(question: (state: State) => T): T {
    return guarded(() => question(held(this.#owner.state)));
  }

  step(): Update {
    return guarded(() => this.#owner.move((run) => run.step()));
  }

  run(updates: number): void {
    guarded(() => this.#owner.move((run) => run.run(input("run", updates))));
  }

  seek(step: number): void {
    guarded(() => this.#owner.move((run) => run.seek(input("seek", step))));
  }

  reset(): void {
    guarded(() => this.#owner.reset());
  }

  configure(changes: api.Config): void {
    guarded(() => this.#owner.configure(changes));
  }

  setParameters(parameters: LayerParameters[]): void {
    guarded(() => this.#owner.setParameters(parameters));
  }

  checkAnswer(answer: api.Answer): api.Check {
    const verdict = this.#ask(({ run }) => run.checkAnswer(input("answer", answer)));
    const { mark, mistake } = verdict;
    return { correct: mark === "right", verdict: mark, mistake, message: checkMessage(ENGLISH, verdict) };
  }

  checkGradients(text: string): api.GradientsCheck {
    const report = this.#ask(({ run }) => run.checkGradients(input("gradients", text)));
    return { correct: report.correct, bugs: report.bugs, message: gradientMessage(ENGLISH, report) };
  }

  status(): api.Status {
    const { step, diverged } = this.#ask(({ run }) => run.status());
    return { step, diverged: diverged ? ENGLISH.diverged(diverged) : null };
  }

  parameters(): LayerParameters[] {
    return this.#ask(({ run }) => run.parameters());
  }

  config(): api.Config {
    return this.#ask(({ run, notes }) => joinConfig(run.config(notes)));
  }

  predict(rows: readonly ArrayLike<number | string | null>[]): number[][] {
    return this.#ask(({ run }) => run.predict(input("rows", rows)));
  }

  evaluate(): Evaluation {
    return this.#ask(({ run }) => run.evaluate());
  }

  dataset(): DatasetSummary {
    return this.#ask(({ run }) => run.dataset());
  }

  save(): string {
    return this.#ask(({ run, notes }) => run.save(notes));
  }

  free(): void {
    this.#owner.free();
  }
}
