// One quiet line that says why a run is not learning, with a remedy that can be undone.
import { html, nothing } from "lit";
import { linkButton } from "./controls/fields.js";
import type { Drawn } from "./panels/parts.js";
import type { Screen } from "./screen.js";

/** The inputs are column 0. */
export function isFlagged({ diagnosis }: Screen, column: number, unit: number): boolean {
  return !!diagnosis?.units.some((node) => node.column === column && node.unit === unit);
}

export function diagnosisLine({ diagnosis, words, dispatch }: Screen): Drawn {
  if (!diagnosis) return nothing;
  const [cause, action] = words.diagnosis.causes[diagnosis.cause];
  return html`<p class="notice diagnosis"><span>${cause} ${linkButton(action, () => dispatch({ type: "remedy" }))}</span></p>`;
}
