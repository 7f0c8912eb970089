// Which lines lie on the paths between the chosen parameter and the error.

import { indicesOf } from "../../api/quantity.js";
import type { Scene } from "../screen.js";

/** Takes the spot of a weight, or of a target for an output's line to the error. */
export function litBy({ recipe }: Scene, chosen: string | null | undefined): (spot: string) => boolean {
  if (!chosen) return () => false;
  const [layer = 0, sum = 0] = indicesOf(chosen);
  const unit = recipe.layers?.[layer]?.activation === "maxout" ? sum >> 1 : sum;
  const layers = recipe.layers?.length ?? 1;
  return (spot) => {
    const indices = indicesOf(spot);
    const [l = 0, , input] = spot.startsWith("target") ? [layers, 0, indices[0]] : indices;
    // Through softmax, one sum reaches every output.
    const reachesAll = l === layers && recipe.layers?.at(-1)?.activation === "softmax";
    return spot === chosen || l > layer + 1 || (l === layer + 1 && (input === unit || reachesAll));
  };
}

/** A line's thickness grows with its weight, but never hides its neighbours. */
export function thickness(weight: number, most: number): number {
  return 0.6 + most * (1 - 1 / (1 + Math.abs(weight)));
}
