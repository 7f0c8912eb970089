// "Your table": take a file, show what was understood, and let the user change that before using it.
import { html, nothing, type TemplateResult } from "lit";
import { input, messageOf } from "../../api/errors.js";
import { createState } from "../../api/state.js";
import { ENCODINGS, readTableFile } from "../../files/table-file.js";
import { type ColumnReading, type Reading, readTable, type Table } from "../../generated/core.js";
import { adjust } from "../../lab/commands.js";
import type { TableDraft } from "../../lab/ui.js";
import { whole } from "../../wording/numbers.js";
import { checkbox, named, select, textOf } from "../controls/fields.js";
import { fileButton } from "../download.js";
import { scroller } from "../panels/parts.js";
import type { Screen } from "../screen.js";

/** A table with fewer rows has none to spare for testing. */
const SPLIT_ROWS = 10;
const SHOWN_COLUMNS = 200;
/** The page runs a table for about this many updates, and at least a few epochs. */
const UPDATES = 2000;

function dataOf({ texts, choices }: TableDraft): Table {
  return { table: texts[0] ?? "", test: texts[1], ...choices };
}

function read({ dispatch }: Screen, draft: TableDraft): void {
  try {
    const reading = draft.texts.length ? readTable(input("data", dataOf(draft))) : null;
    dispatch(adjust({ table: { ...draft, reading, error: reading?.problem } }));
  } catch (error) {
    dispatch(adjust({ table: { ...draft, error } }));
  }
}

function choose(screen: Screen, choices: TableDraft["choices"]): void {
  read(screen, { ...screen.ui.table, choices: { ...screen.ui.table.choices, ...choices } });
}

async function open(screen: Screen, files: File[], chosenEncoding?: string): Promise<void> {
  const old = screen.ui.table;
  const encoding = chosenEncoding ?? (files[0] === old.files[0] ? old.encoding : "utf-8");
  const draft = {
    ...old,
    files,
    encoding,
    choices: files[0] === old.files[0] ? old.choices : {},
    texts: [],
    reading: null,
  };
  try {
    read(screen, { ...draft, texts: await Promise.all(files.map((file) => readTableFile(file, encoding))) });
  } catch (error) {
    screen.dispatch(adjust({ table: { ...draft, error } }));
  }
}

/** Files may be dropped anywhere on a lab that takes tables. Of two, the one named as a test file is that. */
export function acceptDrop(screen: Screen | undefined, event: DragEvent): void {
  if (!screen?.facts.has("data") || !screen.shows("table") || !event.dataTransfer?.types.includes("Files")) return;
  event.preventDefault();
  if (event.type !== "drop") return;
  const isTest = (file: File): number => Number(/test|测试/i.test(file.name));
  const files = [...event.dataTransfer.files].sort((a, b) => isTest(a) - isTest(b));
  const [table] = screen.ui.table.files;
  const addsTest = files.length === 1 && files.some(isTest) && table && !isTest(table);
  screen.dispatch(adjust({ drawer: "table" }));
  open(screen, (addsTest ? [table, ...files] : files).slice(0, 2));
}

function use({ display, dispatch }: Screen, draft: TableDraft): void {
  const { panels, controls, hide, show, title, recipes, digits } = display;
  const testShare = (draft.reading?.files[0]?.rows ?? 0) < SPLIT_ROWS ? 0 : undefined;
  try {
    const kept = { panels, controls, hide, show, title, recipes, digits, testCurve: true };
    const { run, notes } = createState({ ...kept, lesson: draft.recipe || undefined, data: dataOf(draft), testShare });
    const epochs = Math.max(10, Math.ceil(UPDATES / run.overview(notes.display).batchesPerEpoch / 10) * 10);
    const paced = draft.recipe ? notes.display : { ...notes.display, epochs: Math.min(epochs, 500), pace: 100 };
    dispatch({ type: "open", state: { run, notes: { ...notes, display: paced } }, origin: "table" });
    dispatch(adjust({ drawer: null }));
  } catch (error) {
    dispatch(adjust({ error }));
  }
}

