// How many images are read rightly, and the ones that are not.
import { html, nothing, type TemplateResult } from "lit";
import type { Misreading } from "../../../generated/core.js";
import type { Screen } from "../../screen.js";
import { type Drawn, heading } from "../parts.js";
import { adjustPad, pixels } from "./pixels.js";
import { tileRoom } from "./weights.js";

/** There is room for at least this many mistakes. */
const LEAST_PLACES = 12;

export function misread(screen: Screen, width: number): Drawn {
  const { words, facts, display, ui, format } = screen;
  const say = words.images;
  const size = facts.imageSize;
  if (!size || !facts.misreadings) return nothing;
  const { rows, wrong, classes, isTest } = facts.misreadings;
  const { columns, room } = tileRoom(width);
  const lines = Math.ceil(LEAST_PLACES / columns);
  const listed = facts.misreadings.listed.slice(0, lines * columns);
  const name = (label: number): string => screen.name(classes[label] ?? "");
  const tile = ({ row, predicted, ink }: Misreading): TemplateResult =>
    html`<button class="plain tile" data-row=${row.id} aria-pressed=${ui.pad.showsRow && display.row === row.id}
      aria-label=${say.misreading(format.whole(row.number), name(row.actual), name(predicted))}
      @click=${() => adjustPad(screen, { showsRow: true, toward: null })}>
      ${pixels({ size, values: ink, positive: "ink", source: ink }, room, "")}
      <span>${name(row.actual)} → <span class="wrong">${name(predicted)}</span></span></button>`;
  const score = say.score(format.whole(rows - wrong), format.whole(rows), format.percent(1 - wrong / rows), isTest);
  return html`${heading(say.misreadTitle, say.misreadNote)}
    <p>${score}</p>
    <div class="tiles" .style=${`--columns: ${columns}; --lines: ${lines}; --room: ${room}px`}>${listed.map(tile)}</div>
    <p class="quiet small">${say.misread(wrong, listed.length)}</p>`;
}
