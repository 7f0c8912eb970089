// The training cost at round numbers of updates.
import { html, nothing, type TemplateResult } from "lit";
import type { Screen } from "../screen.js";
import { type Drawn, heading } from "./parts.js";

const MOST_ENTRIES = 21;

export function listing(screen: Screen): Drawn {
  const { overview, words, format } = screen;
  const every = screen.settings.listEvery;
  if (!every) return nothing;
  const length = Math.min(MOST_ENTRIES, Math.floor((overview.goal ?? 10 * every) / every) + 1);
  const entry = (step: number): TemplateResult => {
    const listed = overview.listed.find((listed) => listed.step === step);
    return html`<div><dt>${format.whole(step)}</dt><dd class="number">${listed ? screen.fixed(listed.cost) : "–"}</dd></div>`;
  };
  return html`${heading(words.cost.listing(format.whole(every)))}<dl>${Array.from({ length }, (_, i) => entry(i * every))}</dl>`;
}
