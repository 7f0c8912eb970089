import { BackpropLab } from "./element.js";

customElements.define("backprop-lab", BackpropLab);
