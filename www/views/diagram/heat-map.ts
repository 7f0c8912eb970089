// A layer's weights as a grid: a row for each input, a column for each unit.
import { nothing, svg, type TemplateResult } from "lit-html";
import { indicesOf } from "../../api/quantity.js";
import { shareOf } from "../panels/canvas.js";
import type { Scene } from "../screen.js";

/** A larger layer shows every second weight, or every third, and so on. */
const MOST_CELLS = 64;
const SHADES = 5;

export function heatMap(
  scene: Scene,
  weights: number[][],
  layer: number,
  left: number,
  width: number,
  height: number,
): TemplateResult {
  const [sums, inputs] = [weights.length, weights[0]?.length ?? 1];
  const [across, down] = [Math.ceil(sums / MOST_CELLS), Math.ceil(inputs / MOST_CELLS)];
  const cells = weights.flatMap((row, sum) =>
    sum % across ? [] : row.flatMap((weight, input) => (input % down ? [] : { weight, sum, input })),
  );
  const largest = cells.reduce((largest, { weight }) => Math.max(largest, Math.abs(weight)), Number.MIN_VALUE);
  // One path for each sign and shade keeps a large map to a few elements. Negative weights are diamonds.
  const paths: string[] = Array(2 * SHADES).fill("");
  for (const { weight, sum, input } of cells) {
    const [x, y, shade] = [sum / across, input / down, Math.ceil((SHADES * Math.abs(weight)) / largest) - 1];
    if (weight > 0) paths[shade] += `M${x} ${y}h.92v.92h-.92z`;
    if (weight < 0) paths[SHADES + shade] += `M${x + 0.46} ${y}l.5.46-.5.5-.5-.5z`;
  }
  const choose = (event: MouseEvent): void => {
    const [x, y] = shareOf(event, event.currentTarget as Element);
    const place = (share: number, count: number): number => Math.max(0, Math.min(count - 1, Math.floor(share * count)));
    scene.lab.ask(`weight ${layer} ${place(x, sums)} ${place(y, inputs)}`);
  };
  const [l, sum = 0, input] = indicesOf(scene.look.chosen);
  // The chosen weight, or in the layer after it the row of weights that its paths go through.
  const lit =
    l === layer && input !== undefined
      ? [sum, input, 1]
      : l === layer - 1
        ? [0, Math.floor((sum * inputs) / (scene.overview.sums[l] ?? 1)), sums]
        : null;
  const [cellWidth, cellHeight] = [width / sums, height / inputs];
  return svg`<g class="heat-map" transform="translate(${left}) scale(${cellWidth * across} ${cellHeight * down})">
      ${paths.map((d, i) => svg`<path d=${d} class=${i < SHADES ? "positive" : "negative"} opacity=${((i % SHADES) + 1) / SHADES}/>`)}</g>
    ${lit ? svg`<rect class="lit-cell" x=${left + (lit[0] ?? 0) * cellWidth} y=${(lit[1] ?? 0) * cellHeight} width=${(lit[2] ?? 1) * cellWidth} height=${cellHeight}/>` : nothing}
    <rect class="hit map" x=${left} width=${width} height=${height} @click=${choose}/>`;
}
