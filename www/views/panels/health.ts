// How the layers are doing: the size of their gradients, and their saturated or dead units.
import { html, nothing, svg, type TemplateResult } from "lit";
import { definitionOf } from "../../api/catalogue.js";
import type { LayerHealth, UnitHealth } from "../../generated/core.js";
import type { Screen } from "../screen.js";
import { runKeys, styleOf } from "./kept.js";
import { type Drawn, heading } from "./parts.js";

export function gradients(screen: Screen): Drawn {
  const { facts, words, kept } = screen;
  const { health } = facts;
  const say = words.gradients;
  const starts = [
    ...kept.map(({ startingGradients = [] }, place) => ({ sizes: startingGradients, ...styleOf(place) })),
    { sizes: facts.overview.isScreenSlow ? [] : facts.pictures.startingGradients(), colour: "quiet", dash: 0 },
  ].filter(({ sizes }) => sizes.length === health.length);
  const sizes = [...health.map(({ gradient }) => gradient), ...starts.flatMap(({ sizes }) => sizes)];
  const powers = sizes.map(Math.log10).filter(Number.isFinite);
  // The scale holds still unless a gradient leaves it, so that bars can be seen to grow.
  const low = Math.min(-5, ...powers.map((power) => Math.floor(power - 0.3)));
  const high = Math.max(0, ...powers.map(Math.ceil));
  const length = (gradient: number): number => Math.max(0, (Math.log10(gradient) - low) / (high - low));
  const ghosts = (l: number): TemplateResult[] =>
    starts.map(
      ({ sizes, colour, dash }) => html`<svg class="ghost" width="100%" height="4">
        <line y1="3" y2="3" x2="${100 * length(sizes[l] ?? 0)}%" stroke-dasharray=${dash} .style=${`stroke: var(--${colour}); stroke-width: 2`}/></svg>`,
    );
  const row = ({ gradient }: LayerHealth, l: number): TemplateResult =>
    html`<tr><th scope="row">${words.layer(l, l === health.length - 1)}</th>
      <td class="track" aria-hidden="true"><div .style=${`width: ${100 * length(gradient)}%`}></div>${ghosts(l)}</td>
      <td class="number backward">${gradient ? words.format.fixed(gradient, 3) : "0"}</td></tr>`;
  return html`${heading(say.title, say.note)}<table>${health.map(row)}</table>
    <div class="legend"><span class="quiet">${say.start}</span>${kept.length ? runKeys(screen, "quiet") : nothing}</div>`;
}

const BAR = 40;

export function saturation({ facts: { health }, words }: Screen, width: number): Drawn {
  const say = words.saturation;
  const draw = ({ activation, units, saturated }: LayerHealth, l: number): TemplateResult => {
    const pitch = Math.min(28, width / units.length);
    const dead = units.filter((unit) => unit.dead).length;
    const { isBounded } = definitionOf(activation);
    const bar = ({ low, high, dead }: UnitHealth, i: number): TemplateResult =>
      svg`<g transform="translate(${i * pitch})"><rect class="free" width=${0.8 * pitch} height=${BAR}/>
        <rect class="stuck" width=${0.8 * pitch} height=${BAR * (dead ? 1 : high)}/>
        <rect class="stuck" y=${BAR * (1 - low)} width=${0.8 * pitch} height=${BAR * low}/>
        ${dead ? svg`<path class="cross" d="M${0.4 * pitch - 5} 15l10 10m0-10l-10 10"/>` : nothing}</g>`;
    const verdict = isBounded
      ? say.saturated(words.format.percent(saturated, 0))
      : say.dead(words.format.whole(dead), words.format.whole(units.length));
    return html`${heading(health.length > 2 ? words.layer(l, false) : say.title, verdict)}
      <svg width=${width} height=${BAR} role="img" aria-label=${verdict}>${units.map(bar)}</svg>
      <p class="quiet small">${isBounded ? say.saturatedKey : say.deadKey}</p>`;
  };
  return health.length > 1 ? html`${health.slice(0, -1).map(draw)}` : nothing;
}
