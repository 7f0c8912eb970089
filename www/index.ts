// The entry of the script and of the npm package. Without a DOM it registers nothing.
import { Trainer as Implementation } from "./api/trainer.js";
import type { TrainerClass } from "./api/types.js";

export { differentiate } from "./api/differentiate.js";
export { init } from "./api/engine.js";
export const Trainer: TrainerClass = Implementation;

// Lit needs a DOM as it loads. The bundler makes `require` load it only here, and at once.
if (typeof customElements !== "undefined" && !customElements.get("backprop-lab")) require("./element/register.js");
