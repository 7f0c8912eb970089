// Addresses of the numbers in an update, and how an attribute spells one.
import type { LayerSpec, Parameter, Quantity, Term } from "../generated/core.js";
import { biasKindOf } from "./catalogue.js";

/** A number of a network's update, or a node of a graph. */
export type Address = Quantity | { kind: "node"; node: number };

export function addressOf({ quantity, node }: Term): Address | null {
  return node === undefined ? quantity : { kind: "node", node };
}

export function ofParameter({ layer, sum, input }: Parameter): Quantity {
  return { kind: "parameter", layer, sum, input };
}

/** The bias that is added to a sum, if its layer has any. */
export function biasOf(layers: LayerSpec[], layer: number, sum: number): Parameter | null {
  const place = { own: sum, shared: 0, none: null }[biasKindOf(layers[layer] as LayerSpec)];
  return place === null ? null : { layer, sum: place, input: null };
}

export function isSharedBias(layers: LayerSpec[], { layer, input }: Parameter): boolean {
  const spec = layers[layer];
  return input === null && !!spec && biasKindOf(spec) === "shared";
}

/** The parameter that a term is, or is the derivative or the new value of. */
export function parameterOf({ quantity }: Term): Parameter | null {
  return quantity?.kind === "parameter" ? quantity : null;
}

export function isSameParameter(one: Parameter | null, other: Parameter | null): boolean {
  return !!one && !!other && one.layer === other.layer && one.sum === other.sum && one.input === other.input;
}

/** As the `chosen` key has it: `weight 0 1 0` is layer, unit and input. */
export function spell(quantity: Address): string {
  switch (quantity.kind) {
    case "node":
      return `node ${quantity.node}`;
    case "input":
      return `input ${quantity.input}`;
    case "target":
      return `target ${quantity.output}`;
    case "z":
    case "hub":
      return `${quantity.kind} ${quantity.layer} ${quantity.sum}`;
    case "a":
      return `a ${quantity.layer} ${quantity.unit}`;
    case "error":
      return "error";
    case "parameter": {
      const { layer, sum, input } = quantity;
      return input === null ? `bias ${layer} ${sum}` : `weight ${layer} ${sum} ${input}`;
    }
  }
}
