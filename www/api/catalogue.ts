// The activations, losses and optimizers that the core defines. Menus are made from these.
import {
  type Activation,
  type ActivationEntry,
  type Bias,
  type Catalogue,
  catalogue,
  type LayerSpec,
  type Menu,
} from "../generated/core.js";

let known: Catalogue | undefined;

export function definitions(): Catalogue {
  known ??= catalogue();
  return known;
}

export function definitionOf(activation: Activation): ActivationEntry {
  return definitions().activations.find(({ name }) => name === activation) as ActivationEntry;
}

export function activationsIn(menu: Menu): Activation[] {
  return definitions().activations.flatMap(({ name, menus }) => (menus.includes(menu) ? [name] : []));
}

/** A layer that does not say has a bias for each unit. */
export function biasKindOf({ bias = "own" }: LayerSpec): Bias {
  return bias;
}
