// The part of Share that takes a run to other programs.
import { html, nothing, type TemplateResult } from "lit";
import { costsCsv, predictionsCsv, weightsCsv } from "../../files/export/csv.js";
import { numpyScript } from "../../files/export/numpy.js";
import { sklearnActivation, sklearnScript } from "../../files/export/sklearn.js";
import { torchScript } from "../../files/export/torch.js";
import type { Export } from "../../generated/core.js";
import { downloadButton, fileStem } from "../download.js";
import type { Screen } from "../screen.js";

export function exportButtons(screen: Screen): TemplateResult {
  const { facts, settings, display, overview } = screen;
  const say = screen.words.exports;
  const epochs = display.epochs || Math.max(overview.epoch, 200);
  const button = (label: string, ending: string, write: (run: Export) => string): TemplateResult =>
    downloadButton(screen, label, fileStem(screen) + ending, () => write(facts.export()));
  return html`<div class="group"><span class="quiet">${say.code}</span>
      ${button("NumPy", "_numpy.py", numpyScript)}
      ${button("PyTorch", "_torch.py", torchScript)}
      ${sklearnActivation(settings) ? button("scikit-learn", "_sklearn.py", (run) => sklearnScript(run, epochs)) : nothing}
    </div>
    <div class="group"><span class="quiet">${say.tables}</span>
      ${button(say.weights, "-weights.csv", weightsCsv)}
      ${button(say.costs, "-costs.csv", costsCsv)}
      ${button(say.predictions, "-predictions.csv", predictionsCsv)}
    </div>`;
}
