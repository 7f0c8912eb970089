// Where the table is in its file: the sheet, the separator and the header.
import { html, nothing, type TemplateResult } from "lit";
import type { FileOptions, FileReading, Separator, TableContents, TableFile } from "../../../generated/core.js";
import type { TableChoices } from "../../../lab/given-table.js";
import { checkbox, named, select } from "../../controls/fields.js";
import type { Drawn } from "../../panels/parts.js";
import type { Screen } from "../../screen.js";
import { fileOptions, withFileOptions } from "./choices.js";
import { choose, draftOf, revise } from "./draft.js";
import type { Plan } from "./plan.js";

const HEADER_ROWS = [1, 2, 3, 4];

/** Other cells make other columns, so what was chosen about the old ones goes. */
function setCells(screen: Screen, file: TableFile, options: FileOptions): void {
  const { choices, questions } = draftOf(screen);
  if (file === "table") revise(screen, { choices: { ...options, testOptions: choices.testOptions }, questions: [] });
  else
    revise(screen, {
      choices: { ...choices, testOptions: options },
      questions: questions.filter((asked) => asked.file !== file),
    });
}

/** Another header gives other names, so the options that go by name go. */
function setHeader(screen: Screen, file: TableFile, changes: FileOptions): void {
  const header = { header: undefined, headerRows: undefined, namesRow: undefined, ...changes };
  const byPlace = ({ target, ignore, include, ...rest }: TableChoices): TableChoices => ({
    ...rest,
    columns: undefined,
    target: typeof target === "number" ? target : undefined,
    ignore: ignore?.filter((column) => typeof column === "number"),
    include: include?.filter((column) => typeof column === "number"),
  });
  choose(screen, (choices) => withFileOptions(file === "table" ? byPlace(choices) : choices, file, header));
}

function cellFields(screen: Screen, file: TableFile, contents: TableContents, reading?: FileReading): Drawn {
  const say = screen.words.table;
  const options = fileOptions(draftOf(screen).choices, file);
  if (typeof contents !== "string") {
    const sheets = contents.sheets.map(({ name }, place): [unknown, string] => [place, name]);
    return select(say.sheet, sheets, reading?.sheet ?? options.sheet, (sheet) =>
      setCells(screen, file, { sheet: Number(sheet) }),
    );
  }
  if (reading && !reading.separator) return nothing;
  const separator = reading?.separator ?? options.separator;
  const unknown: [Separator | undefined, string][] = separator ? [] : [[undefined, say.asShown]];
  const separators = [...unknown, ...named(say.reader.separators)];
  return select(say.separator, separators, separator, (separator) => setCells(screen, file, { separator }));
}

function headerFields(screen: Screen, { file, header, namesRow, separator, sheet }: FileReading): Drawn {
  const say = screen.words.table;
  // An ARFF file declares its names.
  if (separator === null && sheet === null) return nothing;
  const counts = [...new Set([...HEADER_ROWS, header.length])].map((count): [number, string] => [count, String(count)]);
  const lines = header.map(({ line }): [number | null, string] => [line, String(line)]);
  const headerRows = header.length;
  const setNames = (line: number | null): void => setHeader(screen, file, { headerRows, namesRow: line ?? undefined });
  return html`${checkbox(say.header, headerRows > 0, (header) => setHeader(screen, file, { header }))}
    ${headerRows > 0 ? select(say.headerRows, counts, headerRows, (headerRows) => setHeader(screen, file, { headerRows })) : nothing}
    ${headerRows > 1 ? select(say.namesRow, lines, namesRow, setNames) : nothing}`;
}

/** They are there even with no plan, because a wrong sheet or separator may be why there is none. */
export function layoutFields(screen: Screen, { data, reading }: Plan): Drawn {
  if (!data) return nothing;
  const say = screen.words.table;
  const group = (file: TableFile, contents: TableContents): TemplateResult => {
    const read = reading?.files.find((one) => one.file === file);
    return html`<div class="group" role="group" aria-label=${say.files[file]}>
      ${data.test === undefined ? nothing : html`<span class="quiet">${say.files[file]}</span>`}
      ${cellFields(screen, file, contents, read)}${read ? headerFields(screen, read) : nothing}</div>`;
  };
  return html`${group("table", data.table)}${data.test === undefined ? nothing : group("test", data.test)}`;
}
