// Fields that reach any parameter and any row, however large the network or the data.
import { html, nothing, type TemplateResult } from "lit";
import { definitionOf } from "../../api/catalogue.js";

import { biasOf, ofParameter } from "../../api/quantity.js";
import type { LayerSpec, Parameter } from "../../generated/core.js";
import type { Command } from "../../lab/commands.js";
import { numberField, select } from "../controls/fields.js";
import type { Screen } from "../screen.js";
import type { Drawn } from "./parts.js";

function numbered(count: number, name: (place: number) => string): [number, string][] {
  return Array.from({ length: count }, (_, place) => [place, name(place)]);
}

/** The two sums of maxout unit 1 are 1a and 1b. */
function sumsOf({ format }: Screen, { units, activation }: LayerSpec): [number, string][] {
  const { pieces } = definitionOf(activation);
  return numbered(
    units * pieces,
    (sum) => format.whole(Math.floor(sum / pieces) + 1) + (pieces > 1 ? "ab"[sum % pieces] : ""),
  );
}

function inputsOf(screen: Screen, layer: number): [number | null, string][] {
  const { words, overview, settings } = screen;
  const before = settings.layers[layer - 1];
  if (before) return numbered(before.units, (unit) => `${words.picker.unit} ${unit + 1}`);
  if (settings.data.kind === "given")
    return numbered(overview.inputs.length, (input) => `${words.picker.input} ${input + 1}`);
  return overview.inputs.map((name, input) => [input, screen.name(name)]);
}

export function rowField(screen: Screen): Drawn {
  if (screen.overview.rows === 1) return nothing;
  const choose = (number: number): Command => ({ type: "choose-row", number });
  return numberField(screen, { id: "row", name: screen.noun.one("") }, screen.facts.report.rowNumber, choose);
}

export function parameterFields(
  screen: Screen,
  { layer, sum, input }: Parameter,
  onChoice: (parameter: Parameter) => void,
): TemplateResult {
  const { words, settings } = screen;
  const say = words.picker;
  const choose = (asked: Parameter): void => {
    const parameter = asked.input === null ? biasOf(settings.layers, asked.layer, asked.sum) : asked;
    if (parameter) onChoice(parameter);
  };
  const sources = inputsOf(screen, layer);
  if (biasOf(settings.layers, layer, sum)) sources.push([null, say.bias]);
  const layers = numbered(settings.layers.length, (place) => words.layer(place, place === settings.layers.length - 1));
  return html`${select(say.layer, layers, layer, (layer) => choose({ layer, sum: 0, input: 0 }))}
    ${select(say.unit, sumsOf(screen, settings.layers[layer] as LayerSpec), sum, (sum) => choose({ layer, sum, input }))}
    ${select(say.from, sources, input, (input) => choose({ layer, sum, input }))}`;
}

export function picker(screen: Screen): TemplateResult {
  const choose = (parameter: Parameter): void => screen.dispatch({ type: "ask", quantity: ofParameter(parameter) });
  return html`<div class="group picker">
    ${rowField(screen)}
    ${parameterFields(screen, screen.facts.report.chosen.parameter, choose)}
  </div>`;
}
