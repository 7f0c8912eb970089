// One field for each setting. A lesson's `controls` put some in the toolbar, and the rest fold away.
import { html, nothing, type TemplateResult } from "lit";
import { definitions } from "../../api/catalogue.js";
import { type Init, randomSeed, type Setting } from "../../generated/core.js";
import { change, restart, show } from "../../lab/commands.js";
import type { Offer } from "../../lab/storage/home.js";
import { formButton } from "../form/index.js";
import { timeOf } from "../notices.js";
import type { Drawn } from "../panels/parts.js";
import type { Screen } from "../screen.js";
import { checkbox, named, numberField, select } from "./fields.js";
import { activationField, biasField, layersField, outputsField, unitsField } from "./layers.js";

const BATCH_SIZES = [1, 2, 4, 10, 32, 128, 1024];
const USUAL_INITS: Init[] = ["scaled", { normal: 0.01 }, { constant: 0.5 }, { constant: 0 }, { integers: [-5, 4] }];

function rate(screen: Screen): Drawn {
  const name = screen.words.settings.rate;
  const content = html`${name} <span aria-hidden="true">${screen.maths.symbol(screen.overview.rateSymbol)}</span>`;
  return numberField(screen, { id: "rate", name, content }, screen.settings.rate, (rate) => change({ rate }));
}

function amount(screen: Screen, key: "l1" | "l2" | "momentum"): Drawn {
  const label = { id: key, name: screen.words.settings[key] };
  return numberField(screen, label, screen.settings[key], (value) => change({ [key]: value }));
}

function choice(screen: Screen, key: "loss" | "optimizer" | "reduction", options: [string, string][]): Drawn {
  const { words, settings, dispatch } = screen;
  return select(words.settings[key], options, settings[key], (value) => dispatch(change({ [key]: value })));
}

function reduction(screen: Screen): Drawn {
  if (screen.overview.trainingRows === 1) return nothing;
  return choice(screen, "reduction", named(screen.words.reductions, definitions().reductions));
}

function batch({ words, settings, overview, dispatch, format }: Screen): Drawn {
  if (overview.trainingRows === 1) return nothing;
  const sizes = [...new Set([...BATCH_SIZES, Number(settings.batch)])].filter((size) => size < overview.trainingRows);
  const options = sizes.sort((a, b) => a - b).map((size): [number | "all", string] => [size, format.whole(size)]);
  options.push(["all", words.settings.all]);
  const present = overview.batchesPerEpoch === 1 ? "all" : settings.batch;
  return select(words.settings.batch, options, present, (batch) => dispatch(change({ batch })));
}

function init({ words, settings, dispatch }: Screen): Drawn {
  const texts = new Set([...USUAL_INITS, settings.init].map((init) => JSON.stringify(init)));
  const options = [...texts].map((text): [string, string] => [text, words.init(JSON.parse(text))]);
  if (settings.givenStart) options.unshift(["", words.settings.asGiven]);
  const present = settings.givenStart ? "" : JSON.stringify(settings.init);
  return select(words.settings.init, options, present, (text) => text && dispatch(restart({ init: JSON.parse(text) })));
}

/** Another seed leaves given weights as they are. The button draws new ones. */
function seed(screen: Screen): Drawn {
  const { words, settings, dispatch } = screen;
  const label = { id: "seed", name: words.settings.seed };
  const draw = (): void => dispatch(restart({ seed: randomSeed(), init: settings.init }));
  return html`${numberField(screen, label, settings.seed, (seed) => ({ type: "rebuild", changes: { seed } }))}
    <button @click=${draw}>${words.settings.newStart}</button>`;
}

function digits({ words, display, dispatch }: Screen): Drawn {
  const options = [...new Set([4, 6, 9, 12, display.digits])].map((count): [number, string] => [count, String(count)]);
  return select(words.settings.digits, options, display.digits, (digits) => dispatch(show({ digits })));
}

const FIELDS: Record<Setting, (screen: Screen) => Drawn> = {
  rate,
  activation: activationField,
  units: unitsField,
  outputs: outputsField,
  loss: (screen) => choice(screen, "loss", named(screen.words.losses, definitions().losses)),
  reduction,
  batch,
  shuffle: ({ words, settings, overview, dispatch }) =>
    overview.batchesPerEpoch > 1
      ? checkbox(words.settings.shuffle, settings.shuffle, (shuffle) => dispatch(change({ shuffle })))
      : nothing,
  optimizer: (screen) => choice(screen, "optimizer", named(screen.words.optimizers, definitions().optimizers)),
  momentum: (screen) => (screen.settings.optimizer === "momentum" ? amount(screen, "momentum") : nothing),
  l1: (screen) => amount(screen, "l1"),
  l2: (screen) => amount(screen, "l2"),
  bias: biasField,
  "train-biases": ({ words, settings, dispatch }) =>
    checkbox(words.settings.trainBiases, settings.trainBiases, (trainBiases) => dispatch(change({ trainBiases }))),
  scale: ({ words, settings, dispatch }) =>
    settings.data.kind === "given"
      ? nothing
      : select(words.settings.scale, named(words.scales), settings.scale, (scale) => dispatch(restart({ scale }))),
  init,
  seed,
  notation: ({ words, overview, dispatch }) =>
    select(words.settings.notation, named(words.notations, overview.notations), overview.notation, (notation) =>
      dispatch(show({ notation })),
    ),
  digits,
  layers: layersField,
  form: formButton,
};

export function setting(screen: Screen, name: Setting): Drawn {
  return screen.shows(name) ? FIELDS[name](screen) : nothing;
}

export function settingsDrawer(screen: Screen): TemplateResult {
  const { display } = screen;
  // The layer editor does all that `activation` and `units` do.
  const elsewhere: Setting[] = ["activation", "units", ...display.controls];
  const names = (Object.keys(FIELDS) as Setting[]).filter(
    (name) => !elsewhere.includes(name) && !display.hide.includes(name),
  );
  return html`<div class="group" data-settings>${names.map((name) => FIELDS[name](screen))}${restoreButton(screen)}</div>
    <p class="quiet small">${screen.words.settings.terms}</p>
    ${otherWork(screen)}`;
}

export function restoreButton({ words, page }: Screen): TemplateResult {
  return html`<button @click=${() => page.documents.restore()}>${words.settings.restore}</button>`;
}

function offerName({ words, format }: Screen, offer: Offer): string {
  const time = timeOf(offer, words);
  if (!offer.outline) return time;
  const { sizes, rate, step } = offer.outline;
  const settings = `${sizes.join("-")} · ${words.settings.rate} ${format.short(rate)}`;
  return `${time} · ${settings} · ${words.pictures.update} ${format.whole(step)}`;
}

export function otherWork(screen: Screen): Drawn {
  const { words, page, ui } = screen;
  if (ui.offers.length === 0) return nothing;
  const stored = (offer: Offer): TemplateResult =>
    html`<button @click=${() => page.documents.openOffer(offer.id)}>${offerName(screen, offer)}</button>`;
  return html`<div class="group offers"><span class="quiet">${words.settings.otherWork}</span>${ui.offers.map(stored)}</div>`;
}
