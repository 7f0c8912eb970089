// How one column is read.
import { html, nothing, type TemplateResult } from "lit";
import type { ColumnOptions, ColumnReading, ColumnType, Holds, Reading } from "../../../generated/core.js";
import { checkbox, named, select, textOf } from "../../controls/fields.js";
import { typedText } from "../../controls/typed-text.js";
import type { Drawn } from "../../panels/parts.js";
import type { Screen } from "../../screen.js";
import { columnOptions, withColumnOptions } from "./choices.js";
import { choose, draftOf } from "./draft.js";

type Setter = (changes: ColumnOptions) => void;

const MARK_SEPARATOR = /[;；]/;

function typeField({ words }: Screen, { kind }: Holds, set: Setter): TemplateResult {
  const say = words.table;
  const type = kind === "numbers" || kind === "categories" ? kind : undefined;
  const other: [ColumnType | undefined, string][] = type ? [] : [[undefined, say.asShown]];
  return select(say.type, [...other, ...named(say.types)], type, (type) => set({ type }));
}

function spellingFields(screen: Screen, { name, holds }: ColumnReading, set: Setter): Drawn {
  const say = screen.words.table;
  const chosen = columnOptions(draftOf(screen).choices, name);
  if (holds.kind === "numbers")
    return select(say.decimal, named(say.decimals), holds.decimal, (decimal) => set({ decimal }));
  if (holds.kind !== "categories" || !(holds.merged || chosen.matchCase !== undefined)) return nothing;
  return checkbox(say.matchCase, chosen.matchCase ?? false, (matchCase) => set({ matchCase }));
}

function missingField({ words }: Screen, { missingMarks }: ColumnReading, set: Setter): TemplateResult {
  const text = missingMarks.join("; ");
  const onChange = (event: Event): void => {
    const marks = textOf(event)
      .split(MARK_SEPARATOR)
      .map((mark) => mark.trim());
    if (textOf(event) !== text) set({ missing: marks.filter(Boolean) });
  };
  return html`<label class="field"><span>${words.table.missingMarks}</span>
    <input type="text" size="10" autocomplete="off" title=${words.table.missingHint} ${typedText(text)} @change=${onChange}></label>`;
}

function categoryList(holds: Holds): Drawn {
  if (holds.kind !== "categories") return nothing;
  return html`<p class="quiet small">${holds.names.join(" · ")}${holds.count > holds.names.length ? " …" : ""}</p>`;
}

export function columnFields(screen: Screen, { columns, target }: Reading): Drawn {
  const place = screen.ui.tableView.column;
  const column = place === null ? undefined : columns[place];
  if (!column) return nothing;
  const set: Setter = (changes) =>
    choose(screen, (choices) => {
      // The target's type decides the task.
      const task = place === target && changes.type ? undefined : choices.task;
      return withColumnOptions({ ...choices, task }, column.name, changes);
    });
  return html`<div class="column-fields" role="group" aria-label=${column.name}>
    <div class="group"><b>${column.name}</b>
      ${typeField(screen, column.holds, set)}${spellingFields(screen, column, set)}${missingField(screen, column, set)}</div>
    ${categoryList(column.holds)}</div>`;
}
