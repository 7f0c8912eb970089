// A source's published figures beside ours.
import { html, nothing, type TemplateResult } from "lit";
import type { Comparison } from "../../generated/core.js";
import type { Screen } from "../screen.js";
import { type Drawn, heading } from "./parts.js";

/** With the sign that the notation on screen gives it. */
function publishedText({ published, isTurned }: Comparison): string {
  const size = published.replace(/^[-−]/, "");
  const isNegative = size !== published;
  return isNegative === isTurned ? size : `−${size}`;
}

/** The figures are the answers to the first update, so each waits for its phase of it. */
function isRevealed(screen: Screen, { ours }: Comparison): boolean {
  return screen.overview.update > 1 || screen.isRevealed(ours);
}

function entry(screen: Screen, comparison: Comparison, isShown: boolean): TemplateResult {
  const { ours, digits, agrees } = comparison;
  const say = screen.words.figures;
  const name = screen.maths.name(ours);
  const numbers = html`<span class="number">${screen.format.digits(publishedText(comparison))}</span>
    <span class="number ${ours.role}">${screen.format.fixed(ours.value, Math.max(Math.min(digits, 15), 3))}</span>
    <span class=${agrees ? "quiet" : "wrong"} role="img" aria-label=${agrees ? say.agrees : say.differs}>${agrees ? "✓" : "≠"}</span>`;
  const blanks = html`<span class="number blank">?</span><span class="number blank">?</span><span></span>`;
  return html`<li><span>${ours.role === "new" ? say.after(name) : name}</span>
    ${isShown ? numbers : blanks}</li>`;
}

export function comparisonList(
  screen: Screen,
  comparisons: Comparison[],
  isShown: (comparison: Comparison) => boolean,
): TemplateResult {
  return html`<ul>${comparisons.map((comparison) => entry(screen, comparison, isShown(comparison)))}</ul>`;
}

export function figures(screen: Screen): Drawn {
  const { comparisons } = screen.facts;
  const say = screen.words.figures;
  if (comparisons.length === 0) return nothing;
  const note = comparisons.some((comparison) => isRevealed(screen, comparison)) ? say.note : say.waiting;
  return html`${heading(say.title, note)}${comparisonList(screen, comparisons, (comparison) => isRevealed(screen, comparison))}
    ${comparisons.some(({ isTurned }) => isTurned) ? html`<p class="quiet small">${say.turned}</p>` : nothing}`;
}
