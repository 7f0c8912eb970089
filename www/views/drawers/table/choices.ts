// Changes to a table's options. Each gives new options, and leaves the old as they were.
import type {
  ColumnOptions,
  FileOptions,
  FileReading,
  NameOrIndex,
  TableChoice,
  TableFile,
  TableQuestion,
} from "../../../generated/core.js";
import type { TableChoices } from "../../../lab/given-table.js";

/** An answer adds to these lists. It replaces any other option. */
const LISTS = ["keepRows", "skipRows", "ignore"];

function optionAt(options: unknown, [key, ...rest]: string[]): unknown {
  if (key === undefined) return options;
  return optionAt(new Map(Object.entries(options ?? {})).get(key), rest);
}

function withOption<T>(options: T, [key, ...rest]: string[], value: unknown): T {
  if (key === undefined) return value as T;
  return { ...options, [key]: withOption(optionAt(options, [key]), rest, value) };
}

export function fileOptions(choices: TableChoices, file: TableFile): FileOptions {
  return file === "table" ? choices : (choices.testOptions ?? {});
}

export function withFileOptions(choices: TableChoices, file: TableFile, changes: FileOptions): TableChoices {
  return file === "table"
    ? { ...choices, ...changes }
    : { ...choices, testOptions: { ...choices.testOptions, ...changes } };
}

export function columnOptions(choices: TableChoices, name: string): ColumnOptions {
  return optionAt(choices, ["columns", name]) ?? {};
}

export function withColumnOptions(choices: TableChoices, name: string, changes: ColumnOptions): TableChoices {
  return withOption(choices, ["columns", name], { ...columnOptions(choices, name), ...changes });
}

function without<T>(list: T[] | undefined, unwanted: unknown[]): T[] {
  const set = new Set(unwanted);
  return (list ?? []).filter((item) => !set.has(item));
}

export function withRow(choices: TableChoices, file: TableFile, line: number): TableChoices {
  const { keepRows, skipRows } = fileOptions(choices, file);
  return withFileOptions(choices, file, {
    keepRows: [...without(keepRows, [line]), line],
    skipRows: without(skipRows, [line]),
  });
}

/** A summary is known by the rows that it sums. With one fewer it might pass as data, so it is named too. */
export function withoutRow(choices: TableChoices, { file, leftOut }: FileReading, line: number): TableChoices {
  const { keepRows, skipRows } = fileOptions(choices, file);
  const lines = [line, ...leftOut.filter(({ reason }) => reason === "summary").map((row) => row.line)];
  return withFileOptions(choices, file, {
    keepRows: without(keepRows, lines),
    skipRows: [...without(skipRows, lines), ...lines],
  });
}

/** A page's options may name a column in either way. */
function others(list: NameOrIndex[] | undefined, place: number, name: string): NameOrIndex[] {
  return without(list, [place, name]);
}

export function withColumn(choices: TableChoices, place: number, name: string, isUsed: boolean): TableChoices {
  return {
    ...choices,
    ignore: [...others(choices.ignore, place, name), ...(isUsed ? [] : [place])],
    include: [...others(choices.include, place, name), ...(isUsed ? [place] : [])],
  };
}

export function withTarget(choices: TableChoices, target: number, name: string): TableChoices {
  return { ...choices, target, task: undefined, ignore: others(choices.ignore, target, name) };
}

function addedBy({ option, value }: TableChoice): unknown[] | null {
  return Array.isArray(value) && LISTS.includes(option.at(-1) ?? "") ? value : null;
}

function listAt(choices: TableChoices, option: string[]): unknown[] {
  return (optionAt(choices, option) as unknown[] | undefined) ?? [];
}

/** The core's lists include what was chosen before. Without that, an answer can be taken back by itself. */
export function ownPart(question: TableQuestion, choices: TableChoices): TableQuestion {
  const own = (choice: TableChoice): TableChoice =>
    Array.isArray(choice.value) && addedBy(choice)
      ? { ...choice, value: without(choice.value, listAt(choices, choice.option)) }
      : choice;
  return { ...question, choices: question.choices.map(own) };
}

export function isTaken(choices: TableChoices, choice: TableChoice): boolean {
  const added = addedBy(choice);
  if (added) return without(added, listAt(choices, choice.option)).length === 0;
  return JSON.stringify(optionAt(choices, choice.option)) === JSON.stringify(choice.value);
}

export function withAnswer(choices: TableChoices, choice: TableChoice): TableChoices {
  const added = addedBy(choice);
  const value = added ? [...without(listAt(choices, choice.option), added), ...added] : choice.value;
  return withOption(choices, choice.option, value);
}

export function withoutAnswer(choices: TableChoices, choice: TableChoice): TableChoices {
  if (!isTaken(choices, choice)) return choices;
  const added = addedBy(choice);
  return withOption(choices, choice.option, added ? without(listAt(choices, choice.option), added) : undefined);
}
