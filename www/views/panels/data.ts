// The playground's data: generated points and the inputs made of them, or the user's own table.
import { html, nothing, type TemplateResult } from "lit-html";
import type { Generated, PlaneInput } from "../../generated/core.js";
import { percent, whole } from "../../wording/numbers.js";
import { checkbox, named, numberField, select } from "../controls/fields.js";
import { layersField } from "../controls/layers.js";
import type { Scene } from "../screen.js";
import type { Drawn } from "./index.js";

export const PLANE_INPUTS: Record<PlaneInput, string> = {
  x1: "x₁",
  x2: "x₂",
  "x1-squared": "x₁²",
  "x2-squared": "x₂²",
  "x1-x2": "x₁x₂",
  "sin-x1": "sin x₁",
  "sin-x2": "sin x₂",
};

export function generatedIn({ recipe: { data } }: Scene): Generated | null {
  return typeof data === "object" && "shape" in data ? data : null;
}

function share(label: string, shares: number[], value: number, choose: (share: number) => void): TemplateResult {
  const options = [...new Set([...shares, value])].map((share): [number, string] => [share, percent(share, 0)]);
  return select(label, options, value, choose);
}

export function data(scene: Scene): Drawn {
  const { lab, words, recipe, look } = scene;
  const [generated, say] = [generatedIn(scene), words.data];
  const split = html`${share(say.testShare, [0, 0.1, 0.3, 0.5, 0.7, 0.9], recipe.testShare ?? 0, (testShare) => lab.restart({ testShare }))}
    ${numberField(lab, say.seed, recipe.dataSeed ?? 1, (dataSeed) => lab.restart({ dataSeed }))}`;
  if (!generated) {
    const { rows, target, ignored } = lab.trainer.dataset();
    return html`<p>${say.own(whole(rows), target)} <span class="quiet">${ignored.length ? say.leftOut(ignored) : nothing}</span>
        <button class="link" @click=${() => lab.host.restore()}>${say.back}</button></p>
      <div class="group">${scene.overview.splits ? split : nothing}${layersField(scene)}</div>`;
  }
  const feature = ([input, name]: [PlaneInput, string]): TemplateResult => {
    const others = (isOn: boolean): PlaneInput[] =>
      named(PLANE_INPUTS).flatMap(([other]) =>
        (other === input ? isOn : recipe.features?.includes(other)) ? [other] : [],
      );
    return checkbox(name, !!recipe.features?.includes(input), (isOn) => lab.restart({ features: others(isOn) }));
  };
  const solve = (): unknown =>
    lab.restart({ lesson: look.preset, hide: look.hide, show: look.show, title: look.title }) && lab.play();
  return html`<div class="group">
      ${select(say.shape, named(say.shapes), generated.shape, (shape) => lab.restart({ data: { ...generated, shape, added: [], removed: [] } }))}
      ${share(say.noise, [0, 0.05, 0.1, 0.2, 0.3], generated.noise ?? 0, (noise) => lab.restart({ data: { ...generated, noise } }))}
      ${split}
    </div>
    <div class="group" role="group" aria-label=${words.settings.scale}>${named(PLANE_INPUTS).map(feature)}
      ${look.preset ? html`<button class="link hint" @click=${solve}>${say.preset}</button>` : nothing}</div>
    ${scene.shows("layers") ? layersField(scene) : nothing}`;
}
