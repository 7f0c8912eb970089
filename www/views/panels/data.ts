// The playground's data: generated points and the inputs made of them, or the user's own table.
import { html, nothing, type TemplateResult } from "lit";
import type { Generated, PlaneInput } from "../../generated/core.js";
import { restart } from "../../lab/commands.js";
import { checkbox, linkButton, named, numberField, select } from "../controls/fields.js";
import { layersField } from "../controls/layers.js";
import type { Screen } from "../screen.js";
import type { Drawn } from "./parts.js";

export const PLANE_INPUTS: Record<PlaneInput, string> = {
  x1: "x₁",
  x2: "x₂",
  "x1-squared": "x₁²",
  "x2-squared": "x₂²",
  "x1-x2": "x₁x₂",
  "sin-x1": "sin x₁",
  "sin-x2": "sin x₂",
};
const TEST_SHARES = [0, 0.1, 0.3, 0.5, 0.7, 0.9];
const NOISES = [0, 0.05, 0.1, 0.2, 0.3];

export function generatedIn({ settings: { data } }: Screen): Generated | null {
  return data.kind === "generated" ? data.generated : null;
}

function share(
  { format }: Screen,
  label: string,
  shares: number[],
  value: number,
  choose: (share: number) => void,
): TemplateResult {
  const options = [...new Set([...shares, value])].map((share): [number, string] => [share, format.percent(share, 0)]);
  return select(label, options, value, choose);
}

function split(screen: Screen): TemplateResult {
  const { words, settings, dispatch } = screen;
  const label = { id: "data seed", name: words.data.seed };
  return html`${share(screen, words.data.testShare, TEST_SHARES, settings.testShare, (testShare) => dispatch(restart({ testShare })))}
    ${numberField(screen, label, settings.dataSeed, (dataSeed) => restart({ dataSeed }))}`;
}

function ownTable(screen: Screen): TemplateResult {
  const { words, overview, settings, page, format } = screen;
  const say = words.data;
  const { data } = settings;
  const about = html`<p>${data.kind === "table" ? say.own(format.whole(overview.rows), data.target) : nothing}
    <span class="quiet">${overview.ignored.length ? say.leftOut(overview.ignored) : nothing}</span>
    ${linkButton(say.back, () => page.documents.restore())}</p>`;
  return html`${about}<div class="group">${overview.splits ? split(screen) : nothing}${layersField(screen)}</div>`;
}

function feature({ settings, dispatch }: Screen, input: PlaneInput): TemplateResult {
  const all = Object.keys(PLANE_INPUTS) as PlaneInput[];
  const choose = (isOn: boolean): void => {
    const features = all.filter((other) => (other === input ? isOn : settings.features.includes(other)));
    dispatch(restart({ features }));
  };
  return checkbox(PLANE_INPUTS[input], settings.features.includes(input), choose);
}

export function data(screen: Screen): Drawn {
  const { words, display, dispatch } = screen;
  const say = words.data;
  const generated = generatedIn(screen);
  if (!generated) return ownTable(screen);
  const regenerate = (changes: Partial<Generated>): void => dispatch(restart({ data: { ...generated, ...changes } }));
  const solve = (): void => {
    dispatch(restart({ lesson: display.preset, hide: display.hide, show: display.show, title: display.title }));
    dispatch({ type: "play" });
  };
  return html`<div class="group">
      ${select(say.shape, named(say.shapes), generated.shape, (shape) => regenerate({ shape, added: [], removed: [] }))}
      ${share(screen, say.noise, NOISES, generated.noise ?? 0, (noise) => regenerate({ noise }))}
      ${split(screen)}
    </div>
    <div class="group" role="group" aria-label=${words.settings.scale}>
      ${named(PLANE_INPUTS).map(([input]) => feature(screen, input))}
      ${display.preset ? html`<button class="link hint" @click=${solve}>${say.preset}</button>` : nothing}
    </div>
    ${screen.shows("layers") ? layersField(screen) : nothing}`;
}
