// One field for each setting. A lesson's `controls` put some in the toolbar, and the rest fold away.
import { html, nothing, type TemplateResult } from "lit-html";
import { type Init, randomSeed, type Setting } from "../../generated/core.js";
import { whole } from "../../wording/numbers.js";
import type { Scene } from "../screen.js";
import { checkbox, named, numberField, select } from "./fields.js";
import { activationField, layersField, outputsField, unitsField } from "./layers.js";

export type Field = TemplateResult | typeof nothing;

const penalty =
  (key: "l1" | "l2") =>
  ({ lab, words, recipe }: Scene): Field =>
    numberField(lab, words.settings[key], recipe[key] ?? 0, (value) => lab.change({ [key]: value }));

const FIELDS: Record<Setting, (scene: Scene) => Field> = {
  rate: ({ lab, words, recipe, maths, overview }) =>
    numberField(
      lab,
      html`${words.settings.rate} <span aria-hidden="true">${maths.symbol(overview.rateSymbol)}</span>`,
      recipe.rate ?? 0,
      (rate) => lab.change({ rate }),
    ),
  activation: activationField,
  units: unitsField,
  outputs: outputsField,
  loss: ({ lab, words, recipe }) =>
    select(words.settings.loss, named(words.losses), recipe.loss ?? "squared", (loss) => lab.change({ loss })),
  batch({ lab, words, recipe, overview }) {
    if (overview.trainingRows === 1) return nothing;
    const sizes = new Set(
      [1, 2, 4, 10, 32, 128, 1024, Number(recipe.batch)].filter((size) => size < overview.trainingRows),
    );
    const options = [...sizes].sort((a, b) => a - b).map((size): [number | "all", string] => [size, whole(size)]);
    const batch = overview.batchesPerEpoch === 1 ? "all" : (recipe.batch ?? "all");
    return select<number | "all">(words.settings.batch, [...options, ["all", words.settings.all]], batch, (batch) =>
      lab.change({ batch }),
    );
  },
  shuffle: ({ lab, words, recipe, overview }) =>
    overview.batchesPerEpoch > 1
      ? checkbox(words.settings.shuffle, !!recipe.shuffle, (shuffle) => lab.change({ shuffle }))
      : nothing,
  optimizer: ({ lab, words, recipe }) =>
    select(words.settings.optimizer, named(words.optimizers), recipe.optimizer ?? "sgd", (optimizer) =>
      lab.change({ optimizer }),
    ),
  l1: penalty("l1"),
  l2: penalty("l2"),
  "train-biases": ({ lab, words, recipe }) =>
    checkbox(words.settings.trainBiases, !!recipe.trainBiases, (trainBiases) => lab.change({ trainBiases })),
  scale: ({ lab, words, recipe, overview }) =>
    overview.givenData
      ? nothing
      : select(words.settings.scale, named(words.scales), recipe.scale ?? "none", (scale) => lab.restart({ scale })),
  init({ lab, words, recipe, overview }) {
    const usual: Init[] = ["scaled", { normal: 0.01 }, { constant: 0.5 }, { constant: 0 }, { integers: [-5, 4] }];
    const texts = new Set([...usual, recipe.init ?? "scaled"].map((init) => JSON.stringify(init)));
    const options = [...texts].map((text): [string, string] => [text, words.init(JSON.parse(text))]);
    if (overview.givenStart) options.unshift(["", words.settings.asGiven]);
    return select(words.settings.init, options, overview.givenStart ? "" : JSON.stringify(recipe.init), (text) =>
      text ? lab.restart({ init: JSON.parse(text) }) : undefined,
    );
  },
  seed({ lab, words, recipe }) {
    const start = (seed: number): boolean => lab.restart({ seed, init: recipe.init });
    return html`${numberField(lab, words.settings.seed, recipe.seed ?? 1, start)}
      <button @click=${() => start(randomSeed())}>${words.settings.newStart}</button>`;
  },
  notation: ({ lab, words, overview }) =>
    select(words.settings.notation, named(words.notations, overview.notations), overview.notation, (notation) =>
      lab.show({ notation }),
    ),
  digits({ lab, words, digits }) {
    const options = [...new Set([4, 6, 9, 12, digits])].map((count): [number, string] => [count, String(count)]);
    return select(words.settings.digits, options, digits, (digits) => lab.show({ digits }));
  },
  layers: layersField,
};

export function setting(scene: Scene, name: Setting): Field {
  return scene.shows(name) ? FIELDS[name](scene) : nothing;
}

export function settingsDrawer(scene: Scene): TemplateResult {
  // The layer editor does all that `activation` and `units` do.
  const elsewhere: string[] = ["activation", "units", ...(scene.look.controls ?? ["rate"])];
  const names = (Object.keys(FIELDS) as Setting[]).filter(
    (name) => !elsewhere.includes(name) && !scene.look.hide?.includes(name),
  );
  return html`<div class="group">
    ${names.map((name) => FIELDS[name](scene))}
    <button @click=${() => scene.lab.host.restore()}>${scene.words.settings.restore}</button>
  </div>`;
}
