// The diagram of a small network, with every number on it.
import { html, nothing, svg, type TemplateResult } from "lit-html";
import { keyed } from "lit-html/directives/keyed.js";
import { splitSymbol } from "../../formula/printer.js";
import type { NetworkSheet, Term } from "../../generated/core.js";
import { ERROR, FORWARD, HUBS } from "../../lab/phases.js";
import { isFlagged } from "../diagnosis.js";
import { isEditable } from "../panels/parts.js";
import type { Scene } from "../screen.js";
import type { Box, Segment } from "./geometry.js";
import { CELL, cellsOf, type Layout } from "./layout.js";
import { litBy, thickness } from "./paths.js";

/** The diagram always has four decimals. More would not fit. */
const DIGITS = 4;

function symbol(text: string): TemplateResult[] {
  return text.split(/(?= − )/).map((part) => {
    const [base, sub, sup] = splitSymbol(part);
    // A zero-width space carries the text back to its line, and past the longer of the two scripts.
    const [back, onward] = [sup ? -5.3 * sub.length : 0, sup ? 5.3 * Math.max(0, sub.length - sup.length) : 0];
    return svg`<tspan class="letter">${base}</tspan>${sub ? svg`<tspan class="script" dy="4">${sub}</tspan>` : nothing}${
      sup ? svg`<tspan class="script" dx=${back} dy=${sub ? -10 : -6}>${sup}</tspan>` : nothing
    }<tspan dx=${onward} dy=${sup ? 6 : sub ? -4 : 0}>${"\u200b"}</tspan>`;
  });
}

function name({ symbol: of, by }: Term): TemplateResult[] {
  return by ? [symbol(`∂${of}`), symbol(`/∂${by}`)].flat() : symbol(of);
}

/** A number that can be pointed at, chosen, and perhaps edited. */
function handle(scene: Scene, term: Term, box: Box, kind: string, content: TemplateResult): TemplateResult {
  const spoken = scene.maths.spoken.name(term);
  return svg`<g class="handle ${kind}" role="button" tabindex="0" transform="translate(${box.x} ${box.y})"
    data-spot=${term.spot ?? nothing} data-name=${spoken} data-value=${isEditable(scene, term) ? term.value : nothing}>
    <rect class="hit" x=${-box.width / 2} y=${-box.height / 2} width=${box.width} height=${box.height} rx="8"/>${content}</g>`;
}

function value(scene: Scene, term: Term): TemplateResult {
  const text = scene.text(term, DIGITS);
  return svg`<tspan class="number ${scene.isRevealed(term) ? term.role : "blank"} ${text.length > 8 ? "long" : ""}">${text}</tspan>`;
}

function node(scene: Scene, cells: Term[], { x, y, width, height }: Box, flagged: boolean): TemplateResult {
  const isError = cells[0]?.spot === "error";
  const cell = (term: Term, i: number): TemplateResult => {
    const box = { x: x - width / 2 + (i + 0.5) * CELL, y, width: CELL - 8, height: height - 10 };
    return svg`${i ? svg`<path class="axis" d="M${box.x - CELL / 2} ${y - height / 2 + 1}v${height - 2}"/>` : nothing}
      ${handle(scene, term, box, "", svg`<text y="-5">${name(term)}</text> <text y="15">${value(scene, term)}</text>`)}`;
  };
  return svg`<rect class="node ${isError ? "error" : ""} ${flagged ? "flagged" : ""}" x=${x - width / 2} y=${y - height / 2} width=${width} height=${height} rx=${isError ? 8 : 22}/>${cells.map(cell)}`;
}

/** The values that travel along the lines in this phase, one layer after another. */
function travellers(scene: Scene, network: NetworkSheet, layout: Layout): TemplateResult[] {
  const { layers, targets, inputs } = network;
  const traveller = (term: Term | undefined, spot: string | null, turn: number, turns: number): TemplateResult => {
    const ends = layout.edges.get(spot ?? "") as Segment;
    const [[x1, y1], [x2, y2]] = scene.phase === HUBS ? [ends[1], ends[0]] : ends;
    const style = `--from: ${x1}px ${y1}px; --to: ${x2}px ${y2}px; --turn: ${turn}; --turns: ${turns}`;
    return svg`<g class="traveller ${scene.phase === HUBS ? "backward" : "forward"}" .style=${style} aria-hidden="true">
      <rect x="-25" y="-9" width="50" height="18" rx="9"/><text y="4">${term ? scene.text(term, DIGITS) : ""}</text></g>`;
  };
  if (scene.phase === ERROR) return targets.map((target, k) => traveller(layers.at(-1)?.a[k], target.spot, 0, 1));
  return layers.flatMap(({ weights, hubs }, l) =>
    weights.flatMap((row, sum) =>
      row.flatMap(({ spot }, input) => {
        if (scene.phase === FORWARD) return traveller((layers[l - 1]?.a ?? inputs)[input], spot, l, layers.length);
        return scene.phase === HUBS && l > 0
          ? traveller(hubs[sum], spot, layers.length - 1 - l, layers.length - 1)
          : [];
      }),
    ),
  );
}

export function detailed(scene: Scene, network: NetworkSheet, layout: Layout, width: number): TemplateResult {
  const { sheet, lab, phase } = scene;
  const { view, nodes, edges, labels } = layout;
  const showsChain = (lab.reveal.topic ?? (phase > HUBS ? "chain" : "")) === "chain";
  const chosen = showsChain ? sheet.chosen.parameter.spot : null;
  const isLit = litBy(scene, chosen);
  const weights = network.layers.flatMap((layer) => layer.weights.flat());
  const edge = ({ spot, value }: Term): TemplateResult => {
    const [isWeight, d] = [!!spot?.startsWith("weight"), `M${edges.get(spot ?? "")?.join("L")}`];
    return svg`<g class="edge ${isLit(spot ?? "") ? "lit" : ""} ${isWeight && value < 0 ? "negative" : ""}" data-spot=${isWeight ? (spot ?? "") : "error"}>
      <path class="hit" d=${d}/><path d=${d} stroke-width=${(isWeight ? thickness(value, 4) : 2) + Number(isLit(spot ?? ""))}/></g>`;
  };
  const label = (term: Term): TemplateResult | typeof nothing => {
    const box = labels.get(term.spot ?? "");
    const kind = term.role === "backward" ? "backward" : term.spot === chosen ? "chosen" : "";
    return box
      ? handle(
          scene,
          term,
          box,
          kind,
          svg`<text y="4">${name(term)}${term.role === "backward" ? " = " : " "}${value(scene, term)}</text>`,
        )
      : nothing;
  };
  const columns = [network.inputs.map((input) => [input]), ...network.layers.map(cellsOf), [[sheet.error.left]]];
  return html`<svg class="network" role="group" aria-label=${scene.words.diagram.title} width=${width} height=${Math.round((view.height * width) / view.width)}
    viewBox="${view.x - view.width / 2} ${view.y - view.height / 2} ${view.width} ${view.height}">
    ${[...weights, ...network.targets].map(edge)}
    ${columns.map((column, c) => column.map((cells, i) => node(scene, cells, nodes[c]?.[i] as Box, isFlagged(scene, c, i))))}
    ${[...weights, ...network.layers.flatMap((layer) => [...layer.biases, ...layer.hubs]), ...network.targets].map(label)}
    ${lab.reveal.travels ? keyed(`${sheet.update} ${phase}`, svg`${travellers(scene, network, layout)}`) : nothing}
  </svg>`;
}
