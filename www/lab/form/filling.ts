// Typing in the homework form. What is typed waits in the document until the whole form can be used.
import { asError, LabError } from "../../api/errors.js";
import { type State, withChanges } from "../../api/state.js";
import type { FormEntry } from "../../generated/core.js";
import { isCellField, isParameterField, readCount, readShape, type Texts, TYPED_START } from "./fields.js";
import { Form, type Gap } from "./form.js";

const isWaiting = ({ state }: FormEntry): boolean => state === "waiting";

/** The fields whose text the run does not have yet. */
export function waitingFields(entries: readonly FormEntry[] = []): string[] {
  return entries.filter(isWaiting).map(({ field }) => field);
}

/** The same form with these entries in place of any for their fields. */
function over(form: Form, entries: FormEntry[]): Form {
  const byField = new Map([...form.entries.all, ...entries].map((entry) => [entry.field, entry]));
  return new Form(form.source, [...byField.values()]);
}

function waiting(texts: Texts): FormEntry[] {
  return Object.entries(texts).map(([field, text]) => ({ field, text, state: "waiting" }));
}

export function filled(before: Form, texts: Texts): Form {
  const all = { ...texts };
  // A size that cannot be read leaves the grids as they were.
  if (readShape(texts.shape ?? "")) all["readable shape"] = texts.shape as string;
  if ((readCount(texts.rows ?? "") ?? Infinity) <= before.mostRows) all["readable rows"] = texts.rows as string;
  const after = over(before, waiting(all));
  const gone = [...before.entries.onForm.values()].filter(({ field }) => !after.entries.onForm.has(field));
  // What was copied from a sheet stays as it was typed, and is read with the new sign.
  const isTurned = after.symbols.biasSign !== before.symbols.biasSign;
  const biases = isTurned ? before.parameters.flatMap((layer) => layer.biases) : [];
  const typed = biases.filter(({ text, isUntyped }) => text && !isUntyped).map(({ field, text }) => [field, text]);
  return over(before, [...gone, ...waiting({ ...Object.fromEntries(typed), ...all })]);
}

/** Every cell is blank, and none will come back from another shape. */
export function cleared(form: Form): FormEntry[] {
  const others = form.entries.all.filter(({ field }) => !isCellField(field));
  const blanks = waiting(Object.fromEntries(form.cells.map(({ field }) => [field, ""])));
  return [...others, ...blanks];
}

/** The entries once the run has taken them. */
export function taken(entries: readonly FormEntry[]): FormEntry[] {
  const kept = entries.flatMap((entry): FormEntry[] => {
    if (!isWaiting(entry)) return [entry];
    return entry.text ? [{ ...entry, state: "typed" }] : [];
  });
  const isFirstStart =
    waitingFields(entries).some(isParameterField) && !kept.some(({ field }) => field === TYPED_START);
  return isFirstStart ? [...kept, { field: TYPED_START, text: "", state: "typed" }] : kept;
}

export function withoutWaiting(entries: readonly FormEntry[] = []): FormEntry[] {
  return entries.filter((entry) => !isWaiting(entry));
}

function fieldAtFault(error: Error): string {
  if (!(error instanceof LabError)) return "shape";
  const { reason } = error;
  if (reason.code === "unsuited-loss" || reason.code === "unsuited-targets") return "loss";
  if (reason.code === "lone-softmax") return "activation output";
  return "key" in reason && ["rate", "momentum"].includes(reason.key) ? reason.key : "shape";
}

/** What keeps the run from taking the form. A whole form is tried on a copy. */
export function gapIn(form: Form, { run, notes }: State): Gap | null {
  const { gap } = form;
  if (gap) return gap;
  const copy = run.copy();
  try {
    copy.reset();
    withChanges(form.config, (changes) => copy.configure(changes, notes));
    return null;
  } catch (thrown) {
    const error = asError(thrown);
    return { kind: "refused", field: fieldAtFault(error), error };
  } finally {
    copy.free();
  }
}
