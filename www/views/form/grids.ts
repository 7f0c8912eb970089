// The numbers of the homework form: its rows, and each layer's weights and biases.
import { html, nothing, type TemplateResult } from "lit";
import { adjust } from "../../lab/commands.js";
import type { Cell } from "../../lab/form/entries.js";
import type { LayerCells, RowCells } from "../../lab/form/form.js";
import { isOneNumber } from "../../lab/form/matrix-text.js";
import { type PasteTarget, pasted, pastedByName } from "../../lab/form/paste.js";
import { linkButton } from "../controls/fields.js";
import type { Drawn } from "../panels/parts.js";
import type { Screen } from "../screen.js";
import { abandon, box, fill } from "./boxes.js";

/** Rows are unfolded about this many cells at a time. */
const PAGE_CELLS = 150;

function paste(screen: Screen, at: PasteTarget, event: ClipboardEvent): void {
  const text = event.clipboardData?.getData("text/plain") ?? "";
  const { facts, format } = screen;
  if (isOneNumber(format.toPlain(text)) && !pastedByName(facts.form, at, text, format)) return;
  event.preventDefault();
  const outcome = pasted(facts.form, at, text, format);
  if (outcome.kind === "fit") {
    abandon(event.target as HTMLInputElement);
    fill(screen, outcome.texts);
  }
  screen.dispatch(adjust({ notice: { kind: "pasted", outcome } }));
}

/** What a cell is called: its symbol, seen or spoken, and its row if there are several. */
export function cellName({ words, facts, format }: Screen, { field }: Cell, name: unknown): unknown[] {
  const row = rowOf(field);
  return row !== undefined && facts.form.rows?.length !== 1 ? words.form.inRow(name, format.whole(row + 1)) : [name];
}

function rowOf(field: string): number | undefined {
  const row = /^(?:input|target) (\d+)/.exec(field)?.[1];
  return row === undefined ? undefined : Number(row);
}

function cellBox(screen: Screen, cell: Cell, at: PasteTarget): TemplateResult {
  const isWrong = cell.text !== "" && cell.value === undefined;
  const name = cellName(screen, cell, screen.maths.spoken.symbol(cell.symbol)).join("");
  return box(screen, { ...cell, name, isNumber: true, isWrong, onPaste: (event) => paste(screen, at, event) });
}

const symbolOver = ({ maths }: Screen, symbol: string): TemplateResult =>
  html`<span class="cell-name" aria-hidden="true">${maths.symbol(symbol)}</span>`;

function grid(screen: Screen, kind: "weights" | "biases", layer: number, rows: Cell[][]): Drawn {
  const { words, facts } = screen;
  const { layers, symbols } = facts.form;
  if (!rows.length) return nothing;
  const layerName = words.layer(layer, layer === layers.length - 1);
  const biases = symbols.biasSign < 0 ? words.form.thresholds : words.form.biases;
  const title = kind === "weights" ? words.form.weightsOf(layerName) : biases;
  const labelled = (cell: Cell, row: number, column: number): TemplateResult =>
    html`<label class="cell">${symbolOver(screen, cell.symbol)}
      ${cellBox(screen, cell, { grid: kind, layer, row, column })}</label>`;
  return html`<div class="form-grid" role="group" aria-label=${kind === "weights" ? title : words.form.biasesOf(layerName)}>
    <span class="grid-title">${title}</span>
    <div class="cells" .style=${`--columns: ${rows[0]?.length}`}>
      ${rows.map((cells, row) => cells.map((cell, column) => labelled(cell, row, column)))}</div>
  </div>`;
}

function layerGrids(screen: Screen, { weights, biases }: LayerCells, layer: number): TemplateResult {
  const column = biases.map((cell) => [cell]);
  return html`<div class="form-block">${grid(screen, "weights", layer, weights)}${grid(screen, "biases", layer, column)}</div>`;
}

/** The page that holds the cell to mend is always unfolded. */
function shownRowCount({ ui, facts }: Screen, perPage: number): number {
  const pageOfGap = Math.floor((rowOf(facts.formGap?.field ?? "") ?? 0) / perPage);
  return perPage * Math.max(ui.form.pages, pageOfGap + 1);
}

function rowGrid(screen: Screen, rows: RowCells[]): TemplateResult {
  const { words, ui, facts, format } = screen;
  const { symbols, inputCount, outputCount } = facts.form;
  const perPage = Math.ceil(PAGE_CELLS / (inputCount + outputCount));
  const shown = rows.slice(0, shownRowCount(screen, perPage));
  const line = ({ inputs, targets }: RowCells, row: number): TemplateResult =>
    html`<span class="row-number" aria-hidden="true">${rows.length > 1 ? row + 1 : nothing}</span>
      ${inputs.map((cell, column) => cellBox(screen, cell, { grid: "inputs", row, column }))}<span></span>
      ${targets.map((cell, column) => cellBox(screen, cell, { grid: "targets", row, column }))}`;
  const unfold = (): void => screen.dispatch(adjust({ form: { ...ui.form, pages: shown.length / perPage + 1 } }));
  const more = linkButton(words.form.moreRows(format.whole(rows.length - shown.length)), unfold);
  return html`<div class="form-block"><div class="form-grid" role="group" aria-label=${words.form.rows}>
    <div class="cells row-cells" .style=${`--inputs: ${inputCount}; --targets: ${outputCount}`}>
      <span class="grid-title of-inputs">${words.form.inputs}</span>
      <span class="grid-title of-targets">${words.form.targets}</span>
      <span></span>${symbols.inputs.map((symbol) => symbolOver(screen, symbol))}
      <span></span>${symbols.targets.map((symbol) => symbolOver(screen, symbol))}
      ${shown.map(line)}
    </div>
    ${shown.length < rows.length ? more : nothing}
  </div></div>`;
}

export function grids(screen: Screen): TemplateResult {
  const { rows, parameters, symbols } = screen.facts.form;
  const tooLarge = html`<p class="quiet">${screen.words.form.tooLarge(screen.format.whole(symbols.parameterCount))}</p>`;
  return html`<div class="form-numbers">
    ${rows ? rowGrid(screen, rows) : nothing}
    ${parameters.length ? parameters.map((layer, place) => layerGrids(screen, layer, place)) : tooLarge}
  </div>`;
}
