// How many rows are used, and each row that is not, with its reason.
import { html, nothing, type TemplateResult } from "lit";
import { typedNumber, wholeNumber } from "../../../api/errors.js";
import {
  type FileReading,
  type LeftOutReading,
  limitOf,
  type Reading,
  type RowReason,
  type TableFile,
} from "../../../generated/core.js";
import { adjust } from "../../../lab/commands.js";
import { linkButton, textField } from "../../controls/fields.js";
import type { Screen } from "../../screen.js";
import { withoutRow, withRow } from "./choices.js";
import { choose, draftOf, revision } from "./draft.js";

/** So many rows are listed at a time. */
const PAGE = 50;
const SHOWN_CELLS = 12;
/** Keeping such a row could not make it data. */
const UNUSABLE: RowReason[] = ["no-target", "ragged"];

function item(screen: Screen, file: TableFile, { line, reason, cells }: LeftOutReading): TemplateResult {
  const say = screen.words.table;
  const place = say.line(file, line);
  const keep = (): void => choose(screen, (choices) => withRow(choices, file, line));
  const button = html`<button class="link" aria-label=${say.keepLine(place)} @click=${keep}>${say.keep}</button>`;
  return html`<li><span>${say.because(place, say.reader.rowReasons[reason])}</span>
    ${UNUSABLE.includes(reason) ? nothing : button}
    <span class="quiet cells">${cells.filter(Boolean).slice(0, SHOWN_CELLS).join(" · ")}</span></li>`;
}

/** For a row of the table that is among neither its first nor its last. */
function lineField(screen: Screen, table: FileReading): TemplateResult {
  return textField(screen, { id: "table line", name: screen.words.table.leaveOutField }, "", (text) => {
    const line = wholeNumber(typedNumber(text, screen.format), 1, limitOf("table-bytes"));
    return revision(screen, { choices: withoutRow(draftOf(screen).choices, table, line) });
  });
}

export function leftOutRows(screen: Screen, { files, columns }: Reading): TemplateResult {
  const say = screen.words.table;
  const { tableView } = screen.ui;
  const total = files.reduce((sum, file) => sum + file.leftOut.length, 0);
  const listed = files.flatMap(({ file, leftOut }) =>
    leftOut.slice(0, PAGE * tableView.rowPages).map((row) => item(screen, file, row)),
  );
  const showMore = (): void =>
    screen.dispatch(adjust({ tableView: { ...tableView, rowPages: tableView.rowPages + 1 } }));
  const more = html`<li>${linkButton(say.moreRows(screen.format.whole(total - listed.length)), showMore)}</li>`;
  const rows = screen.format.whole(files.reduce((sum, file) => sum + file.rows, 0));
  const unlessNone = (count = 0): string => (count ? screen.format.whole(count) : "");
  const isFilled = columns.some(({ role, missing }) => role.kind === "input" && missing > 0);
  const list = html`<ul class="left-out-rows" tabindex="0" aria-label=${say.leftOutRows}>${listed}${listed.length < total ? more : nothing}</ul>`;
  return html`<div class="group"><p>${say.counts(rows, unlessNone(files[1]?.rows), unlessNone(total))}
      <span class="quiet">${isFilled ? say.filling : nothing}</span></p>${files[0] ? lineField(screen, files[0]) : nothing}</div>
    ${total ? list : nothing}`;
}
