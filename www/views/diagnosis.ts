// One quiet line that says why a run is not learning, with a remedy that can be undone.
import { html, nothing, type TemplateResult } from "lit-html";
import { Trainer } from "../api/trainer.js";
import type { Diagnosis } from "../generated/core.js";
import { perLab } from "../lab/lab.js";
import type { Scene } from "./screen.js";

/** While a run plays, the line is worked out again only this often, in milliseconds. */
const INTERVAL = 600;

const stateOf = perLab(() => ({ diagnosis: null as Diagnosis | null, version: -1, time: 0, undo: "", undoEdits: -1 }));

function diagnosisOf(scene: Scene): Diagnosis | null {
  const { lab, version } = scene;
  const state = stateOf(lab);
  if (!scene.shows("diagnosis") || scene.has("practice")) return null;
  const canWait = lab.player.isPlaying && (scene.isHurried || performance.now() < state.time + INTERVAL);
  if (state.version !== version && !canWait)
    Object.assign(state, { diagnosis: scene.engine.diagnose(), version, time: performance.now() });
  return state.diagnosis;
}

/** The inputs are column 0. */
export function isFlagged(scene: Scene, column: number, unit: number): boolean {
  return !!diagnosisOf(scene)?.units.some(([c, u]) => c === column && u === unit);
}

export function diagnosisLine(scene: Scene): TemplateResult | typeof nothing {
  const { lab, words } = scene;
  const [state, diagnosis] = [stateOf(lab), diagnosisOf(scene)];
  const remedy = (): boolean =>
    lab.attempt(() => {
      lab.player.pause();
      const undo = lab.trainer.save();
      lab.trainer.edit((engine) => engine.applyRemedy());
      Object.assign(state, { undo, undoEdits: lab.edits });
    });
  const undo = (): boolean =>
    lab.attempt(() => Object.assign(lab.host.replace(Trainer.load(state.undo)), { kept: lab.kept }));
  const undoButton =
    state.undoEdits === lab.edits
      ? html`<button class="link" @click=${undo}>${words.diagnosis.undo}</button>`
      : nothing;
  if (!diagnosis)
    return undoButton === nothing
      ? nothing
      : html`<p class="notice diagnosis">${words.diagnosis.applied} ${undoButton}</p>`;
  const [cause, action] = words.diagnosis.causes[diagnosis.cause];
  return html`<p class="notice diagnosis">${cause} <button class="link" @click=${remedy}>${action}</button> ${undoButton}</p>`;
}
