// How a batch makes one gradient out of its rows' derivatives.
import { html, nothing, svg, type TemplateResult } from "lit-html";
import type { Average } from "../../generated/core.js";
import { DERIVATIVES } from "../../lab/phases.js";
import { fixed, whole } from "../../wording/numbers.js";
import type { Scene } from "../screen.js";
import type { Drawn } from "./index.js";
import { scroller } from "./parts.js";

/** With fewer rows than this, the formula already shows them all. */
const CHARTED_ROWS = 7;
const HEIGHT = 64;

function bars(scene: Scene, { rows }: Average, width: number): TemplateResult {
  const largest = Math.max(...rows.map(([, , value]) => Math.abs(value)), Number.MIN_VALUE);
  const pitch = Math.min(12, width / rows.length);
  const bar = ([row, number, value]: [number, number, number], i: number): TemplateResult =>
    svg`<g data-row=${row} class=${row === scene.sheet.row ? "chosen" : ""}>
      <title>${scene.noun.one(whole(number))}: ${fixed(value, scene.digits)}</title>
      <rect class="hit" x=${i * pitch} width=${pitch} height=${HEIGHT}/>
      <path d="M${i * pitch} ${HEIGHT / 2}v${(-value / largest) * (HEIGHT / 2 - 2) || 0}h${0.75 * pitch}V${HEIGHT / 2}z"/></g>`;
  return html`<svg class="row-bars" width=${pitch * rows.length} height=${HEIGHT} role="img" aria-label=${scene.words.average.bars}>
      ${rows.map(bar)}<path class="axis" d="M0 ${HEIGHT / 2}h${pitch * rows.length}"/></svg>
    <p class="quiet small">${scene.words.average.bars}</p>`;
}

export function average(scene: Scene, width: number): Drawn {
  const { sheet, words, maths, noun } = scene;
  const { average } = sheet.chosen;
  if (!average) return nothing;
  const isRevealed = scene.phase >= DERIVATIVES;
  const say = words.average;
  const lead =
    sheet.batchRows === 1 && sheet.inBatch
      ? say.penalty
      : say.mean(whole(sheet.update), noun.many(whole(sheet.batchRows)));
  return html`<p>${sheet.inBatch ? nothing : say.outside(noun.one(whole(sheet.rowNumber)))} ${lead}</p>
    ${scroller(lead, maths.equation(average.equation, isRevealed))}
    ${isRevealed && average.rows.length >= CHARTED_ROWS ? bars(scene, average, width) : nothing}`;
}
