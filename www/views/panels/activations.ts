// Each hidden activation, drawn with its slope and with the network's present z values on the curve.
import { html, nothing, type TemplateResult } from "lit";
import { definitionOf } from "../../api/catalogue.js";
import type { LayerHealth } from "../../generated/core.js";
import type { Screen } from "../screen.js";
import { chart, type Line } from "./chart.js";
import { type Drawn, heading } from "./parts.js";

export function activations(screen: Screen, width: number): Drawn {
  const { words } = screen;
  const { health } = screen.facts;
  const hidden = health.length > 1 ? health.slice(0, -1) : health;
  const draw = (activation: LayerHealth["activation"]): TemplateResult | typeof nothing => {
    const layers = hidden.filter((layer) => layer.activation === activation);
    const widest = layers.reduce((best, layer) => ((layer.curve[0]?.z ?? 0) < (best.curve[0]?.z ?? 0) ? layer : best));
    if (!widest.curve.length) return nothing;
    const present = layers.flatMap((layer) => layer.present);
    const name = words.activations[activation];
    const advice = words.advice[activation];
    const x = { name: definitionOf(activation).pieces > 1 ? words.curve.maxoutAxis : "z", covers: [] };
    const plot = (column: "a" | "slope", colour: string, axis: string, height: number): TemplateResult => {
      const lines: Line[] = [
        { points: widest.curve.map((point) => [point.z, point[column]]), colour },
        { points: present.map((point) => [point.z, point[column]]), colour: "ink", width: 0, dot: 2.5 },
      ];
      return chart({
        width,
        height,
        format: screen.format,
        x,
        y: { name: axis, covers: [0] },
        lines,
        summary: `${name}, ${axis}. ${advice}`,
      });
    };
    return html`${heading(name, words.curve.note)}
      ${plot("a", "forward", words.curve.output, 150)}${plot("slope", "backward", words.curve.slope, 120)}<p>${advice}</p>`;
  };
  return html`${[...new Set(hidden.map((layer) => layer.activation))].map(draw)}`;
}
