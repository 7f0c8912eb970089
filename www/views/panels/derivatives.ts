// The hubs, and the table in which each derivative is one hub times one input.
import { html, nothing, type TemplateResult } from "lit-html";
import type { Equation, ParameterLine } from "../../generated/core.js";
import { whole } from "../../wording/numbers.js";
import type { Scene } from "../screen.js";
import type { Drawn } from "./index.js";
import { heading, scroller } from "./parts.js";

export function hubs(scene: Scene, width: number): Drawn {
  const { sheet, words, maths, overview } = scene;
  const formula = (right: Equation["right"]): TemplateResult =>
    html`<td class="formula">= ${maths.formula(right)}</td>`;
  const number = (left: Equation["left"]): TemplateResult => html`<td>${scene.number(left)}</td>`;
  const line = ({ left, right }: Equation): TemplateResult =>
    html`<tr data-spot=${left.spot ?? nothing}>
      <th scope="row"><button class="plain">${maths.name(left)}</button></th>
      ${width > 420 ? [formula(right), number(left)] : [number(left), formula(right)]}</tr>`;
  return html`${heading(overview.whole ? words.hubs(sheet.hubs.length) : words.hubsOnPath, overview.rows > 1 ? words.forRow(scene.noun.one(whole(sheet.rowNumber))) : nothing)}
    ${scroller(words.phases[2], html`<table>${sheet.hubs.map(line)}</table>`)}`;
}

export function derivatives(scene: Scene, width: number): Drawn {
  const { sheet, words, maths, overview } = scene;
  const used = (line: ParameterLine): ParameterLine["before"] => line.gradient ?? line.derivative.left;
  const largest = Math.max(...sheet.parameters.map((line) => Math.abs(used(line).value)), Number.MIN_VALUE);
  const isAveraged = sheet.parameters.some((line) => line.gradient);
  const [hasFormula, hasBar] = [width > 420, width > 420 && !isAveraged && scene.digits <= 6];
  const bar = (line: ParameterLine): TemplateResult => {
    const length = scene.isRevealed(used(line)) ? (24 * used(line).value) / largest || 0 : 0;
    return html`<td class="bar" aria-hidden="true"><svg width="50" height="12"><path class="axis" d="M25 0v12"/><path d="M25 2h${length}v8H25z"/></svg></td>`;
  };
  const row = (line: ParameterLine): TemplateResult => {
    const { before, derivative, gradient, after } = line;
    const isChosen = before.spot === sheet.chosen.parameter.spot;
    return html`<tr data-spot=${before.spot ?? nothing} class="${isChosen ? "chosen" : ""} ${before.spot?.startsWith("bias") ? "ends-unit" : ""}">
      <th scope="row"><button class="plain" aria-pressed=${isChosen}>${maths.name(before)}</button></th>
      ${hasFormula ? html`<td class="formula">${maths.formula(derivative.right)}</td>` : nothing}
      <td>${scene.number(derivative.left)}</td>
      ${gradient ? html`<td>${scene.number(gradient)}</td>` : nothing}
      ${hasBar ? bar(line) : nothing}
      <td><span role="button" tabindex="0" data-spot=${before.spot ?? nothing} data-value=${before.value} data-name=${maths.spoken.name(before)}>${scene.number(before)}</span></td>
      <td>${after ? scene.number(after) : "—"}</td>
    </tr>`;
  };
  const { columns } = words;
  const title = overview.whole ? words.derivatives(sheet.parameters.length) : words.derivativesOfUnit;
  const table = html`<table>
    <thead><tr><th><span class="spoken">${columns.parameter}</span></th>${hasFormula ? html`<th class="formula">${columns.product}</th>` : nothing}
      <th>${isAveraged ? columns.thisRow : columns.derivative}</th>${isAveraged ? html`<th>${columns.batch}</th>` : nothing}
      ${hasBar ? html`<td aria-hidden="true"></td>` : nothing}<th>${columns.before}</th><th>${columns.after}</th></tr></thead>
    <tbody>${sheet.parameters.map(row)}</tbody></table>`;
  return html`${heading(title, words.derivativesNote)}${scroller(title, table)}`;
}
