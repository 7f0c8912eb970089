// One quiet line that says why a run is not learning, with a button that says all that its remedy will change.
import { html, nothing } from "lit";
import type { Remedy, RemedyChange } from "../generated/core.js";
import type { Words } from "../wording/index.js";
import { linkButton } from "./controls/fields.js";
import type { Drawn } from "./panels/parts.js";
import type { Screen } from "./screen.js";

/** The inputs are column 0. */
export function isFlagged({ diagnosis }: Screen, column: number, unit: number): boolean {
  return !!diagnosis?.units.some((node) => node.column === column && node.unit === unit);
}

export function diagnosisLine(screen: Screen): Drawn {
  const { diagnosis, words } = screen;
  if (!diagnosis) return nothing;
  const button = diagnosis.remedy ? remedyButton(screen, diagnosis.remedy) : nothing;
  const say = words.diagnosis;
  const sentences = [say.causes[diagnosis.cause], ...(diagnosis.isPartial ? [say.partial] : [])];
  return html`<p class="notice diagnosis"><span>${words.notices.join(sentences)} ${button}</span></p>`;
}

function remedyButton({ words, dispatch }: Screen, remedy: Remedy): Drawn {
  const label = words.diagnosis.remedy(remedy.changes.map((change) => phrase(change, words)));
  return linkButton(label, () => dispatch({ type: "remedy", remedy }));
}

function phrase(change: RemedyChange, { diagnosis, activations, losses, format }: Words): string {
  const say = diagnosis.changes;
  switch (change.kind) {
    case "rate":
      return say.rate(format.short(change.rate));
    case "standard-inputs":
      return say.standardInputs;
    case "small-weights":
      return say.smallWeights;
    case "seed":
      return say.seed(String(change.seed));
    case "hidden-activation":
      return say.hiddenActivation(activations[change.from], activations[change.to]);
    case "output-activation":
      return say.outputActivation(activations[change.to]);
    case "loss":
      return say.loss(losses[change.loss]);
    case "l1":
      return say.penalty("L1", format.short(change.l1));
    case "l2":
      return say.penalty("L2", format.short(change.l2));
    case "hidden-units":
      return say.hiddenUnits(change.units);
    case "hidden-layer":
      return say.hiddenLayer(change.units, activations[change.activation]);
  }
}
