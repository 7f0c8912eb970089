// Fields that reach any parameter and any row, however large the network or the data.
import { html, nothing, type TemplateResult } from "lit-html";
import { indicesOf } from "../../api/quantity.js";
import { whole } from "../../wording/numbers.js";
import { numberField, select } from "../controls/fields.js";
import type { Scene } from "../screen.js";

export function picker(scene: Scene): TemplateResult {
  const { lab, words, overview, sheet } = scene;
  const [layer = 0, sum = 0, input = -1] = indicesOf(sheet.chosen.parameter.spot);
  const choose = (layer: number, sum: number, input: number): void =>
    lab.ask(input < 0 ? `bias ${layer} ${sum}` : `weight ${layer} ${sum} ${input}`);
  const numbered = (count: number, name: (i: number) => string): [number, string][] =>
    Array.from({ length: count }, (_, i) => [i, name(i)]);
  const layers = numbered(overview.sums.length, (l) => words.layer(l, l === overview.sums.length - 1));
  const isMaxout = scene.recipe.layers?.[layer]?.activation === "maxout";
  const sums = numbered(overview.sums[layer] ?? 0, (i) => (isMaxout ? `${(i >> 1) + 1}${"ab"[i % 2]}` : whole(i + 1)));
  const inputs = layer
    ? numbered(scene.recipe.layers?.[layer - 1]?.units ?? 0, (i) => `${words.picker.unit} ${i + 1}`)
    : numbered(overview.inputs.length, (i) =>
        overview.givenData ? `${words.picker.input} ${i + 1}` : scene.name(overview.inputs[i] ?? ""),
      );
  const chooseRow = (row: number): void => lab.show({ row: scene.engine.rowNumbered(Math.max(0, row)) });
  return html`<div class="group picker">
    ${overview.rows > 1 ? numberField(lab, scene.noun.one(""), sheet.rowNumber, chooseRow) : nothing}
    ${select(words.picker.layer, layers, layer, (layer) => choose(layer, 0, 0))}
    ${select(words.picker.unit, sums, sum, (sum) => choose(layer, sum, input))}
    ${select(words.picker.from, [...inputs, [-1, words.picker.bias]], input, (input) => choose(layer, sum, input))}
  </div>`;
}
