// Which lines lie on the paths between the chosen parameter and the error.
import { definitionOf } from "../../api/catalogue.js";
import { isSameParameter, isSharedBias } from "../../api/quantity.js";
import type { LayerSpec, Parameter, Quantity } from "../../generated/core.js";

/** Takes a weight, or a target for an output's line to the error. */
export function litBy(layers: LayerSpec[], chosen: Parameter | null): (line: Quantity | null) => boolean {
  const spec = chosen && layers[chosen.layer];
  if (!chosen || !spec) return () => false;
  const { pieces, mixesUnits } = definitionOf(spec.activation);
  const unit = Math.floor(chosen.sum / pieces);
  const reachesEveryUnit = mixesUnits || isSharedBias(layers, chosen);
  const leadsOn = (layer: number, from: number | null): boolean =>
    layer > chosen.layer + 1 || (layer === chosen.layer + 1 && (from === unit || reachesEveryUnit));
  return (line) => {
    if (line?.kind === "target") return leadsOn(layers.length, line.output);
    return line?.kind === "parameter" && (isSameParameter(line, chosen) || leadsOn(line.layer, line.input));
  };
}

/** A line's thickness grows with its weight, but never hides its neighbours. */
export function thickness(weight: number, most: number): number {
  return 0.6 + most * (1 - 1 / (1 + Math.abs(weight)));
}
