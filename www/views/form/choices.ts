// The top of the homework form: the network's shape, and the conventions of the student's book.
import { html, nothing, type TemplateResult } from "lit";
import { activationsIn, biasKindOf, definitions } from "../../api/catalogue.js";
import type { LayerSpec } from "../../generated/core.js";
import type { Cell } from "../../lab/form/entries.js";
import { layerName } from "../../lab/form/fields.js";
import { checkbox, linkButton, named, select } from "../controls/fields.js";
import type { Screen } from "../screen.js";
import { type Box, box, fill } from "./boxes.js";

function isAtFault({ facts }: Screen, field: string): boolean {
  return facts.formGap?.field === field && facts.formGap.kind !== "blank";
}

function menu(
  screen: Screen,
  field: string,
  label: unknown,
  options: [string, string][],
  value: string,
): TemplateResult {
  return html`<span class="menu ${isAtFault(screen, field) ? "at-fault" : ""}" data-field=${field}>
    ${select(label, options, value, (text) => fill(screen, { [field]: text }))}</span>`;
}

function labelled(screen: Screen, own: Omit<Box, "isWrong">, after: unknown = nothing): TemplateResult {
  const input = box(screen, { ...own, isWrong: isAtFault(screen, own.field) });
  return html`<label class="field ${own.field}"><span>${own.name} ${after}</span>${input}</label>`;
}

function numberBox(screen: Screen, name: string, cell: Cell): TemplateResult {
  return labelled(screen, { ...cell, name, isNumber: true }, cell.symbol ? screen.maths.symbol(cell.symbol) : nothing);
}

function layerMenus(screen: Screen, layer: LayerSpec, place: number): TemplateResult {
  const { words } = screen;
  const count = screen.facts.form.layers.length;
  const isOutput = place === count - 1;
  const name = words.layer(place, isOutput);
  const key = layerName(place, count);
  const activations = [...new Set([...activationsIn(isOutput ? "output" : "hidden"), layer.activation])];
  const biasLabel = html`<span class="spoken">${words.form.biasesOf(name)}</span>`;
  return html`<span class="form-layer">
    ${menu(screen, `activation ${key}`, name, named(words.activations, activations), layer.activation)}
    ${menu(screen, `biases ${key}`, biasLabel, named(words.form.biasKinds), biasKindOf(layer))}
  </span>`;
}

function network(screen: Screen): TemplateResult {
  const { words } = screen;
  const { shapeText, layers, symbols, hasPlainThresholds } = screen.facts.form;
  const names = { ...words.notations, ...words.form.notations };
  if (hasPlainThresholds) names.own = words.form.plainThresholds;
  const notations = [...symbols.notations.filter((name) => name !== "own"), "own" as const];
  return html`${labelled(screen, { field: "shape", name: words.form.shape, text: shapeText })}
    ${layers.map((layer, place) => layerMenus(screen, layer, place))}
    ${menu(screen, "notation", words.settings.notation, named(names, notations), symbols.notation)}`;
}

function training(screen: Screen): TemplateResult {
  const { words } = screen;
  const { conventions, rate, momentum } = screen.facts.form;
  const { losses, optimizers } = definitions();
  const train = (isOn: boolean): void => fill(screen, { "train biases": String(isOn) });
  return html`${menu(screen, "loss", words.settings.loss, named(words.form.losses, losses), conventions.loss)}
    ${numberBox(screen, words.form.rate, rate)}
    ${menu(screen, "optimizer", words.settings.optimizer, named(words.optimizers, optimizers), conventions.optimizer)}
    ${momentum ? numberBox(screen, words.settings.momentum, momentum) : nothing}
    ${checkbox(words.settings.trainBiases, conventions.trainBiases, train)}`;
}

function data(screen: Screen): TemplateResult {
  const { words, overview, format } = screen;
  const say = words.form;
  const { conventions, rows, rowsText } = screen.facts.form;
  const sizes = new Set(["all", "1", String(conventions.batch), String(screen.settings.batch)]);
  const batches = [...sizes].map((size): [string, string] => [size, say.batchOf(size)]);
  const kept = html`<span class="quiet">${say.keptData(format.whole(overview.rows))}
    ${linkButton(say.ownRows, () => fill(screen, { rows: "1" }))}</span>`;
  const reductions = named(words.reductions, definitions().reductions);
  return html`${rows ? labelled(screen, { field: "rows", name: say.rowCount, text: rowsText }) : kept}
    ${menu(screen, "batch", say.batch, batches, String(conventions.batch))}
    ${menu(screen, "reduction", words.settings.reduction, reductions, conventions.reduction)}`;
}

export function choices(screen: Screen): TemplateResult {
  const { parts } = screen.words.form;
  const line = (name: string, fields: TemplateResult): TemplateResult =>
    html`<div class="form-line" role="group" aria-label=${name}><b>${name}</b><div class="group">${fields}</div></div>`;
  return html`${line(parts.network, network(screen))}${line(parts.training, training(screen))}
    ${line(parts.data, data(screen))}`;
}
