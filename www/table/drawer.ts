// "Your table": take a file, show what was understood, and let the user change that before using it.
import { html, nothing, type TemplateResult } from "lit-html";
import { checkbox, named, select, textOf } from "../controls/fields.js";
import { ENCODINGS } from "../files/table-file.js";
import type { ColumnReading, Reading } from "../generated/core.js";
import type { Lab } from "../lab.js";
import { whole } from "../numbers.js";
import { scroller } from "../panels/parts.js";
import { messageOf } from "../refusal.js";
import type { Scene } from "../scene.js";
import { fileButton } from "../share/files.js";
import { Trainer } from "../trainer.js";
import { Draft } from "./draft.js";

/** A table with fewer rows has none to spare for testing. */
const SPLIT_ROWS = 10;
const SHOWN_COLUMNS = 200;
/** The page runs a table for about this many updates, and at least a few epochs. */
const UPDATES = 2000;

/** By element, so that the choices are still there after the table has been used. */
const drafts = new WeakMap<HTMLElement, Draft>();

function draftOf({ host }: Lab): Draft {
  if (!drafts.has(host.element)) drafts.set(host.element, new Draft(host.redraw));
  return drafts.get(host.element) as Draft;
}

/** Files may be dropped anywhere on a lab that takes tables. Of two, the one named as a test file is that. */
export function acceptDrop(lab: Lab, event: DragEvent): void {
  if (!event.dataTransfer?.types.includes("Files")) return;
  event.preventDefault();
  if (event.type !== "drop") return;
  const isTest = (file: File): number => Number(/test|测试/i.test(file.name));
  const [files, draft] = [[...event.dataTransfer.files].sort((a, b) => isTest(a) - isTest(b)), draftOf(lab)];
  const addsTest = files.length === 1 && files.some(isTest) && draft.files[0] && !isTest(draft.files[0]);
  lab.drawer = "table";
  draft.open((addsTest ? [...draft.files.slice(0, 1), ...files] : files).slice(0, 2));
}

function use(scene: Scene, draft: Draft): void {
  const { lab } = scene;
  const { panels, controls, hide, show, title, recipes, digits } = scene.look;
  lab.attempt(() => {
    const trainer = new Trainer({
      lesson: draft.recipe || undefined,
      data: draft.data,
      panels,
      controls,
      hide,
      show,
      title,
      recipes,
      digits,
      testCurve: true,
      testShare: (draft.reading?.files[0]?.rows ?? 0) < SPLIT_ROWS ? 0 : undefined,
    });
    const epochs = Math.max(10, Math.ceil(UPDATES / trainer.engine.overview().batchesPerEpoch / 10) * 10);
    if (!draft.recipe) trainer.configure({ epochs: Math.min(epochs, 500), pace: 100 });
    lab.host.replace(trainer).drawer = null;
  });
}

function preview({ words }: Scene, draft: Draft, reading: Reading): TemplateResult {
  const say = words.table;
  const columns = reading.columns.slice(0, SHOWN_COLUMNS);
  const head = ({ name, role, holds, missing }: ColumnReading, place: number): TemplateResult => {
    const leftOut = role.kind === "left-out" && role.reason;
    const others = (list: Draft["choices"]["ignore"] = []): typeof list => list.filter((other) => other !== place);
    const flip = (isUsed: boolean): void =>
      draft.choose({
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

function choices(scene: Scene, draft: Draft, reading: Reading): TemplateResult {
  const say = scene.words.table;
  const names = reading.columns.map(({ name }, place): [number, string] => [place, name.slice(0, 40)]);
  const recipes = (scene.look.recipes ?? []).map((lesson): [string, string] => [lesson, say.recipeOf(lesson)]);
  return html`<div class="group">
    ${select(say.target, names, reading.target, (target) => draft.choose({ target, task: undefined }))}
    ${select(say.task, named(say.tasks), reading.task, (task) => draft.choose({ task }))}
    ${checkbox(say.header, !!reading.files[0]?.header.length, (header) => draft.choose({ header }))}
    ${select(say.decimal, named(say.decimals), draft.choices.decimal ?? "", (decimal) => draft.choose({ decimal: decimal || undefined }))}
    ${recipes.length ? select(say.recipe, [["", say.suited], ...recipes], draft.recipe, (recipe) => scene.lab.set(draft, { recipe })) : nothing}
    <button class="main" aria-disabled=${!!draft.error} @click=${() => draft.error || use(scene, draft)}>${say.use}</button></div>`;
}

export function tableDrawer(scene: Scene): TemplateResult {
  const { words } = scene;
  const [draft, say] = [draftOf(scene.lab), words.table];
  const { files, reading } = draft;
  const chip = (file: File, place: number): TemplateResult => {
    const { sheet = 0, sheets = [] } = reading?.files[place] ?? {};
    return html`<span>${file.name}${sheets.length > 1 ? ` (${say.sheet(sheets[sheet ?? 0] ?? "", sheets.length)})` : ""}
      <button class="link" aria-label=${say.remove(file.name)} @click=${() => draft.open(files.slice(0, place))}>✕</button></span>`;
  };
  const onPaste = (event: Event): Promise<void> =>
    draft.open(textOf(event) ? [new File([textOf(event)], say.pasted)] : [], "utf-8");
  return html`<p class="quiet">${say.invite}</p>
    <div class="group">
      ${fileButton(say.choose, (file) => draft.open([file]))}
      ${files.length ? fileButton(say.chooseTest, (file) => draft.open([...files.slice(0, 1), file])) : nothing}
      ${files.map(chip)}
      ${select(
        say.encoding,
        ENCODINGS.map((name): [string, string] => [name, name.toUpperCase()]),
        draft.encoding,
        (encoding) => draft.open(files, encoding),
      )}
    </div>
    <div role="alert">${draft.error ? html`<p class="wrong">${messageOf(draft.error, words)}</p>` : nothing}</div>
    ${files.length && files[0]?.name !== say.pasted ? nothing : html`<textarea rows="2" aria-label=${say.paste} placeholder=${say.paste} @input=${onPaste}></textarea>`}
    ${reading ? [preview(scene, draft, reading), choices(scene, draft, reading)] : nothing}`;
}
