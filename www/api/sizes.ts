// The sizes of a lab's network.
import type { Overview } from "../generated/core.js";

/** The number of inputs, and then of each layer's units. */
export function sizesOf({ inputs, settings }: Overview): number[] {
  return [inputs.length, ...settings.layers.map(({ units }) => units)];
}
