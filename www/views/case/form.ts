// The fields of a case, and the numbers that they stand for.
import { html, nothing, type TemplateResult } from "lit";
import { LabError, messageOf, typedNumber } from "../../api/errors.js";
import type { Case, CaseColumn, CaseForm } from "../../generated/core.js";
import { adjust } from "../../lab/commands.js";
import type { CaseDraft } from "../../lab/ui.js";
import type { Coded } from "../../wording/kit.js";
import { select, textOf } from "../controls/fields.js";
import { typedText } from "../controls/typed-text.js";
import type { Screen } from "../screen.js";

export function reviseCase({ ui, dispatch }: Screen, changes: Partial<CaseDraft>): void {
  dispatch(adjust({ case: { ...ui.case, ...changes } }));
}

function textIn({ ui }: Screen, name: string): string {
  return ui.case.texts.get(name) ?? "";
}

export function setText(screen: Screen, name: string, text: string): void {
  reviseCase(screen, { texts: new Map(screen.ui.case.texts).set(name, text) });
}

/** A category is its place. It throws if a number is wanted and the text is none. */
function valueIn(screen: Screen, name: string, categories: string[]): number | null {
  const text = textIn(screen, name);
  if (categories.length) return categories.includes(text) ? categories.indexOf(text) : null;
  if (["", "?"].includes(text.trim())) return null;
  if (mayBeThousands(screen, name, text)) throw new LabError({ code: "not-a-number", text });
  return typedNumber(text, screen.format);
}

/** In a column of thousands, 1.200 may be written as the table wrote 1200. */
function mayBeThousands({ facts, format }: Screen, name: string, text: string): boolean {
  const range = facts.caseForm.columns.find((column) => column.name === name)?.range;
  return (
    /^-?[1-9]\d{0,2}\.\d{3}$/.test(format.toPlain(text.trim())) &&
    !!range &&
    Math.max(range.greatest, -range.least) >= 1000
  );
}

function codedOf({ words, settings: { data } }: Screen): Coded | undefined {
  return data.kind === "built-in" ? words.case.coded[data.name] : undefined;
}

function refusalIn(screen: Screen, name: string): string {
  try {
    valueIn(screen, name, []);
    return "";
  } catch (error) {
    return messageOf(error, screen.words);
  }
}

/** Null while an input is no number. A right answer that is none is passed over, so that its field stays on screen. */
export function caseOf(screen: Screen, { columns, target, classes }: CaseForm): Case | null {
  const isRefused = (name: string, categories: string[]): boolean =>
    !categories.length && refusalIn(screen, name) !== "";
  if (columns.some(({ name, categories }) => isRefused(name, categories))) return null;
  return {
    values: columns.map(({ name, categories }) => valueIn(screen, name, categories)),
    actual: isRefused(target, classes) ? null : valueIn(screen, target, classes),
    parameter: screen.ui.case.parameter,
  };
}

export function numberBox(screen: Screen, name: string, label: string, placeholder: string): TemplateResult {
  const refusal = refusalIn(screen, name);
  return html`<label class="field"><span>${label}</span>
      <input type="text" autocomplete="off" placeholder=${placeholder} aria-invalid=${refusal !== ""}
        ${typedText(textIn(screen, name))} @input=${(event: Event) => setText(screen, name, textOf(event))}></label>
    <span class="wrong small" role="alert">${refusal}</span>`;
}

function columnField(screen: Screen, { name, unit, categories, range }: CaseColumn): TemplateResult {
  const say = screen.words.case;
  const label = screen.name(name) + (unit ? ` (${unit})` : "");
  if (categories.length) {
    const options = categories.map((category): [string, string] => [category, category]);
    const chosen = categories.includes(textIn(screen, name)) ? textIn(screen, name) : "";
    return select(label, [["", say.missing], ...options], chosen, (text) => setText(screen, name, text));
  }
  const codes = codedOf(screen)?.columns[name];
  if (codes) {
    const options = Object.entries(codes).map(([code, meaning]): [string, string] => [code, `${meaning} (${code})`]);
    return select(label, [["", say.missing], ...options], textIn(screen, name), (text) => setText(screen, name, text));
  }
  const known = range ? say.range(screen.format.short(range.least, 6), screen.format.short(range.greatest, 6)) : "";
  return html`${numberBox(screen, name, label, say.missing)}<span class="quiet small">${known}</span>`;
}

export function caseFields(screen: Screen, { columns }: CaseForm): TemplateResult {
  const note = codedOf(screen)?.note;
  return html`<div class="case-fields">${columns.map((column) => html`<div>${columnField(screen, column)}</div>`)}</div>
    ${note ? html`<p class="quiet small">${note}</p>` : nothing}`;
}
