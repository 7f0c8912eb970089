// The part of Share that takes a run to other programs.
import { html, nothing, type TemplateResult } from "lit-html";
import { costsCsv, predictionsCsv, weightsCsv } from "../../files/export/csv.js";
import { sklearnActivation, sklearnScript, torchScript } from "../../files/export/libraries.js";
import { numpyScript } from "../../files/export/numpy.js";
import type { Scene } from "../screen.js";

type Button = (label: string, ending: string, content: () => string) => TemplateResult;

export function exportButtons({ engine, recipe, look, overview, words }: Scene, button: Button): TemplateResult {
  const say = words.exports;
  const epochs = look.epochs || Math.max(overview.epoch, 200);
  return html`<div class="group"><span class="quiet">${say.code}</span>
      ${button("NumPy", "_numpy.py", () => numpyScript(engine.export(), recipe))}
      ${button("PyTorch", "_torch.py", () => torchScript(engine.export(), recipe))}
      ${sklearnActivation(recipe) ? button("scikit-learn", "_sklearn.py", () => sklearnScript(engine.export(), recipe, epochs)) : nothing}</div>
    <div class="group"><span class="quiet">${say.tables}</span>
      ${button(say.weights, "-weights.csv", () => weightsCsv(engine.export(), overview.inputs))}
      ${button(say.costs, "-costs.csv", () => costsCsv(engine.export()))}
      ${button(say.predictions, "-predictions.csv", () => predictionsCsv(engine.export(), engine.dataset().target, engine.dataset().classes ?? []))}</div>`;
}
