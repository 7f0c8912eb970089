// The public call that differentiates a formula.
import { differentiate as differentiateInCore } from "../generated/core.js";
import { input } from "./errors.js";
import { guarded } from "./trainer.js";
import type { Differentiate } from "./types.js";

export const differentiate: Differentiate = <Name extends string>(formula: string, values?: Record<Name, number>) => {
  const call = () => differentiateInCore(input("formula", formula), input("values", values ?? {}));
  const [value, gradients] = guarded(call);
  return { value, gradients: Object.fromEntries(gradients) as Record<Name, number> };
};
