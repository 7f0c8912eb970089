// A mark for each row of data: along the output, and in the plane of two inputs.
import { html, nothing, svg, type TemplateResult } from "lit-html";
import { type RowResult, ticksOf } from "../../generated/core.js";
import { fixed, short, whole } from "../../wording/numbers.js";
import type { Scene } from "../screen.js";
import type { Drawn } from "./index.js";
import { className, classShape, classStyle, heading } from "./parts.js";

/** A mark's shape and colour are of `label`. Test rows are solid, and their mistakes are ringed. */
function mark(scene: Scene, row: RowResult, label: number, x: number, y: number): TemplateResult {
  const isCounted = row.test || !scene.survey.test;
  const isWrong = isCounted && row.classes?.[0] !== row.classes?.[1] && scene.overview.step > 0;
  const isChosen = row.id === scene.look.row;
  return svg`<g data-row=${row.id} class="mark ${classStyle(label)} ${row.test ? "solid" : ""}">
    <title>${scene.lab.player.isPlaying ? nothing : `${scene.noun.one(whole(row.number))}: ${fixed(row.output)}`}</title>
    ${isChosen ? svg`<circle class="halo" cx=${x} cy=${y} r="10"/>` : nothing}
    <path d=${classShape(label, x, y)}/>
    ${isWrong ? svg`<circle class="ring" cx=${x} cy=${y} r="8"/>` : nothing}</g>`;
}

export function outputs(scene: Scene, width: number): Drawn {
  const { survey, words } = scene;
  const { classes, cuts, rows } = survey;
  if (!classes.length) return nothing;
  const band = Math.max(22, Math.min(52, 156 / classes.length));
  const [left, height] = [74, band * classes.length];
  const x = (output: number): number => left + Math.max(0, Math.min(1, output)) * (width - left - 10);
  const edges = [0, ...(cuts ?? []), 1];
  const zones = cuts
    ? classes.map(
        (_, k) =>
          svg`<rect class="zone ${classStyle(k)}" x=${x(edges[k] ?? 0)} width=${x(edges[k + 1] ?? 1) - x(edges[k] ?? 0)} height=${height}/>`,
      )
    : svg`<rect class="zone" x=${left} width=${x(1) - left} height=${height}/>`;
  const place = (row: RowResult): TemplateResult => {
    const label = row.classes?.[0] ?? 0;
    // The golden ratio spreads the rows evenly through their band, the same way on every frame.
    return mark(scene, row, label, x(row.output), band * label + 8 + ((row.id * 0.618034) % 1) * (band - 16));
  };
  const names = classes.map((name) => scene.name(name));
  const note = cuts
    ? words.outputs.cuts(
        names,
        cuts.map((cut) => short(cut, 3)),
      )
    : words.outputs.own;
  return html`${heading(words.outputs.title(scene.noun.each), note)}
    <svg width=${width} height=${height + 20} role="img" aria-label=${`${words.outputs.title(scene.noun.each)}. ${words.outputs.summary}`}>
      ${zones}
      ${names.map((name, k) => svg`<text class="row-name ${classStyle(k)}" x=${left - 10} y=${band * (k + 0.5) + 4}>${name.slice(0, 11)}</text>`)}
      ${[...new Set([...edges, 0.5])].map((tick) => svg`<text class="tick" x=${x(tick)} y=${height + 15}>${short(tick, 2)}</text>`)}
      ${rows.map(place)}
    </svg>
    <p class="quiet small">${survey.test ? words.outputs.key : nothing}</p>`;
}

export function scatter(scene: Scene, width: number): Drawn {
  const { survey, words } = scene;
  if (!survey.classes.length) return nothing;
  const height = 236;
  const [x, y] = (
    [
      [46, width - 14],
      [height - 44, 12],
    ] as const
  ).map(([low, high], i) =>
    ticksOf(
      Float64Array.from(survey.rows, (row) => row.at[i] ?? 0),
      low,
      high,
    ),
  );
  const [xName, yName] = survey.axes.map(([name, unit]) => scene.name(name) + (unit ? ` (${unit})` : ""));
  const title = words.scatter.title(scene.noun.each);
  return html`${heading(title, words.scatter.note)}
    <svg width=${width} height=${height} role="img" aria-label=${`${title}: ${xName}, ${yName}. ${words.outputs.summary}`}>
      <path class="axis" d="M38 4V${height - 36}H${width}"/>
      ${x?.ticks.map(({ value, at }) => svg`<text class="tick" x=${at} y=${height - 22}>${short(value, 4)}</text>`)}
      ${y?.ticks.map(({ value, at }) => svg`<text class="tick left" x="33" y=${at + 4}>${short(value, 4)}</text>`)}
      <text class="tick" x=${(width + 38) / 2} y=${height - 5}>${xName}</text>
      <text class="tick" transform="translate(9 ${height / 2 - 16}) rotate(-90)">${yName}</text>
      ${survey.rows.map((row, i) => mark(scene, row, row.classes?.[1] ?? 0, x?.places[i] ?? 0, y?.places[i] ?? 0))}
    </svg>
    ${scene.has("score") ? nothing : html`<div class="legend">${survey.classes.map((_, label) => className(scene, label))}</div>`}`;
}
