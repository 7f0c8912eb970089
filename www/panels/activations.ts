// Each hidden activation, drawn with its slope and with the network's present z values on the curve.
import { html, nothing, type TemplateResult } from "lit-html";
import type { LayerHealth } from "../generated/core.js";
import type { Scene } from "../scene.js";
import { chart, type Line } from "./chart.js";
import type { Drawn } from "./index.js";
import { heading } from "./parts.js";

export function activations(scene: Scene, width: number): Drawn {
  const { words, health } = scene;
  const hidden = health.length > 1 ? health.slice(0, -1) : health;
  const draw = (activation: LayerHealth["activation"]): TemplateResult | typeof nothing => {
    const layers = hidden.filter((layer) => layer.activation === activation);
    const widest = layers.reduce((best, layer) =>
      (layer.curve[0]?.[0] ?? 0) < (best.curve[0]?.[0] ?? 0) ? layer : best,
    );
    if (!widest.curve.length) return nothing;
    const present = layers.flatMap((layer) => layer.present);
    const lines: Line[] = [
      { points: widest.curve.map(([z, , slope]) => [z, slope]), colour: "backward", dash: 5, symbol: "φ′" },
      { points: widest.curve.map(([z, a]) => [z, a]), colour: "forward", symbol: "φ" },
      { points: present.map(([z, a]) => [z, a]), colour: "ink", width: 0, dot: 3 },
    ];
    const [name, advice] = [words.activations[activation], words.advice[activation]];
    const x = { name: activation === "maxout" ? words.curve.maxoutAxis : "z", covers: [] };
    return html`${heading(name, words.curve.note)}
      ${chart({ width, height: 230, x, y: { name: words.curve.axis, covers: [0] }, lines, summary: `${name}. ${advice}` })}
      <p>${advice}</p>`;
  };
  return html`${[...new Set(hidden.map((layer) => layer.activation))].map(draw)}`;
}
