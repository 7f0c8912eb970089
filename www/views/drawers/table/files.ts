// Taking a table in: a chosen or dropped file, or pasted text.
import { html, nothing, type TemplateResult } from "lit";
import { ENCODINGS, isWorkbookName } from "../../../files/table-file.js";
import { adjust } from "../../../lab/commands.js";
import { type GivenFile, type GivenTable, NO_TABLE } from "../../../lab/given-table.js";
import { LANGUAGES } from "../../../wording/index.js";
import { select, textOf } from "../../controls/fields.js";
import { typedText } from "../../controls/typed-text.js";
import { fileButton } from "../../download.js";
import type { Screen } from "../../screen.js";
import { draftOf, revise } from "./draft.js";
import { needsDecoding } from "./plan.js";

const given = (file: File | undefined): GivenFile | null => (file ? { name: file.name, content: file } : null);
const isTest = ({ name }: { name: string }): boolean => LANGUAGES.some(({ table }) => table.testName.test(name));

export function hasTable({ file, pasted }: GivenTable): boolean {
  return file !== null || pasted.trim() !== "";
}

/** No choice carries over to another file. Pasted text waits until the file is removed. */
function setFile(screen: Screen, file: File | undefined, test?: File): void {
  revise(screen, { ...NO_TABLE, pasted: draftOf(screen).pasted, file: given(file), test: given(test) });
}

function setTest(screen: Screen, test: File | undefined): void {
  const { choices, questions } = draftOf(screen);
  revise(screen, {
    test: given(test),
    choices: { ...choices, testOptions: undefined },
    questions: questions.filter(({ file }) => file !== "test"),
  });
}

/** Mending a cell keeps the choices. They go by lines and columns, so they cannot outlast a change to those. */
function setPasted(screen: Screen, pasted: string): void {
  const before = draftOf(screen).pasted.split("\n");
  const after = pasted.split("\n");
  const isMended = before[0] === after[0] && before.length === after.length;
  revise(screen, isMended ? { pasted } : { pasted, choices: {}, questions: [] });
}

/** Files may be dropped anywhere on a lab that takes tables. Of two, the one named as a test file is that. */
export function acceptDrop(screen: Screen | undefined, event: DragEvent): void {
  if (!screen?.facts.has("data") || !screen.shows("table") || !event.dataTransfer?.types.includes("Files")) return;
  event.preventDefault();
  if (event.type !== "drop") return;
  const [first, second] = [...event.dataTransfer.files].sort((a, b) => Number(isTest(a)) - Number(isTest(b)));
  if (!first) return;
  const { file } = draftOf(screen);
  screen.dispatch(adjust({ drawer: "table" }));
  if (!second && isTest(first) && file && !isTest(file)) setTest(screen, first);
  else setFile(screen, first, second);
}

function chip({ words }: Screen, file: GivenFile | null, remove: () => void): TemplateResult | typeof nothing {
  if (!file) return nothing;
  const name = file.name || words.table.ofPage;
  return html`<span>${name} <button class="link" aria-label=${words.table.remove(name)} @click=${remove}>✕</button></span>`;
}

export function fileFields(screen: Screen, draft: GivenTable): TemplateResult {
  const say = screen.words.table;
  const isEncoded = (file: GivenFile | null): boolean =>
    !!file && needsDecoding(file.content) && !isWorkbookName(file.name);
  const encodings = ENCODINGS.map((name): [string, string] => [name, name.toUpperCase()]);
  const encoding = select(say.encoding, encodings, draft.encoding, (encoding) =>
    revise(screen, { encoding, choices: { ...draft.choices, columns: undefined }, questions: [] }),
  );
  const paste = html`<textarea rows="2" wrap="off" aria-label=${say.paste} placeholder=${say.paste}
    ${typedText(draft.pasted)} @input=${(event: Event) => setPasted(screen, textOf(event))}></textarea>`;
  return html`<div class="group">
      ${fileButton(say.choose, (file) => setFile(screen, file))}
      ${chip(screen, draft.file, () => setFile(screen, undefined))}
      ${hasTable(draft) ? fileButton(say.chooseTest, (file) => setTest(screen, file)) : nothing}
      ${chip(screen, draft.test, () => setTest(screen, undefined))}
      ${isEncoded(draft.file) || isEncoded(draft.test) ? encoding : nothing}
    </div>
    ${draft.file ? nothing : paste}`;
}
