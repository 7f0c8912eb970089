// How many rows are called rightly, beside what needs no learning, and the confusion table.
import { html, nothing, type TemplateResult } from "lit";
import type { Score } from "../../generated/core.js";
import type { Screen } from "../screen.js";
import { className, type Drawn, scroller } from "./parts.js";

/** With more classes than this, the table is too large to read. */
const TABLED_CLASSES = 12;

const share = ({ format }: Screen, { correct, rows }: Score): string => format.percent((correct ?? 0) / rows);

export function score(screen: Screen): Drawn {
  const { words, display, noun, format } = screen;
  const { results } = screen.facts;
  const { train, test, baseline, classes, confusion } = results;
  const counted = test ?? train;
  const say = words.score;
  if (baseline.task === "regression") {
    const { miss, missOfMean } = baseline;
    return html`<div><p class="big">${format.short(miss, 4)}</p><p>${say.miss(!!test)}</p>
      <p class="quiet small">${say.byMean(format.short(missOfMean, 4))}</p></div>`;
  }
  const row = (counts: number[], label: number): TemplateResult =>
    html`<tr><th scope="row">${className(screen, label)}</th>${counts.map((count) => html`<td>${format.whole(count)}</td>`)}</tr>`;
  const table = html`<table>
    <thead><tr><th>${say.corner}</th>${classes.map((name) => html`<th>${screen.name(name)}</th>`)}</tr></thead>
    <tbody>${confusion.map(row)}</tbody></table>`;
  return html`<div>
      <p class="big">${format.whole(counted.correct ?? 0)} / ${format.whole(counted.rows)}</p>
      <p>${say.right(noun.plural, !!test, share(screen, counted))}</p>
      ${test ? html`<p class="quiet small">${say.training(share(screen, train))}</p>` : nothing}
      ${display.publishedAccuracy ? html`<p class="quiet small">${say.published(format.percent(display.publishedAccuracy))}</p>` : nothing}
      <p class="quiet small">${say.baseline(screen.name(classes[baseline.class] ?? ""), format.percent(baseline.correct / counted.rows))}</p>
    </div>
    ${classes.length <= TABLED_CLASSES ? scroller(say.confusion, table) : nothing}`;
}
