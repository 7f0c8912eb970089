// The fields that change the network itself. A change of shape starts the run again.
import { html, nothing, type TemplateResult } from "lit-html";
import { type Activation, type LayerSpec, limitOf } from "../../generated/core.js";
import type { Scene } from "../screen.js";
import { named, numberField, select } from "./fields.js";
import type { Field } from "./settings.js";

const HIDDEN: Activation[] = ["sigmoid", "tanh", "relu", "leaky-relu", "maxout", "step", "linear"];

function split({ recipe }: Scene): [LayerSpec[], LayerSpec] {
  const layers = recipe.layers ?? [];
  return [layers.slice(0, -1), layers.at(-1) as LayerSpec];
}

function setLayers(scene: Scene, hidden: LayerSpec[], output: LayerSpec): void {
  const layers = [...hidden, output];
  const loss = output.activation === "sigmoid" || output.activation === "softmax" ? scene.recipe.loss : "squared";
  const shape = (specs: LayerSpec[] = []): string =>
    specs.map(({ units, activation }) => [units, activation === "maxout"]).join();
  if (shape(layers) === shape(scene.recipe.layers)) scene.lab.change({ layers, loss });
  else scene.lab.restart({ layers, loss });
}

/** For every hidden layer at once. */
export function activationField(scene: Scene): Field {
  const [hidden, output] = split(scene);
  const choose = (activation: Activation): void =>
    setLayers(
      scene,
      hidden.map((layer) => ({ ...layer, activation })),
      output,
    );
  return hidden[0]
    ? select(scene.words.settings.activation, named(scene.words.activations, HIDDEN), hidden[0].activation, choose)
    : nothing;
}

export function unitsField(scene: Scene): Field {
  const [hidden, output] = split(scene);
  const choose = (units: number): void =>
    setLayers(
      scene,
      hidden.map((layer) => ({ ...layer, units })),
      output,
    );
  return hidden[0] ? numberField(scene.lab, scene.words.settings.units, hidden[0].units, choose) : nothing;
}

/** One output for all the classes, or one for each. */
export function outputsField(scene: Scene): Field {
  const [hidden, output] = split(scene);
  const options = scene.overview.outputChoices.map((units): [number, string] => [units, String(units)]);
  const choose = (units: number): void =>
    setLayers(scene, hidden, { units, activation: output.activation === "softmax" ? "sigmoid" : output.activation });
  return options.length > 1 ? select(scene.words.settings.outputs, options, output.units, choose) : nothing;
}

/** Data that was given as numbers can gain or lose columns, so that any homework network can be typed in. */
function dataWidthField(scene: Scene, side: "inputs" | "targets"): Field {
  const { lab, words, overview } = scene;
  const [hidden, output] = split(scene);
  const resize = (count: number): void => {
    const data = lab.trainer.config().data as Record<typeof side, number[][]>;
    const length = Math.max(0, Math.min(count, limitOf("inputs") + 1));
    const rows = data[side].map((row) => Array.from({ length }, (_, i) => row[i] ?? 0.5));
    lab.restart({
      data: { ...data, [side]: rows },
      layers: [...hidden, side === "inputs" ? output : { ...output, units: count }],
    });
  };
  const [label, count] =
    side === "inputs" ? [words.settings.scale, overview.inputs.length] : [words.settings.outputs, output.units];
  return overview.givenData ? numberField(lab, label, count, resize) : nothing;
}

export function layersField(scene: Scene): Field {
  const [hidden, output] = split(scene);
  const { words, lab } = scene;
  const editor = (layer: LayerSpec, place: number): TemplateResult => {
    const replace = (...layers: LayerSpec[]): void =>
      setLayers(scene, [...hidden.slice(0, place), ...layers, ...hidden.slice(place + 1)], output);
    const name = words.layer(place, false);
    return html`<span class="layer" role="group" aria-label=${name}>
      ${numberField(lab, name, layer.units, (units) => replace({ ...layer, units }))}
      ${select(html`<span class="spoken">${words.settings.activation}</span>`, named(words.activations, HIDDEN), layer.activation, (activation) => replace({ ...layer, activation }))}
      <button class="link" aria-label=${words.settings.remove(name)} @click=${() => replace()}>✕</button>
    </span>`;
  };
  const outputs: Activation[] = [
    ...new Set<Activation>(["linear", "sigmoid", "tanh", output.units > 1 ? "softmax" : "linear", output.activation]),
  ];
  const add = (): void => setLayers(scene, [...hidden, hidden.at(-1) ?? { units: 2, activation: "sigmoid" }], output);
  return html`<span class="group layers">
    ${dataWidthField(scene, "inputs")}
    ${hidden.map(editor)}
    <button @click=${add}>${words.settings.addLayer}</button>
    ${select(words.layer(hidden.length, true), named(words.activations, outputs), output.activation, (activation) => setLayers(scene, hidden, { ...output, activation }))}
    ${dataWidthField(scene, "targets")}
  </span>`;
}
