// Sheets and keys for a list of students, or for so many numbered sheets.
import { html, nothing, type TemplateResult } from "lit";
import { type Assignment, StudentSheet } from "../../../api/assignment.js";
import { LabError, wholeNumber } from "../../../api/errors.js";
import { type ClassList, readClassList } from "../../../files/assignment/class-list.js";
import { linkFor } from "../../../files/assignment/content.js";
import { stemOf } from "../../../files/assignment/formats.js";
import { latexSheet, latexSheets, markdownSheet, type Paper } from "../../../files/assignment/latex.js";
import { titleOf } from "../../../files/assignment/package.js";
import { mapInTurns } from "../../../files/assignment/turns.js";
import { download } from "../../../files/download.js";
import { adjust } from "../../../lab/commands.js";
import { tikzDiagram } from "../../assignment/diagram.js";
import { htmlSheet, htmlSheets } from "../../assignment/paper.js";
import { numberField, stopIfRefused, textOf } from "../../controls/fields.js";
import { typedText } from "../../controls/typed-text.js";
import { downloadButton } from "../../download.js";
import type { Screen } from "../../screen.js";
import { draftField } from "./choices.js";
import { adjusted, draftOf, sampleOf } from "./draft.js";

const MOST_SHEETS = 500;

async function eachSheet(
  screen: Screen,
  assignment: Assignment,
  write: (own: StudentSheet) => string,
): Promise<string[]> {
  const listed = readClassList(screen.ui.homework.ids).ids;
  if (listed.length > MOST_SHEETS) throw new LabError({ code: "too-many-sheets", most: MOST_SHEETS });
  const ids = listed.length ? listed : Array.from({ length: screen.ui.homework.count }, (_, place) => `${place + 1}`);
  const onProgress = (progress: number | null): void => screen.dispatch(adjust({ homeworkProgress: progress }));
  return mapInTurns(ids, (id) => write(new StudentSheet(assignment, id)), onProgress).finally(() => onProgress(null));
}

/** Where a new window is refused, the page is downloaded instead, to be opened and printed. */
async function print({ dispatch }: Screen, name: string, write: () => Promise<string>): Promise<void> {
  try {
    const page = await write();
    const opened = open(URL.createObjectURL(new Blob([page], { type: "text/html" })));
    opened?.addEventListener("load", () => opened.document.fonts.ready.then(() => opened.print()));
    if (opened) return;
    download(name, page);
    dispatch(adjust({ notice: { kind: "no-window" } }));
  } catch (error) {
    dispatch(adjust({ error }));
  }
}

function files(screen: Screen, assignment: Assignment, isKey: boolean): TemplateResult {
  const { words } = screen;
  const label = isKey ? words.setting.keys : words.setting.sheets;
  const paper: Paper = { isKey, words, address: draftOf(screen).address };
  const stem = `${stemOf(assignment.title)}-${isKey ? "keys" : "sheets"}`;
  const each = (write: (own: StudentSheet) => string): Promise<string[]> => eachSheet(screen, assignment, write);
  const page = async (): Promise<string> =>
    htmlSheets(await each((own) => htmlSheet(own, paper)), `${titleOf(assignment, words)} · ${label}`, words);
  const latex = async (): Promise<string> =>
    latexSheets(await each((own) => latexSheet(own, isKey ? "" : tikzDiagram(own, words), paper)), words);
  const markdown = async (): Promise<string> => (await each((own) => markdownSheet(own, paper))).join("\n");
  return html`<div class="group" role="group" aria-label=${label} @click=${stopIfRefused}>
    <span class="quiet">${label}</span>
    <button @click=${() => print(screen, `${stem}.html`, page)}>${words.setting.print}</button>
    ${downloadButton(screen, "HTML", `${stem}.html`, page)}
    ${downloadButton(screen, "LaTeX", `${stem}.tex`, latex)}
    ${downloadButton(screen, "Markdown", `${stem}.md`, markdown)}</div>`;
}

function listRead({ words }: Screen, { ids, unclear }: ClassList): TemplateResult {
  const say = words.setting;
  const lines = html`<p class="wrong">${say.unclearIds}</p>
    <ul class="unclear" tabindex="0">${unclear.map((line) => html`<li>${line}</li>`)}</ul>`;
  return html`${ids.length ? html`<p class="ids-read quiet small" tabindex="0">${say.idsRead(ids.join(" · "))}</p>` : nothing}
    ${unclear.length ? lines : nothing}`;
}

export function printing(screen: Screen, assignment: Assignment): TemplateResult {
  const { words, ui, dispatch } = screen;
  const say = words.setting;
  const list = readClassList(ui.homework.ids);
  const listed = list.ids.length;
  const { address } = draftOf(screen);
  const count = numberField(screen, { id: "sheet count", name: say.count }, ui.homework.count, (count) =>
    adjusted(screen, { count: wholeNumber(count, 1, MOST_SHEETS) }),
  );
  const onIds = (event: Event): void => dispatch(adjusted(screen, { ids: textOf(event) }));
  return html`<div class="group">
      <label class="field"><span>${say.ids}</span><textarea rows="2" ${typedText(ui.homework.ids)} @input=${onIds}></textarea></label>
      ${listed ? html`<span>${say.listed(listed)}</span>` : count}</div>
    ${listRead(screen, list)}
    <div class="group">${draftField(screen, "address", say.address, "https://")}
      ${address && !linkFor(sampleOf(assignment.lab), address) ? html`<span class="wrong small">${say.badAddress}</span>` : nothing}</div>
    ${list.unclear.length ? nothing : [false, true].map((isKey) => files(screen, assignment, isKey))}`;
}
