// The entry of the script and of the npm package. Without a DOM it registers nothing.

import { Trainer as Implementation } from "./api/trainer.js";
import type { TrainerClass } from "./api/types.js";
import { defineElement } from "./element/element.js";

export { init } from "./api/engine.js";
export const Trainer: TrainerClass = Implementation;

if (typeof customElements !== "undefined" && !customElements.get("backprop-lab")) defineElement();
