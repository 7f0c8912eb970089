// The weights into each unit of the first layer, laid out as the image that they multiply.
import { html, nothing, type TemplateResult } from "lit";
import type { Screen } from "../../screen.js";
import { type Drawn, heading } from "../parts.js";
import { pixels, shares } from "./pixels.js";

const MOST_TILES = 32;
const GAP = 6;

/** Eight, six or four to a line, all of which divide the usual numbers of units. */
export function tileRoom(width: number): { columns: number; room: number } {
  const columns = [8, 6].find((count) => width / count >= 40 + GAP + 2) ?? 4;
  return { columns, room: Math.min(64, Math.floor((width + GAP) / columns) - GAP - 2) };
}

export function weights(screen: Screen, width: number): Drawn {
  const { words, facts, settings, format } = screen;
  const say = words.images;
  const size = facts.imageSize;
  const rows = size && facts.weights[0];
  if (!size || !rows) return nothing;
  const { columns, room } = tileRoom(width);
  const isOutput = settings.layers.length === 1;
  // With no hidden layer, each picture belongs to a class.
  const classes = isOutput && rows.length > 1 ? facts.caseForm.classes : [];
  const tile = (row: Float64Array, unit: number): TemplateResult => {
    const map = { size, values: shares([...row]), positive: "class-1", negative: "class-0", hasDiamonds: true };
    const picture = pixels({ ...map, source: row }, room, "");
    return html`<span class="tile">${picture}${screen.name(classes[unit] ?? "")}</span>`;
  };
  const left = rows.length - MOST_TILES;
  return html`${heading(say.weightsTitle, say.weightsNote(isOutput))}
    <div class="tiles" role="img" aria-label=${say.weightsLabel(rows.length)} .style=${`--columns: ${columns}`}>
      ${rows.slice(0, MOST_TILES).map(tile)}</div>
    <p class="legend small quiet"><span><i class="swatch class-1"></i> ${say.positive}</span>
      <span><i class="swatch diamond class-0"></i> ${say.negative}</span>${left > 0 ? words.more(format.whole(left)) : nothing}</p>`;
}
