// How a batch makes one gradient out of its rows' derivatives.
import { html, nothing, svg, type TemplateResult } from "lit";
import { DERIVATIVES } from "../../api/state.js";
import type { Average, RowDerivative } from "../../generated/core.js";
import type { Screen } from "../screen.js";
import { type Drawn, scroller } from "./parts.js";

/** With fewer rows than this, the formula already shows them all. */
const CHARTED_ROWS = 7;
const HEIGHT = 64;

function bars(screen: Screen, { rows }: Average, width: number): TemplateResult {
  const largest = Math.max(...rows.map(({ value }) => Math.abs(value)), Number.MIN_VALUE);
  const pitch = Math.min(12, width / rows.length);
  const bar = ({ row, number, value }: RowDerivative, i: number): TemplateResult =>
    svg`<g data-row=${row} class=${row === screen.facts.report.row ? "chosen" : ""}>
      <title>${screen.noun.one(screen.format.whole(number))}: ${screen.fixed(value)}</title>
      <rect class="hit" x=${i * pitch} width=${pitch} height=${HEIGHT}/>
      <path d="M${i * pitch} ${HEIGHT / 2}v${(-value / largest) * (HEIGHT / 2 - 2) || 0}h${0.75 * pitch}V${HEIGHT / 2}z"/></g>`;
  return html`<svg class="row-bars" width=${pitch * rows.length} height=${HEIGHT} role="img" aria-label=${screen.words.average.bars}>
      ${rows.map(bar)}<path class="axis" d="M0 ${HEIGHT / 2}h${pitch * rows.length}"/></svg>
    <p class="quiet small">${screen.words.average.bars}</p>`;
}

export function average(screen: Screen, width: number): Drawn {
  const { words, maths, noun, format } = screen;
  const { report } = screen.facts;
  const { average } = report.chosen;
  if (!average) return nothing;
  const isRevealed = screen.phase >= DERIVATIVES;
  const say = words.average;
  const lead =
    report.batchRows === 1 && report.inBatch
      ? say.penalty
      : say[screen.settings.reduction](format.whole(report.update), noun.many(format.whole(report.batchRows)));
  const isAhead = screen.overview.subject === "trained-network";
  const outside = report.inBatch ? "" : say.outside(noun.one(format.whole(report.rowNumber)));
  return html`<p>${screen.words.notices.join([isAhead ? say.notMade : "", outside, lead].filter(Boolean))}</p>
    ${scroller(lead, maths.equation(average.equation, isRevealed))}
    ${isRevealed && average.rows.length >= CHARTED_ROWS ? bars(screen, average, width) : nothing}`;
}
