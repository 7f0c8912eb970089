// The rows of data: a few to choose between, or every prediction beside its label.
import { html, nothing, type TemplateResult } from "lit";
import type { Prediction, RowResult } from "../../generated/core.js";
import type { Screen } from "../screen.js";
import { type Drawn, heading, scroller } from "./parts.js";

/** With more rows than this, one is chosen by its number. */
export const FEW_ROWS = 8;
/** Hundreds of changing rows cannot be read while the run plays, and would cost it frames. */
const PLAYING_ROWS = 12;

/** A row's only target or output, or all of them in brackets. */
function listed(screen: Screen, row: RowResult, side: "output" | "target", write: (value: number) => string): string {
  if (!row.several) return write(row[side]);
  const texts = row.several.map(([output, target]) => write({ output, target }[side]));
  if ((screen.settings.layers.at(-1)?.units ?? 0) > texts.length) texts.push("…");
  return `(${screen.format.list(texts)})`;
}

export function rows(screen: Screen): Drawn {
  const { words, overview, facts, format } = screen;
  if (overview.rows === 1 || overview.rows > FEW_ROWS) return nothing;
  const card = (row: RowResult): TemplateResult => {
    const { id, at } = row;
    const inputs = at.slice(0, overview.inputs.length).map((value) => format.short(value, 3));
    if (overview.inputs.length > at.length) inputs.push("…");
    const content = html`<span>(${format.list(inputs)}) → ${listed(screen, row, "target", (value) => format.short(value, 3))}</span>
      <span class="number forward">${listed(screen, row, "output", (value) => screen.fixed(value))}</span>`;
    if (!facts.has("chain")) return html`<span class="card ${row.several ? "several" : ""}">${content}</span>`;
    return html`<button class="card ${row.several ? "several" : ""}" data-row=${id} aria-pressed=${id === facts.report.row}>${content}</button>`;
  };
  const note = overview.subject === "last-update" ? words.rows.noteBefore : words.rows.note;
  const { correct, rows } = facts.results.train;
  const isCounted = correct !== null && rows === overview.rows && !facts.has("plane") && !facts.has("score");
  const count = isCounted
    ? html`<b class="tally">${words.rows.right(format.whole(correct), format.whole(rows))}</b>`
    : nothing;
  return html`${heading(words.rows.title, note, count)}<div class="cards">${facts.results.rows.map(card)}</div>`;
}

export function predictions(screen: Screen): Drawn {
  const { words, overview, display, format } = screen;
  const { classes, cuts, rows } = screen.facts.results;
  const say = words.predictions;
  const name = (label: number): string => screen.name(classes[label] ?? "");
  const verdict = ({ actual, predicted }: Prediction): TemplateResult =>
    html`<td>${name(predicted)} <span class=${actual === predicted ? "quiet" : "wrong"}>${actual === predicted ? "✓" : "✕"}</span></td>`;
  const line = (row: RowResult): TemplateResult =>
    html`<tr data-row=${row.id} class="${row.id === display.row ? "chosen" : ""} ${row.several ? "several" : ""}">
      <th scope="row">${format.whole(row.number)}${row.test ? html` <span class="quiet">${say.test}</span>` : nothing}</th>
      <td>${row.classes ? name(row.classes.actual) : listed(screen, row, "target", (value) => format.given(value, display.digits))}</td>
      <td class="number forward">${row.classes ? screen.fixed(row.output) : listed(screen, row, "output", (value) => screen.fixed(value))}</td>
      ${row.classes ? verdict(row.classes) : nothing}
    </tr>`;
  const table = html`<table>
    <thead><tr>
      <th>${screen.noun.one("")}</th><th>${say.label}</th><th>${cuts || !classes.length ? say.output : say.ownOutput}</th>
      ${classes.length ? html`<th>${say.called}</th>` : nothing}
    </tr></thead>
    <tbody>${(screen.isPlaying ? rows.slice(0, PLAYING_ROWS) : rows).map(line)}</tbody>
  </table>`;
  return html`${heading(say.title, rows.length < overview.rows ? say.sample : words.scatter.note)}
    <div class="long-list">${scroller(say.title, table)}</div>`;
}
