// A layer's weights as a grid: a row for each input, a column for each unit.
import { nothing, svg, type TemplateResult } from "lit";

import { definitionOf } from "../../api/catalogue.js";
import { isSharedBias } from "../../api/quantity.js";
import { shareOf } from "../panels/canvas.js";
import type { Screen } from "../screen.js";
import { clamp } from "./geometry.js";

/** A larger layer shows every second weight, or every third, and so on. */
const MOST_CELLS = 64;
const SHADES = 5;

/** The chosen weight, or in the layer after it the row of weights that its paths go through. */
function litCells(
  { overview: { chosen }, settings }: Screen,
  layer: number,
  sums: number,
): { sum: number; input: number; count: number } | null {
  if (chosen?.layer === layer && chosen.input !== null) return { sum: chosen.sum, input: chosen.input, count: 1 };
  const before = settings.layers[layer - 1];
  if (!before || chosen?.layer !== layer - 1 || isSharedBias(settings.layers, chosen)) return null;
  return { sum: 0, input: Math.floor(chosen.sum / definitionOf(before.activation).pieces), count: sums };
}

function everyNth(stride: number, count: number): number[] {
  return Array.from({ length: Math.ceil(count / stride) }, (_, place) => place * stride);
}

export function heatMap(
  screen: Screen,
  weights: Float64Array[],
  layer: number,
  left: number,
  width: number,
  height: number,
): TemplateResult {
  const sums = weights.length;
  const inputs = weights[0]?.length ?? 1;
  const across = Math.ceil(sums / MOST_CELLS);
  const down = Math.ceil(inputs / MOST_CELLS);
  const cells = everyNth(across, sums).flatMap((sum) =>
    everyNth(down, inputs).map((input) => ({ weight: weights[sum]?.[input] ?? 0, sum, input })),
  );
  const largest = cells.reduce((largest, { weight }) => Math.max(largest, Math.abs(weight)), Number.MIN_VALUE);
  // One path for each sign and shade keeps a large map to a few elements. Negative weights are diamonds.
  const paths: string[] = Array(2 * SHADES).fill("");
  for (const { weight, sum, input } of cells) {
    const x = sum / across;
    const y = input / down;
    const shade = Math.ceil((SHADES * Math.abs(weight)) / largest) - 1;
    if (weight > 0) paths[shade] += `M${x} ${y}h.92v.92h-.92z`;
    if (weight < 0) paths[SHADES + shade] += `M${x + 0.46} ${y}l.5.46-.5.5-.5-.5z`;
  }
  const choose = (event: MouseEvent): void => {
    const share = shareOf(event, event.currentTarget as Element);
    const place = (share: number, count: number): number => clamp(Math.floor(share * count), 0, count - 1);
    screen.dispatch({
      type: "ask",
      quantity: { kind: "parameter", layer, sum: place(share.across, sums), input: place(share.down, inputs) },
    });
  };
  const lit = litCells(screen, layer, sums);
  const cellWidth = width / sums;
  const cellHeight = height / inputs;
  return svg`<g class="heat-map" transform="translate(${left}) scale(${cellWidth * across} ${cellHeight * down})">
      ${paths.map((d, i) => svg`<path d=${d} class=${i < SHADES ? "positive" : "negative"} opacity=${((i % SHADES) + 1) / SHADES}/>`)}</g>
    ${lit ? svg`<rect class="lit-cell" x=${left + lit.sum * cellWidth} y=${lit.input * cellHeight} width=${lit.count * cellWidth} height=${cellHeight}/>` : nothing}
    <rect class="hit map" x=${left} width=${width} height=${height} @click=${choose}/>`;
}
