// The fields that change the network itself. A change of shape starts the run again, with the weights that still fit.
import { html, nothing, type TemplateResult } from "lit";
import { activationsIn, biasKindOf, definitionOf, definitions } from "../../api/catalogue.js";
import { wholeNumber } from "../../api/errors.js";
import { type Activation, type Bias, type LayerSpec, limitOf } from "../../generated/core.js";
import { type Command, change } from "../../lab/commands.js";
import type { Drawn } from "../panels/parts.js";
import type { Screen } from "../screen.js";
import { named, numberField, select } from "./fields.js";

/** What a new input or target starts as. */
const NEW_VALUE = 0.5;

function hiddenOf({ settings }: Screen): LayerSpec[] {
  return settings.layers.slice(0, -1);
}

function outputOf({ settings }: Screen): LayerSpec {
  return settings.layers.at(-1) as LayerSpec;
}

function shapeOf(layers: LayerSpec[]): string {
  return layers.map((layer) => [layer.units, definitionOf(layer.activation).pieces, biasKindOf(layer)]).join();
}

function withLayers({ settings }: Screen, hidden: LayerSpec[], output: LayerSpec): Command {
  const layers = [...hidden, output];
  const { losses } = definitionOf(output.activation);
  const changes = { layers, loss: losses.includes(settings.loss) ? settings.loss : losses[0] };
  return shapeOf(layers) === shapeOf(settings.layers) ? change(changes) : { type: "rebuild", changes };
}

function withEveryHidden(screen: Screen, changes: Partial<LayerSpec>): Command {
  const hidden = hiddenOf(screen).map((layer) => ({ ...layer, ...changes }));
  return withLayers(screen, hidden, outputOf(screen));
}

function activationSelect(
  screen: Screen,
  label: unknown,
  menu: Activation[],
  present: Activation,
  command: (activation: Activation) => Command,
): TemplateResult {
  const options = named(screen.words.activations, [...new Set([...menu, present])]);
  return select(label, options, present, (activation) => screen.dispatch(command(activation)));
}

/** For every hidden layer at once. */
export function activationField(screen: Screen): Drawn {
  const [first] = hiddenOf(screen);
  if (!first) return nothing;
  const label = screen.words.settings.activation;
  return activationSelect(screen, label, activationsIn("hidden"), first.activation, (activation) =>
    withEveryHidden(screen, { activation }),
  );
}

export function unitsField(screen: Screen): Drawn {
  const [first] = hiddenOf(screen);
  if (!first) return nothing;
  const label = { id: "units", name: screen.words.settings.units };
  return numberField(screen, label, first.units, (units) => withEveryHidden(screen, { units }));
}

/** For every layer at once. A configuration may give each its own kind. */
export function biasField(screen: Screen): Drawn {
  const { words, settings, dispatch } = screen;
  const kinds = new Set(settings.layers.map(biasKindOf));
  const present = kinds.size > 1 ? null : biasKindOf(outputOf(screen));
  const options: [Bias | null, string][] = named(words.biases, definitions().biases);
  if (!present) options.unshift([null, words.settings.mixedBiases]);
  const withBias = (bias: Bias): Command => {
    const hidden = hiddenOf(screen).map((layer) => ({ ...layer, bias }));
    return withLayers(screen, hidden, { ...outputOf(screen), bias });
  };
  return select(words.settings.bias, options, present, (bias) => bias && dispatch(withBias(bias)));
}

/** One output for all the classes, or one for each. */
export function outputsField(screen: Screen): Drawn {
  const output = outputOf(screen);
  const options = screen.overview.outputChoices.map((units): [number, string] => [units, String(units)]);
  const activation = definitionOf(output.activation).mixesUnits ? "sigmoid" : output.activation;
  const choose = (units: number): void =>
    screen.dispatch(withLayers(screen, hiddenOf(screen), { ...output, units, activation }));
  return options.length > 1 ? select(screen.words.settings.outputs, options, output.units, choose) : nothing;
}

/** Data that was given as numbers can gain or lose columns, so that any homework network can be typed in. */
function dataWidthField(screen: Screen, side: "inputs" | "targets"): Drawn {
  const { words, overview, settings, facts } = screen;
  if (settings.data.kind !== "given") return nothing;
  const output = outputOf(screen);
  const isInputs = side === "inputs";
  const resize = (count: number): Command => {
    const length = wholeNumber(count, 1, limitOf("inputs"));
    const data = facts.config().data as Record<typeof side, number[][]>;
    const rows = data[side].map((row) => Array.from({ length }, (_, i) => row[i] ?? NEW_VALUE));
    const layers = [...hiddenOf(screen), isInputs ? output : { ...output, units: length }];
    return { type: "rebuild", changes: { data: { ...data, [side]: rows }, layers } };
  };
  const label = { id: side, name: isInputs ? words.settings.scale : words.settings.outputs };
  return numberField(screen, label, isInputs ? overview.inputs.length : output.units, resize);
}

function hiddenLayer(screen: Screen, layer: LayerSpec, place: number): TemplateResult {
  const { words, dispatch } = screen;
  const hidden = hiddenOf(screen);
  const name = words.layer(place, false);
  const replace = (...layers: LayerSpec[]): Command =>
    withLayers(screen, [...hidden.slice(0, place), ...layers, ...hidden.slice(place + 1)], outputOf(screen));
  const label = html`<span class="spoken">${words.settings.activation}</span>`;
  return html`<span class="layer" role="group" aria-label=${name}>
    ${numberField(screen, { id: `layer ${place}`, name }, layer.units, (units) => replace({ ...layer, units }))}
    ${activationSelect(screen, label, activationsIn("hidden"), layer.activation, (activation) => replace({ ...layer, activation }))}
    <button class="link" aria-label=${words.settings.remove(name)} @click=${() => dispatch(replace())}>✕</button>
  </span>`;
}

export function layersField(screen: Screen): Drawn {
  const { words, dispatch } = screen;
  const hidden = hiddenOf(screen);
  const output = outputOf(screen);
  const menu = activationsIn("output").filter((activation) => output.units > 1 || !definitionOf(activation).mixesUnits);
  const added = hidden.at(-1) ?? { ...output, units: 2, activation: "sigmoid" };
  const withOutput = (activation: Activation): Command => withLayers(screen, hidden, { ...output, activation });
  return html`<span class="group layers">
    ${dataWidthField(screen, "inputs")}
    ${hidden.map((layer, place) => hiddenLayer(screen, layer, place))}
    <button @click=${() => dispatch(withLayers(screen, [...hidden, added], output))}>${words.settings.addLayer}</button>
    ${activationSelect(screen, words.layer(hidden.length, true), menu, output.activation, withOutput)}
    ${dataWidthField(screen, "targets")}
  </span>`;
}
