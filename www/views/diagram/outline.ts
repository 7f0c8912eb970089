// The diagram of a larger network: a line for each weight, or a heat map where lines would blur.

import { html, nothing, svg, type TemplateResult } from "lit";
import { definitionOf } from "../../api/catalogue.js";
import { biasOf, ofParameter } from "../../api/quantity.js";
import { sizesOf } from "../../api/sizes.js";
import { mark } from "../controls/marks.js";
import { isFlagged } from "../diagnosis.js";
import type { Screen } from "../screen.js";
import { shortNames } from "../short-names.js";
import { type Point, total } from "./geometry.js";
import { heatMap } from "./heat-map.js";
import { litBy, thickness } from "./paths.js";

/** A layer with more weights than this is a heat map. */
const MOST_LINES = 64;
/** A column with more units than this is one bar. */
const MOST_DOTS = 32;

/** Draws over the hidden units, given their centres and how large each may be. */
export type Overlay = (centres: Point[], size: number, height: number) => TemplateResult;

const OVERLAID_UNIT = 38;
const NAME_LENGTH = 18;

export function outline(screen: Screen, width: number, overlay?: Overlay): TemplateResult {
  const { overview, words, settings, facts } = screen;
  const definitions = settings.layers.map(({ activation }) => definitionOf(activation));
  const health = definitions.some(({ canDie }) => canDie) ? facts.health : [];
  const counts = sizesOf(overview);
  const tallest = Math.max(...counts.filter((count) => count <= MOST_DOTS), 0);
  const height = overlay
    ? Math.max(4, Math.min(tallest, 10)) * (OVERLAID_UNIT + 4)
    : Math.max(tallest < Math.max(...counts) ? 240 : 150, Math.min(tallest * 22, Math.max(230, tallest * 15)));
  const fullNames = overview.inputs.length <= MOST_DOTS ? overview.inputs.map((name) => screen.name(name)) : [];
  const names = shortNames(fullNames, NAME_LENGTH);
  const left =
    12 + Math.max(0, ...names.map((name) => 8 + 6.2 * name.length + 6 * name.replace(/[ -\u2e7f]/g, "").length));
  const isMap = (l: number): boolean => (facts.weights[l]?.length ?? 0) * (counts[l] ?? 0) > MOST_LINES;
  const spans = facts.weights.map((_, l) => (isMap(l) ? 2.5 : 1));
  const x = (column: number): number => left + ((width - left - 14) * total(spans.slice(0, column))) / total(spans);
  const y = (column: number, unit: number): number => (height * (unit + 0.5)) / (counts[column] ?? 1);
  const isLit = litBy(settings.layers, overview.chosen);

  const unitSize = Math.min(OVERLAID_UNIT, height / tallest - 4, (width - left) / spans.length / 2);
  const centres = counts.flatMap((count, column) =>
    column && column < spans.length
      ? Array.from({ length: count }, (_, unit): Point => [x(column), y(column, unit)])
      : [],
  );

  const lines = (weights: Float64Array[], l: number): TemplateResult[] =>
    weights.flatMap((row, sum) =>
      Array.from(row, (weight, input) => {
        const quantity = ofParameter({ layer: l, sum, input });
        const pieces = definitions[l]?.pieces ?? 1;
        const d = `M${x(l)} ${y(l, input)}L${x(l + 1)} ${y(l + 1, Math.floor(sum / pieces)) + (pieces > 1 ? (sum % 2) * 6 - 3 : 0)}`;
        return svg`<g class="edge ${isLit(quantity) ? "lit" : ""} ${weight < 0 ? "negative" : ""}" ${mark(quantity)}>
          <path class="hit" d=${d}/><path d=${d} stroke-width=${thickness(weight / 2, 2.4)}/></g>`;
      }),
    );
  const units = (count: number, column: number): TemplateResult | TemplateResult[] => {
    if (count > MOST_DOTS)
      return svg`<rect class="node" x=${x(column) - 4} y="1" width="8" height=${height - 2} rx="4"/>`;
    return Array.from({ length: count }, (_, unit) => {
      const pieces = definitions[column - 1]?.pieces ?? 1;
      const bias = column ? biasOf(screen.settings.layers, column - 1, unit * pieces) : null;
      const isDead = health[column - 1]?.units[unit]?.dead;
      return svg`<circle class="node ${isDead ? "dead" : ""} ${isFlagged(screen, column, unit) ? "flagged" : ""}" cx=${x(column)} cy=${y(column, unit)} r=${overlay && column && column < spans.length ? unitSize / 2 + 1 : Math.min(8, height / count / 2 - 1.5)}
        ${mark(bias && ofParameter(bias))}>${isDead ? svg`<title>${words.diagram.dead}</title>` : nothing}</circle>`;
    });
  };
  const box = (l: number): [number, number, number] => [x(l) + 12, x(l + 1) - x(l) - 24, height];
  return html`${overlay?.(centres, unitSize, height)}<svg class="network outline" width=${width} height=${height} role="img" aria-label=${words.diagram.summary(counts.join(", "))}>
      ${facts.weights.map((weights, l) => (isMap(l) ? heatMap(screen, weights, l, ...box(l)) : lines(weights, l)))}
      ${counts.map(units)}
      ${names.map((name, i) => svg`<text class="row-name" x=${left - 13} y=${y(0, i) + 4}>${name}${name === fullNames[i] ? nothing : svg`<title>${fullNames[i]}</title>`}</text>`)}
    </svg>
    ${spans.some((_, l) => isMap(l)) ? html`<p class="quiet small">${words.diagram.mapKey}</p>` : nothing}`;
}
