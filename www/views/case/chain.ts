// The arithmetic for a case: its inputs, the forward formulas, and one parameter's chain of derivatives.
import { html, nothing, type TemplateResult } from "lit";
import type { CaseForm, CaseReport, Term } from "../../generated/core.js";
import { select } from "../controls/fields.js";
import { markOf } from "../controls/marks.js";
import { heading, scroller } from "../panels/parts.js";
import { paths } from "../panels/paths.js";
import { parameterFields } from "../panels/picker.js";
import type { Screen } from "../screen.js";
import { numberBox, reviseCase, setText } from "./form.js";

/** Of more inputs than this, only the chosen parameter's own is written. */
const LISTED_INPUTS = 32;

function actualField(screen: Screen, { target, classes }: CaseForm, { actual }: CaseReport): TemplateResult {
  const label = screen.words.case.actual;
  if (!classes.length) return numberBox(screen, target, label, screen.format.short(actual, 6));
  const options = classes.map((name): [string, string] => [name, screen.name(name)]);
  return select(label, options, classes[actual] ?? "", (name) => setText(screen, target, name));
}

function inputList(screen: Screen, { inputs, parameter }: CaseReport): TemplateResult {
  const isListed = (place: number): boolean =>
    inputs.length <= LISTED_INPUTS || (parameter.layer === 0 && parameter.input === place);
  const item = (term: Term, place: number): TemplateResult =>
    html`<span>${screen.maths.name(term)} = ${screen.number(term)}
      <span class="quiet small">${screen.name(screen.overview.inputs[place] ?? "")}</span></span>`;
  return html`<p class="legend case-inputs">${inputs.flatMap((term, place) => (isListed(place) ? [item(term, place)] : []))}</p>`;
}

/** The same names elsewhere in the lab are another row's numbers, so these neither light them nor ask about them. */
function keepToCase(screen: Screen, event: Event): void {
  const quantity = markOf((event.target as Element).closest("[data-quantity]"))?.quantity;
  if (!quantity) return;
  event.stopPropagation();
  if (event.type !== "click" || quantity.kind !== "parameter") return;
  const { layer, sum, input } = quantity;
  reviseCase(screen, { parameter: { layer, sum, input } });
}

export function caseChain(screen: Screen, form: CaseForm, report: CaseReport): TemplateResult {
  const { maths, words, format } = screen;
  const { chain, forward, error } = report;
  const say = words.case;
  const weights = say.weights(format.whole(report.step));
  const pathCount = chain.paths.length + (chain.rest?.count ?? 0);
  const lines = [...forward, error].map((equation) => html`<li>${maths.equation(equation)}</li>`);
  const onMark = (event: Event): void => keepToCase(screen, event);
  return html`<div class="case-chain" @click=${onMark} @pointerover=${onMark}>
    <div class="group">${actualField(screen, form, report)}</div>
    ${heading(say.forward, `${weights}${say.prepared(report.isTargetScaled)}`)}
    ${inputList(screen, report)}
    ${scroller(say.forward, html`<ul class="equations">${lines}</ul>`)}
    ${heading(say.chain(maths.name(report.weight)), html`${weights}${pathCount > 1 ? ` · ${words.chain.sumNote(format.whole(pathCount))}` : nothing}`)}
    <div class="group picker">${parameterFields(screen, report.parameter, (parameter) => reviseCase(screen, { parameter }))}</div>
    ${paths(screen, chain)}</div>`;
}
