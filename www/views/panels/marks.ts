// A mark for each row of data: along the output, and in the plane of two inputs.
import { html, nothing, svg, type TemplateResult } from "lit";
import { type RowResult, ticksOf } from "../../generated/core.js";
import type { Screen } from "../screen.js";
import { shortNames } from "../short-names.js";
import { className, classShape, classStyle, type Drawn, heading } from "./parts.js";

/** A mark's shape and colour are of `label`. Test rows are solid, and their mistakes are ringed. */
function mark(screen: Screen, row: RowResult, label: number, x: number, y: number): TemplateResult {
  const isCounted = row.test || !screen.facts.results.test;
  const isWrong = isCounted && row.classes?.actual !== row.classes?.predicted && screen.overview.step > 0;
  const isChosen = row.id === screen.display.row;
  return svg`<g data-row=${row.id} class="mark ${classStyle(label)} ${row.test ? "solid" : ""}">
    <title>${screen.isPlaying ? nothing : `${screen.noun.one(screen.format.whole(row.number))}: ${screen.format.fixed(row.output)}`}</title>
    ${isChosen ? svg`<circle class="halo" cx=${x} cy=${y} r="10"/>` : nothing}
    <path d=${classShape(label, x, y)}/>
    ${isWrong ? svg`<circle class="ring" cx=${x} cy=${y} r="8"/>` : nothing}</g>`;
}

export function outputs(screen: Screen, width: number): Drawn {
  const { words, format } = screen;
  const { results } = screen.facts;
  const { classes, cuts, rows } = results;
  if (!classes.length) return nothing;
  const band = Math.max(22, Math.min(52, 156 / classes.length));
  const left = 74;
  const height = band * classes.length;
  const x = (output: number): number => left + Math.max(0, Math.min(1, output)) * (width - left - 10);
  const edges = [0, ...(cuts ?? []), 1];
  const zones = cuts
    ? classes.map(
        (_, k) =>
          svg`<rect class="zone ${classStyle(k)}" x=${x(edges[k] ?? 0)} width=${x(edges[k + 1] ?? 1) - x(edges[k] ?? 0)} height=${height}/>`,
      )
    : svg`<rect class="zone" x=${left} width=${x(1) - left} height=${height}/>`;
  const place = (row: RowResult): TemplateResult => {
    const label = row.classes?.actual ?? 0;
    // The golden ratio spreads the rows evenly through their band, the same way on every frame.
    return mark(screen, row, label, x(row.output), band * label + 8 + ((row.id * 0.618034) % 1) * (band - 16));
  };
  const names = classes.map((name) => screen.name(name));
  const note = cuts
    ? words.outputs.cuts(
        names,
        cuts.map((cut) => format.short(cut, 3)),
      )
    : words.outputs.own;
  return html`${heading(words.outputs.title(screen.noun.each), note)}
    <svg width=${width} height=${height + 20} role="img" aria-label=${`${words.outputs.title(screen.noun.each)}. ${words.outputs.summary}`}>
      ${zones}
      ${shortNames(names, 11).map((name, k) => svg`<text class="row-name ${classStyle(k)}" x=${left - 10} y=${band * (k + 0.5) + 4}>${name}</text>`)}
      ${[...new Set([...edges, 0.5])].map((tick) => svg`<text class="tick" x=${x(tick)} y=${height + 15}>${format.short(tick, 2)}</text>`)}
      ${rows.map(place)}
    </svg>
    <p class="quiet small">${results.test ? words.outputs.key : nothing}</p>`;
}

export function scatter(screen: Screen, width: number): Drawn {
  const { words, format } = screen;
  const { results } = screen.facts;
  if (!results.classes.length) return nothing;
  const height = 236;
  const valuesOn = (axis: 0 | 1): Float64Array => Float64Array.from(results.rows, (row) => row.at[axis]);
  const x = ticksOf(valuesOn(0), 46, width - 14);
  const y = ticksOf(valuesOn(1), height - 44, 12);
  const [xName, yName] = results.axes.map(({ name, unit }) => screen.name(name) + (unit ? ` (${unit})` : ""));
  const title = words.scatter.title(screen.noun.each);
  return html`${heading(title, words.scatter.note)}
    <svg width=${width} height=${height} role="img" aria-label=${`${title}: ${xName}, ${yName}. ${words.outputs.summary}`}>
      <path class="axis" d="M38 4V${height - 36}H${width}"/>
      ${x.ticks.map(({ value, at }) => svg`<text class="tick" x=${at} y=${height - 22}>${format.short(value, 4)}</text>`)}
      ${y.ticks.map(({ value, at }) => svg`<text class="tick left" x="33" y=${at + 4}>${format.short(value, 4)}</text>`)}
      <text class="tick" x=${(width + 38) / 2} y=${height - 5}>${xName}</text>
      <text class="tick" transform="translate(9 ${height / 2 - 16}) rotate(-90)">${yName}</text>
      ${results.rows.map((row, i) => mark(screen, row, row.classes?.predicted ?? 0, x.places[i] ?? 0, y.places[i] ?? 0))}
    </svg>
    ${screen.facts.has("score") ? nothing : html`<div class="legend">${results.classes.map((_, label) => className(screen, label))}</div>`}`;
}
