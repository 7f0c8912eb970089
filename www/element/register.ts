import { loadMathsFont } from "../formula/font.js";
import { BackpropAssignment } from "./assignment/element.js";
import { BackpropLab } from "./element.js";
import { BackpropNumber } from "./phrase.js";

// The page around a lab may use the font too, before any lab is seen.
void loadMathsFont();
customElements.define("backprop-lab", BackpropLab);
customElements.define("backprop-number", BackpropNumber);
customElements.define("backprop-assignment", BackpropAssignment);
