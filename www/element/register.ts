import { loadMathsFont } from "../formula/font.js";
import { BackpropLab } from "./element.js";

// The page around a lab may use the font too, before any lab is seen.
void loadMathsFont();
customElements.define("backprop-lab", BackpropLab);
