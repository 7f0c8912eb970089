// The first and last rows, under each column's role and what it holds.
import { html, nothing, type TemplateResult } from "lit";
import type { ColumnReading, FileReading, Reading, ShownRow } from "../../../generated/core.js";
import { adjust } from "../../../lab/commands.js";
import { checkbox, linkButton } from "../../controls/fields.js";
import { scroller } from "../../panels/parts.js";
import type { Screen } from "../../screen.js";
import { withColumn, withoutRow } from "./choices.js";
import { choose } from "./draft.js";

/** So many columns are shown at a time. */
const PAGE = 100;

function head(screen: Screen, { name, role, holds, missing }: ColumnReading, place: number): TemplateResult {
  const say = screen.words.table;
  const isOpen = screen.ui.tableView.column === place;
  const flip = (isUsed: boolean): void => choose(screen, (choices) => withColumn(choices, place, name, isUsed));
  const open = (): void =>
    screen.dispatch(adjust({ tableView: { ...screen.ui.tableView, column: isOpen ? null : place } }));
  const fact = role.kind === "left-out" ? say.leftOut(say.reader.columnReasons[role.reason]) : say.reader.holds(holds);
  return html`<th scope="col" class=${role.kind}>
    ${role.kind === "target" ? html`<b>${name} (${say.target})</b>` : checkbox(name, role.kind === "input", flip)}
    <div><button class="link" aria-expanded=${isOpen} aria-label=${say.changeColumn(fact, name)} @click=${open}>${fact}</button></div>
    ${missing ? html`<div>${say.missing(screen.format.whole(missing))}</div>` : nothing}</th>`;
}

function body(screen: Screen, reading: Reading, file: FileReading, places: number[]): TemplateResult {
  const say = screen.words.table;
  const row = ({ line, cells }: ShownRow): TemplateResult => {
    const leaveOut = (): void => choose(screen, (choices) => withoutRow(choices, file, line));
    const label = say.leaveOutLine(say.line(file.file, line));
    const cell = (place: number): TemplateResult =>
      html`<td class=${reading.columns[place]?.role.kind === "left-out" ? "quiet" : ""}>${cells[place]}</td>`;
    return html`<tr><th scope="row"><button class="plain" aria-label=${label} title=${label} @click=${leaveOut}>✕</button>${line}</th>
      ${places.map(cell)}</tr>`;
  };
  const across = (text: string): TemplateResult =>
    html`<tr><td class="quiet" colspan=${places.length + 1}>${text}</td></tr>`;
  const between = file.rows - file.firstRows.length - file.lastRows.length;
  return html`<tbody>${file.file === "test" ? across(say.files.test) : nothing}
    ${file.firstRows.map(row)}${between > 0 ? across(`⋮ ${say.moreRows(screen.format.whole(between))}`) : nothing}${file.lastRows.map(row)}</tbody>`;
}

export function preview(screen: Screen, reading: Reading): TemplateResult {
  const say = screen.words.table;
  const { tableView } = screen.ui;
  const { columns, files, target } = reading;
  const count = PAGE * tableView.columnPages;
  const places = [...columns.keys()].filter((place) => place < count || place === target);
  const showMore = (): void =>
    screen.dispatch(adjust({ tableView: { ...tableView, columnPages: tableView.columnPages + 1 } }));
  const more = html`<p>${linkButton(say.moreColumns(screen.format.whole(columns.length - places.length)), showMore)}</p>`;
  const table = html`<table class="preview">
    <thead><tr><th scope="col">${say.lineHead}</th>${places.map((place) => head(screen, columns[place] as ColumnReading, place))}</tr></thead>
    ${files.map((file) => body(screen, reading, file, places))}</table>`;
  return html`${scroller(say.preview, table)}${places.length < columns.length ? more : nothing}`;
}
