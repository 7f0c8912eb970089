// The hubs, and the table in which each derivative is one hub times one input.
import { html, nothing, type TemplateResult } from "lit";
import { isSameParameter } from "../../api/quantity.js";
import { Printer } from "../../formula/printer.js";
import { runsPen, widthOf } from "../../formula/runs.js";
import type { Equation, Formula, ParameterLine, Term } from "../../generated/core.js";
import { mark } from "../controls/marks.js";
import type { Screen } from "../screen.js";
import { type Drawn, editableOf, heading, scroller } from "./parts.js";

/** Below this width, in pixels, a table has no room for a formula before its numbers. */
const WIDE = 420;
/** In pixels: the size of a formula, and the room for a row's name, for a number less its decimals, and for each of those. */
const FORMULA_SIZE = 16;
const NAME = 70;
const NUMBER = 40;
const DECIMAL = 9;

function formulaWidth({ words, display }: Screen, formula: Formula): number {
  return widthOf(new Printer(runsPen, words, display.digits).formula(formula, "symbols"), FORMULA_SIZE);
}

/** What is left of a row beside its name and so many numbers. */
function formulaRoom({ display }: Screen, width: number, numbers: number): number {
  return width - NAME - numbers * (NUMBER + DECIMAL * display.digits);
}

/** Says which row and which update the numbers are of, where the toolbar does not. */
function whose({ words, overview, facts, noun, format }: Screen): string {
  return overview.rows > 1 ? words.forRow(noun.one(format.whole(facts.report.rowNumber))) : "";
}

export function hubs(screen: Screen, width: number): Drawn {
  const { words, maths, overview } = screen;
  const { hubs } = screen.facts.report;
  // A formula that may run off the side comes after its number.
  const room = formulaRoom(screen, width, 1);
  const isFormulaFirst = width > WIDE && hubs.every(({ right }) => formulaWidth(screen, right) <= room);
  const line = ({ left, right }: Equation): TemplateResult => {
    const formula = html`<td class="formula">= ${maths.formula(right)}</td>`;
    const number = html`<td>${screen.number(left)}</td>`;
    return html`<tr ${mark(left.quantity)}>
      <th scope="row"><button class="plain">${maths.name(left)}</button></th>
      ${isFormulaFirst ? [formula, number] : [number, formula]}
    </tr>`;
  };
  return html`${heading(overview.isSmall ? words.hubs(hubs.length) : words.hubsOnPath, [words.hubsNote, whose(screen)].filter(Boolean).join(" · "))}
    ${scroller(words.phases[2], html`<table>${hubs.map(line)}</table>`)}`;
}

/** The derivative that the update uses. */
function used(line: ParameterLine): Term {
  return line.gradient ?? line.derivative.left;
}

function gradientHeading({ words, facts, hasPenalty }: Screen): string {
  const { batchRows, inBatch } = facts.report;
  if (!hasPenalty) return words.columns.batch;
  return batchRows === 1 && inBatch ? words.columns.withPenalty : words.columns.batchWithPenalty;
}

function bar(screen: Screen, term: Term, largest: number): TemplateResult {
  const length = screen.isRevealed(term) ? (24 * term.value) / largest || 0 : 0;
  return html`<td class="bar" aria-hidden="true">
    <svg width="50" height="12"><path class="axis" d="M25 0v12"/><path d="M25 2h${length}v8H25z"/></svg></td>`;
}

export function derivatives(screen: Screen, width: number): Drawn {
  const { words, maths, overview } = screen;
  const { parameters, chosen } = screen.facts.report;
  const { columns } = words;
  const largest = Math.max(...parameters.map((line) => Math.abs(used(line).value)), Number.MIN_VALUE);
  const isAveraged = parameters.some((line) => line.gradient);
  const hasFormula = width > WIDE;
  const hasBar = hasFormula && !isAveraged && screen.display.digits <= 6;
  const room = formulaRoom(screen, width, isAveraged || hasBar ? 4 : 3);
  const row = (line: ParameterLine, place: number): TemplateResult => {
    const { parameter, before, derivative, gradient, after } = line;
    const isChosen = isSameParameter(parameter, chosen.parameter);
    const next = parameters[place + 1]?.parameter;
    const endsUnit = next?.layer !== parameter.layer || next.sum !== parameter.sum;
    // A shared bias has a sum over its layer's hubs, which would push every row's numbers off the side.
    const isShared = parameter.input === null && screen.settings.layers[parameter.layer]?.bias === "shared";
    const isLong = hasFormula && isShared && formulaWidth(screen, derivative.right) > room;
    return html`<tr ${mark(before.quantity)} class="${isLong ? "two-lines" : ""} ${isChosen ? "chosen" : ""} ${endsUnit ? "ends-unit" : ""}">
      <th scope="row"><button class="plain" aria-pressed=${isChosen}>${maths.name(before)}</button></th>
      ${hasFormula ? html`<td class="formula">${maths.formula(derivative.right)}</td>` : nothing}
      <td>${screen.number(derivative.left)}</td>
      ${gradient ? html`<td>${screen.number(gradient)}</td>` : nothing}
      ${hasBar ? bar(screen, used(line), largest) : nothing}
      <td><span role="button" tabindex="0" ${mark(before.quantity, editableOf(screen, before))}>${screen.number(before)}</span></td>
      <td>${after ? screen.number(after) : "—"}</td>
    </tr>`;
  };
  const table = html`<table>
    <thead><tr>
      <th><span class="spoken">${columns.parameter}</span></th>
      ${hasFormula ? html`<th class="formula">${overview.isDownhill ? "−" : ""}${columns.product}</th>` : nothing}
      <th>${isAveraged ? columns.thisRow : columns.derivative}</th>
      ${isAveraged ? html`<th>${gradientHeading(screen)}</th>` : nothing}
      ${hasBar ? html`<td aria-hidden="true"></td>` : nothing}
      <th>${columns.before}</th><th>${columns.after}</th>
    </tr></thead>
    <tbody>${parameters.map(row)}</tbody>
  </table>`;
  const title = overview.isSmall ? words.derivatives(parameters.length) : words.derivativesOfUnit;
  return html`${heading(title, words.derivativesNote(overview.isDownhill))}${scroller(title, table)}`;
}
