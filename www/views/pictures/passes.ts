// Why go backward: the passes that nudging each parameter takes, beside backpropagation's, and what each finds.
import { html, nothing, type TemplateResult } from "lit";
import type { NudgedLine } from "../../generated/core.js";
import { mark } from "../controls/marks.js";
import { type Drawn, scroller } from "../panels/parts.js";
import type { Screen } from "../screen.js";

/** Each pass has a tile, up to this many. */
const TILES = 200;
const DECIMALS = 6;

function tiles(count: number, kind: "forward" | "backward"): TemplateResult[] {
  const tile = html`<i class=${kind}>${kind === "forward" ? "→" : "←"}</i>`;
  return Array.from({ length: Math.min(count, TILES) }, () => tile);
}

function method(name: string, how: string, total: string, drawn: unknown): TemplateResult {
  return html`<div class="method"><p><b>${name}</b> <span class="tally">${total}</span></p>
    <div class="pass-tiles" aria-hidden="true">${drawn}</div><p class="quiet small">${how}</p></div>`;
}

export function passes(screen: Screen): Drawn {
  const { words, maths, facts, overview, format } = screen;
  const say = words.pictures.passes;
  const { nudge, nudgingPasses, notNudged, roundTrips, lines } = facts.pictures.nudging();
  const all = nudgingPasses + notNudged;
  const row = ({ gradient, measured, agreement }: NudgedLine): TemplateResult =>
    html`<tr ${mark(gradient.quantity)}>
      <th scope="row">${maths.name(gradient)}</th>
      <td class="number">${format.fixed(measured, DECIMALS)}</td>
      <td class="number backward">${format.fixed(gradient.value, DECIMALS)}</td>
      <td class="quiet">${say.agreements[agreement]}</td>
    </tr>`;
  const table = html`<table>
    <thead><tr><td></td><th>${say.nudging}</th><th>${say.backward}</th><td></td></tr></thead>
    <tbody>${lines.map(row)}</tbody></table>`;
  const count = format.whole(overview.parameterCount);
  const nudgingTiles = html`${tiles(all, "forward")}${all > TILES ? say.more(format.whole(all - TILES)) : nothing}`;
  const nudgingNotes = [
    say.howNudged(count, format.short(nudge)),
    notNudged ? say.stopped(format.whole(nudgingPasses)) : "",
  ];
  const backwardTiles = [tiles(roundTrips, "forward"), tiles(roundTrips, "backward")];
  return html`<div class="methods">
      ${method(say.nudging, words.notices.join(nudgingNotes), say.count(format.whole(all)), nudgingTiles)}
      ${method(say.backward, say.howBackward, say.count(format.whole(2 * roundTrips)), backwardTiles)}
    </div>
    <div class="found">${scroller(say.table, table)}
      <p class="quiet small">${lines.length < overview.parameterCount ? say.some(format.whole(lines.length), count) : say.same}</p></div>`;
}