function preview(screen: Screen, draft: TableDraft, reading: Reading): TemplateResult {
  const say = screen.words.table;
  const columns = reading.columns.slice(0, SHOWN_COLUMNS);
  const head = ({ name, role, holds, missing }: ColumnReading, place: number): TemplateResult => {
    const leftOut = role.kind === "left-out" && role.reason;
    const others = (list: TableDraft["choices"]["ignore"] = []): typeof list => list.filter((other) => other !== place);
    const flip = (isUsed: boolean): void =>
      choose(screen, {
        ignore: [...others(draft.choices.ignore), ...(isUsed ? [] : [place])],
        include: [...others(draft.choices.include), ...(isUsed ? [place] : [])],
      });
    const facts = [
      leftOut ? say.leftOut(say.reader.columnReasons[leftOut]) : say.reader.holds(holds),
      missing ? say.missing(whole(missing)) : "",
    ];
    return html`<th class=${place === reading.target ? "target" : ""}>
      ${place === reading.target ? html`<b>${name.slice(0, 40)} (${say.target})</b>` : checkbox(name.slice(0, 40), !leftOut, flip)}
      ${facts.map((fact) => html`<div>${fact}</div>`)}</th>`;
  };
  const rows = (reading.files[0]?.firstRows ?? []).map(
    ({ cells }) =>
      html`<tr>${columns.map(({ role }, place) => html`<td class=${role.kind === "left-out" ? "quiet" : ""}>${cells[place]}</td>`)}</tr>`,
  );
  const leftOut = reading.files.flatMap((file) => file.leftOut);
  const unlabelled = leftOut.filter(({ reason }) => reason === "no-target").length;
  const [rowCount = "", test = "", dropped = "", skipped = ""] = [
    reading.files.reduce((sum, file) => sum + file.rows, unlabelled),
    reading.files[1]?.rows,
    unlabelled,
    leftOut.length - unlabelled,
  ].map((count) => (count ? whole(count) : ""));
  return html`${scroller(say.preview, html`<table class="preview"><thead><tr>${columns.map(head)}</tr></thead><tbody>${rows}</tbody></table>`)}
    <p>${say.counts(rowCount, test, dropped, skipped)}
      <span class="quiet">${columns.some(({ missing }) => missing) ? say.filling : nothing}
      ${reading.columns.length > SHOWN_COLUMNS ? say.moreColumns(whole(reading.columns.length - SHOWN_COLUMNS)) : nothing}</span></p>`;
}

function choices(screen: Screen, draft: TableDraft, reading: Reading): TemplateResult {
  const say = screen.words.table;
  const names = reading.columns.map(({ name }, place): [number, string] => [place, name.slice(0, 40)]);
  const recipes = screen.display.recipes.map((lesson): [string, string] => [lesson, say.recipeOf(lesson)]);
  return html`<div class="group">
    ${select(say.target, names, reading.target, (target) => choose(screen, { target, task: undefined }))}
    ${select(say.task, named(say.tasks), reading.task, (task) => choose(screen, { task }))}
    ${checkbox(say.header, !!reading.files[0]?.header.length, (header) => choose(screen, { header }))}
    ${select(say.decimal, named(say.decimals), draft.choices.decimal ?? "", (decimal) => choose(screen, { decimal: decimal || undefined }))}
    ${recipes.length ? select(say.recipe, [["", say.suited], ...recipes], draft.recipe, (recipe) => screen.dispatch(adjust({ table: { ...draft, recipe } }))) : nothing}
    <button class="main" aria-disabled=${!!draft.error} @click=${() => draft.error || use(screen, draft)}>${say.use}</button></div>`;
}

export function tableDrawer(screen: Screen): TemplateResult {
  const { words } = screen;
  const draft = screen.ui.table;
  const say = words.table;
  const { files, reading } = draft;
  const chip = (file: File, place: number): TemplateResult => {
    const { sheet = 0, sheets = [] } = reading?.files[place] ?? {};
    return html`<span>${file.name}${sheets.length > 1 ? ` (${say.sheet(sheets[sheet ?? 0] ?? "", sheets.length)})` : ""}
      <button class="link" aria-label=${say.remove(file.name)} @click=${() => open(screen, files.slice(0, place))}>✕</button></span>`;
  };
  const onPaste = (event: Event): Promise<void> =>
    open(screen, textOf(event) ? [new File([textOf(event)], say.pasted)] : [], "utf-8");
  return html`<p class="quiet">${say.invite}</p>
    <div class="group">
      ${fileButton(say.choose, (file) => open(screen, [file]))}
      ${files.length ? fileButton(say.chooseTest, (file) => open(screen, [...files.slice(0, 1), file])) : nothing}
      ${files.map(chip)}
      ${select(
        say.encoding,
        ENCODINGS.map((name): [string, string] => [name, name.toUpperCase()]),
        draft.encoding,
        (encoding) => open(screen, files, encoding),
      )}
    </div>
    <div role="alert">${draft.error ? html`<p class="wrong">${messageOf(draft.error, words)}</p>` : nothing}</div>
    ${files.length && files[0]?.name !== say.pasted ? nothing : html`<textarea rows="2" aria-label=${say.paste} placeholder=${say.paste} @input=${onPaste}></textarea>`}
    ${reading ? [preview(screen, draft, reading), choices(screen, draft, reading)] : nothing}`;
}
