// The network: with all its numbers if it is small, and otherwise in outline.

import { html } from "lit";
import { sizesOf } from "../../api/sizes.js";
import { detailed, layoutOf } from "../diagram/detailed.js";
import { outline } from "../diagram/outline.js";
import type { Screen } from "../screen.js";
import { type Drawn, heading } from "./parts.js";

/** Whether the diagram would be broken into bands in the first width, and is whole in the second. */
export function needsWidth(screen: Screen, narrow: number, wide: number): boolean {
  const { overview, facts } = screen;
  const network = overview.isSmall && !overview.isPassSlow ? facts.report.network : null;
  if (!network) return false;
  return layoutOf(screen, network, narrow).breaks.length > 0 && layoutOf(screen, network, wide).breaks.length === 0;
}

export function diagram(screen: Screen, width: number): Drawn {
  const { overview, facts } = screen;
  const say = screen.words.diagram;
  const network = overview.isSmall ? facts.report.network : null;
  if (!network) {
    return html`${heading(say.title, `${sizesOf(overview).join(" – ")} · ${say.note}`)}${outline(screen, width)}`;
  }
  const layout = layoutOf(screen, network, width);
  const hidesLabels = layout.labels.some(({ isOptional }) => isOptional);
  return html`${detailed(screen, network, layout, width)}
    <div class="legend">
      <span class="forward">● ${say.forward}</span>
      <span class="backward">● ${say.backward}</span>
      <span class="new">→ ${say.new}</span>
      <span class="quiet small hint">${hidesLabels ? `${say.chooseUnit} · ` : ""}${say.key}</span>
    </div>`;
}
