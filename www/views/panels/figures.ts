// A source's published figures beside ours.
import { html, nothing, type TemplateResult } from "lit";
import type { Comparison } from "../../generated/core.js";
import { fixed } from "../../wording/numbers.js";
import type { Screen } from "../screen.js";
import { type Drawn, heading } from "./parts.js";

/** With the sign that the notation on screen gives it. */
function publishedText({ published, isTurned }: Comparison): string {
  const size = published.replace(/^[-−]/, "");
  const isNegative = size !== published;
  return isNegative === isTurned ? size : `−${size}`;
}

export function figures({ facts, words, maths }: Screen): Drawn {
  const { comparisons } = facts;
  const say = words.figures;
  if (comparisons.length === 0) return nothing;
  const entry = (comparison: Comparison): TemplateResult => {
    const { ours, digits, agrees } = comparison;
    return html`<li><span>${ours.role === "new" ? say.after(maths.name(ours)) : maths.name(ours)}</span>
      <span class="number">${publishedText(comparison)}</span>
      <span class="number ${ours.role}">${fixed(ours.value, Math.max(Math.min(digits, 15), 3))}</span>
      <span class=${agrees ? "quiet" : "wrong"} role="img" aria-label=${agrees ? say.agrees : say.differs}>${agrees ? "✓" : "≠"}</span>
    </li>`;
  };
  return html`${heading(say.title, say.note)}<ul>${comparisons.map(entry)}</ul>
    ${comparisons.some(({ isTurned }) => isTurned) ? html`<p class="quiet small">${say.turned}</p>` : nothing}`;
}
