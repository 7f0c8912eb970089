// Pieces that several panels share.
import { html, nothing, type TemplateResult } from "lit";
import type { Term } from "../../generated/core.js";
import type { Mark } from "../controls/marks.js";
import type { Screen } from "../screen.js";

/** A panel that has nothing to say about this network or data draws `nothing`. */
export type Drawn = TemplateResult | typeof nothing;

export function heading(title: unknown, note: unknown = nothing, tools: unknown = nothing): TemplateResult {
  return html`<div class="heading">
    <span><b>${title}</b> <span class="quiet">${note}</span></span><span class="heading-tools">${tools}</span>
  </div>`;
}

/** What the editor needs, if the student may type over this number. */
export function editableOf({ settings, maths }: Screen, term: Term): Mark["editable"] {
  const isData = term.quantity?.kind === "input" || term.quantity?.kind === "target";
  const isEditable = term.role === "given" && (!isData || settings.data.kind === "given");
  return isEditable ? { name: maths.spoken.name(term), value: term.value } : undefined;
}

/** A box that may scroll sideways, which a keyboard must be able to reach. */
export function scroller(label: string, content: unknown): TemplateResult {
  return html`<div class="scroller" role="group" aria-label=${label} tabindex="0">${content}</div>`;
}

/** Classes differ in shape as well as colour. */
const SHAPES = [
  "m-4 0a4 4 0 1 0 8 0a4 4 0 1 0-8 0",
  "m-3.5-3.5h7v7h-7z",
  "m0-4.5l4.5 8h-9z",
  "m0-5l5 5-5 5-5-5z",
  "m0 4.5l4.5-8h-9z",
  "m-4.5-1.5h3v-3h3v3h3v3h-3v3h-3v-3h-3z",
];

export const classStyle = (label: number): string => `class-${label % 6}`;

export function classShape(label: number, x: number, y: number): string {
  return `M${x.toFixed(1)} ${y.toFixed(1)}${SHAPES[(label + Math.floor(label / 6)) % 6]}`;
}

export function className(screen: Screen, label: number): TemplateResult {
  return html`<span class="class-name ${classStyle(label)}">
    <svg width="11" height="11" aria-hidden="true"><path d=${classShape(label, 5.5, 5.5)}/></svg>
    ${screen.name(screen.facts.results.classes[label] ?? "")}</span>`;
}
