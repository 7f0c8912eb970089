// The hubs, and the table in which each derivative is one hub times one input.
import { html, nothing, type TemplateResult } from "lit";
import { isSameParameter, isSharedBias } from "../../api/quantity.js";
import { Printer } from "../../formula/printer.js";
import { widthPen } from "../../formula/widths.js";
import type { Equation, ParameterLine, Term } from "../../generated/core.js";
import { mark } from "../controls/marks.js";
import type { Screen } from "../screen.js";
import { type Drawn, editableOf, heading, scroller } from "./parts.js";

/** In pixels: the size of a formula, a cell's padding, a number's room less its decimals, each of those, and a bar. */
const EM = 15;
const PADDING = 12;
const NUMBER = 38;
const DECIMAL = 8;
const BAR = 50;
/** What a derivative gains when it is written with a power of ten. A column that can be spared leaves room for that. */
const POWER = 24;
/** In this width or less, two lines for every row would make the table too long. */
const PHONE = 360;

/** Says which row and which update the numbers are of, where the toolbar does not. */
function whose({ words, overview, facts, noun, format }: Screen): string {
  return overview.rows > 1 ? words.forRow(noun.one(format.whole(facts.report.rowNumber))) : "";
}

export function hubs(screen: Screen): Drawn {
  const { words, maths, overview } = screen;
  const { hubs } = screen.facts.report;
  const line = ({ left, right }: Equation): TemplateResult => {
    return html`<tr ${mark(left.quantity)}>
      <th scope="row"><button class="plain">${maths.name(left)}</button></th>
      <td class="formula">=&nbsp;${maths.both((printer) => printer.pieces(right))}</td>
      <td>${screen.number(left)}</td>
    </tr>`;
  };
  return html`${heading(overview.isSmall ? words.hubs(hubs.length) : words.hubsOnPath, [words.hubsNote(overview.isDownhill), whose(screen)].filter(Boolean).join(" · "))}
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

interface Plan {
  /** Beside the batch's derivative, the one row's. */
  hasRow: boolean;
  hasFormula: boolean;
  hasBar: boolean;
  /** Whether a line's formula must go under its numbers. */
  isLong(line: ParameterLine): boolean;
}

/** The columns that fit. The bar gives way first, then the formulas go under their numbers, and last goes one row's share of a batch. */
function planFor({ words, display, settings, facts }: Screen, width: number, isAveraged: boolean): Plan {
  const { parameters } = facts.report;
  const printer = new Printer(widthPen, words, display.digits);
  const number = NUMBER + DECIMAL * display.digits;
  const name = PADDING + EM * Math.max(...parameters.map(({ before }) => printer.name(before)));
  const room = width - name - (isAveraged ? 4 : 3) * number;
  const formula = (line: ParameterLine): number => PADDING + EM * printer.formula(line.derivative.right, "symbols");
  // A shared bias has a sum over its layer's hubs, which would push every row's numbers off the side.
  const plain = parameters.filter(({ parameter }) => !isSharedBias(settings.layers, parameter));
  const spare = room - Math.max(...plain.map(formula));
  const hasFormula = spare >= 0 || width > PHONE;
  const hasBar = !isAveraged && spare >= BAR + POWER;
  return {
    // A formula gives one row's derivative, so it must never stand beside the batch's alone.
    hasRow: !isAveraged || hasFormula || room >= 2 * POWER,
    hasFormula,
    hasBar,
    isLong: (line) => hasFormula && (spare < 0 || formula(line) > room - (hasBar ? BAR : 0)),
  };
}

export function derivatives(screen: Screen, width: number): Drawn {
  const { words, maths, overview } = screen;
  const { parameters, chosen } = screen.facts.report;
  const { columns } = words;
  const largest = Math.max(...parameters.map((line) => Math.abs(used(line).value)), Number.MIN_VALUE);
  const isAveraged = parameters.some((line) => line.gradient);
  const { hasRow, hasFormula, hasBar, isLong } = planFor(screen, width, isAveraged);
  const row = (line: ParameterLine, place: number): TemplateResult => {
    const { parameter, before, derivative, gradient, after } = line;
    const isChosen = isSameParameter(parameter, chosen.parameter);
    const next = parameters[place + 1]?.parameter;
    const endsUnit = next?.layer !== parameter.layer || next.sum !== parameter.sum;
    return html`<tr ${mark(before.quantity)} class="${isLong(line) ? "two-lines" : ""} ${isChosen ? "chosen" : ""} ${endsUnit ? "ends-unit" : ""}">
      <th scope="row"><button class="plain" aria-pressed=${isChosen}>${maths.name(before)}</button></th>
      ${hasFormula ? html`<td class="formula">${maths.formula(derivative.right)}</td>` : nothing}
      ${hasRow || !gradient ? html`<td>${screen.number(derivative.left)}</td>` : nothing}
      ${gradient ? html`<td>${screen.number(gradient)}</td>` : nothing}
      ${hasBar ? bar(screen, used(line), largest) : nothing}
      <td><span role="button" tabindex="0" ${mark(before.quantity, editableOf(screen, before))}>${screen.number(before)}</span></td>
      <td>${after ? screen.number(after) : "—"}</td>
    </tr>`;
  };
  const table = html`<table>
    <thead><tr>
      <th><span class="spoken">${columns.parameter}</span></th>
      ${hasFormula ? html`<th class="formula"><span class=${parameters.every(isLong) ? "spoken" : ""}>${overview.isDownhill ? "−" : ""}${columns.product}</span></th>` : nothing}
      ${hasRow ? html`<th>${isAveraged ? columns.thisRow : columns.derivative}</th>` : nothing}
      ${isAveraged ? html`<th>${gradientHeading(screen)}</th>` : nothing}
      ${hasBar ? html`<td aria-hidden="true"></td>` : nothing}
      <th>${columns.before}</th><th>${columns.after}</th>
    </tr></thead>
    <tbody>${parameters.map(row)}</tbody>
  </table>`;
  const title = overview.isSmall ? words.derivatives(parameters.length) : words.derivativesOfUnit;
  return html`${heading(title, words.derivativesNote(overview.isDownhill))}${scroller(title, table)}`;
}
