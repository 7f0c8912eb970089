// The numbers of the detailed diagram, each written in the box that the layout has kept for it.
import { nothing, svg, type TemplateResult } from "lit";
import { isSameParameter, parameterOf } from "../../api/quantity.js";
import type { Term } from "../../generated/core.js";
import { mark } from "../controls/marks.js";
import { editableOf } from "../panels/parts.js";
import type { Screen } from "../screen.js";
import type { Cell, Label } from "./columns.js";
import { EQUALS, LINES, name, nameWidth, widthOf } from "./text.js";

/** To four decimals, whatever the formulas have, and to fewer if it is large. More would not fit. */
export function numberText(screen: Screen, term: Term): string {
  const size = Math.abs(term.value);
  return screen.text(term, size < 100 || size >= 1e6 ? 4 : 2);
}

function value(screen: Screen, term: Term): TemplateResult {
  return svg`<tspan class="number ${screen.isRevealed(term) ? term.role : "blank"}">${numberText(screen, term)}</tspan>`;
}

/** A line of text, narrowed if it is wider than its room. */
function line(content: unknown, [x, y]: [number, number], width: number, room: number, kind = ""): TemplateResult {
  return svg`<text class=${kind} x=${x} y=${y} textLength=${width > room ? room : nothing} lengthAdjust="spacingAndGlyphs">${content}</text> `;
}

/** A number that can be pointed at, chosen, and perhaps edited. */
function handle(screen: Screen, { term, x, y, width, height }: Cell, kind: string, content: unknown): TemplateResult {
  return svg`<g class="handle ${kind}" role="button" tabindex="0" transform="translate(${x} ${y})"
    ${mark(term.quantity, editableOf(screen, term))}>
    <rect class="hit" x=${-width / 2} y=${-height / 2} width=${width} height=${height} rx="8"/>${content}</g>`;
}

/** A repeat is only there to be read. */
export function cell(screen: Screen, box: Cell, isRepeat: boolean, kind: string): TemplateResult {
  const { term, x, y, width, height } = box;
  const number = line(value(screen, term), [0, 15], widthOf(numberText(screen, term), "number"), width - 10);
  const content = svg`<text y="-5">${name(term)}</text> ${number}`;
  if (isRepeat) return svg`<g transform="translate(${x} ${y})" aria-hidden="true">${content}</g>`;
  return handle(screen, { ...box, width: width - 8, height: Math.min(height - 6, 42) }, kind, content);
}

/** In the last phase, a parameter's label has its new value under its old one. */
function newValueOf(screen: Screen, term: Term): Term | null {
  const { facts, settings } = screen;
  const parameter = parameterOf(term);
  const isTrained = settings.trainBiases || parameter?.input !== null;
  const after = facts.report.parameters.find((line) => isSameParameter(line.parameter, parameter))?.after;
  const showsComing = facts.has("practice") || screen.display.present || screen.display.layout === "figure";
  const isOfThisUpdate = screen.overview.subject === "last-update" || showsComing;
  return after && isTrained && isOfThisUpdate && screen.isRevealed(after) ? after : null;
}

export function label(screen: Screen, box: Label, isNarrow: boolean, kind: string): TemplateResult {
  const { term, width, height, anchor, note, isOnLine, lean = 0 } = box;
  const room = width - 4;
  const x = anchor ? (anchor === "start" ? -room : room) / 2 : 0;
  const noted = note ? svg`<tspan class="note">${note} </tspan>` : nothing;
  const top = -height / 2 + (isNarrow && note ? LINES.note : 0);
  const numberWidth = widthOf(numberText(screen, term), "number");
  const wideWidth = widthOf(`${note ?? ""}${EQUALS}`, "number") + nameWidth(term) + numberWidth;
  const old = isNarrow
    ? svg`${note ? line(noted, [x, top - 2], 0, room) : nothing}${line(name(term), [x, top + 16], 0, room)}
        ${line(value(screen, term), [x, top + LINES.name + 14], numberWidth, room)}`
    : line(svg`${noted}${name(term)}${EQUALS}${value(screen, term)}`, [x + lean, top + 13], wideWidth, room);
  const after = newValueOf(screen, term);
  const afterText = after && `→ ${numberText(screen, after)}`;
  const next = afterText
    ? line(afterText, [x, height / 2 - 3], widthOf(afterText, "after"), room, "after new")
    : nothing;
  const kinds = [term.role === "backward" && "backward", kind, isOnLine && "on-line", anchor];
  return handle(screen, box, kinds.filter(Boolean).join(" "), svg`${old}${next}`);
}
