// Keeps the diagnosis of a lab's run up to date, without taking time from a run that is playing.
import type { Diagnosis, Run } from "../generated/core.js";
import type { Facts } from "./facts.js";

/** While a run plays, it is diagnosed only this often, in milliseconds. */
const INTERVAL = 600;

export class Diagnoser {
  #diagnosis: Diagnosis | null = null;
  #diagnosed: Facts | null = null;
  #time = 0;

  diagnosis(run: Run, facts: Facts, isPlaying: boolean): Diagnosis | null {
    const canWait = isPlaying && (facts.overview.isPassSlow || performance.now() < this.#time + INTERVAL);
    if (facts !== this.#diagnosed && !canWait) {
      this.#diagnosis = run.diagnose();
      this.#diagnosed = facts;
      this.#time = performance.now();
    }
    return this.#diagnosis;
  }
}
