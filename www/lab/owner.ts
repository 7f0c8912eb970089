// A lab's `trainer`: each of a script's calls is a command on the lab's document.
import type { State } from "../api/state.js";
import { held, Owner } from "../api/trainer.js";
import type { Config } from "../api/types.js";
import type { LayerParameters, Run } from "../generated/core.js";
import type { Command } from "./commands.js";
import type { Lab } from "./lab.js";

export class LabOwner extends Owner {
  constructor(
    readonly lab: Lab,
    readonly free: () => void,
  ) {
    super();
  }

  get state(): State | null {
    return this.lab.isClosed ? null : this.lab.document;
  }

  #execute(command: Command): void {
    held(this.state);
    this.lab.execute(command);
  }

  move<T>(go: (run: Run) => T): T {
    held(this.state);
    return this.lab.move(go);
  }

  configure(changes: Config): void {
    this.#execute({ type: "configure", changes, at: "this-step" });
  }

  setParameters(parameters: LayerParameters[]): void {
    this.#execute({ type: "set-parameters", parameters });
  }

  reset(): void {
    this.#execute({ type: "reset", at: "this-step" });
  }
}
