// The entry of the script and of the npm package. Without a DOM it registers nothing.
import type { TrainerClass } from "./api.js";
import { defineElement } from "./element/element.js";
import { Trainer as Implementation } from "./trainer.js";

export { init } from "./engine.js";
export const Trainer: TrainerClass = Implementation;

if (typeof customElements !== "undefined" && !customElements.get("backprop-lab")) defineElement();
