// A source's published figures beside ours.
import { html, nothing, type TemplateResult } from "lit-html";
import type { Comparison } from "../../generated/core.js";
import { fixed } from "../../wording/numbers.js";
import type { Scene } from "../screen.js";
import type { Drawn } from "./index.js";
import { heading } from "./parts.js";

export function figures({ engine, words, maths }: Scene): Drawn {
  const comparisons = engine.comparisons();
  const say = words.figures;
  const entry = ({ ours, published, digits, agrees }: Comparison): TemplateResult =>
    html`<li><span>${ours.role === "new" ? say.after(maths.name(ours)) : maths.name(ours)}</span>
      <span class="number">${published.replace("-", "−")}</span>
      <span class="number ${ours.role}">${fixed(ours.value, Math.max(Math.min(digits, 15), 3))}</span>
      <span class=${agrees ? "quiet" : "wrong"} role="img" aria-label=${agrees ? say.agrees : say.differs}>${agrees ? "✓" : "≠"}</span></li>`;
  return comparisons.length ? html`${heading(say.title, say.note)}<ul>${comparisons.map(entry)}</ul>` : nothing;
}
