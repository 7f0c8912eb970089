// The diagram of a small network, with every number on it.
import { html, nothing, svg, type TemplateResult } from "lit";
import { keyed } from "lit/directives/keyed.js";
import { isSameParameter, parameterOf } from "../../api/quantity.js";
import { ERROR, FORWARD, HUBS } from "../../api/state.js";
import { splitSymbol } from "../../formula/printer.js";
import type { NetworkTerms, Parameter, Term } from "../../generated/core.js";
import { mark } from "../controls/marks.js";
import { isFlagged } from "../diagnosis.js";
import { type Drawn, editableOf } from "../panels/parts.js";
import type { Screen } from "../screen.js";
import type { Box, Segment } from "./geometry.js";
import { CELL, cellsOf, keyOf, LABEL_HEIGHT, type Layout, sharedBiasOf } from "./layout.js";
import { litBy, thickness } from "./paths.js";

/** The diagram always has four decimals. More would not fit. */
const DIGITS = 4;

function symbol(text: string): TemplateResult[] {
  return text.split(/(?= − )/).map((part) => {
    const [base, sub, sup] = splitSymbol(part);
    const back = sup ? -5.3 * sub.length : 0;
    const onward = sup ? 5.3 * Math.max(0, sub.length - sup.length) : 0;
    const below = sub ? svg`<tspan class="script" dy="4">${sub}</tspan>` : nothing;
    const above = sup ? svg`<tspan class="script" dx=${back} dy=${sub ? -10 : -6}>${sup}</tspan>` : nothing;
    // A zero-width space carries the text back to its line, and past the longer of the two scripts.
    const end = svg`<tspan dx=${onward} dy=${sup ? 6 : sub ? -4 : 0}>${"\u200b"}</tspan>`;
    return svg`<tspan class="letter">${base}</tspan>${below}${above}${end}`;
  });
}

function name({ symbol: of, by }: Term): TemplateResult[] {
  return by ? [symbol(`∂${of}`), symbol(`/∂${by}`)].flat() : symbol(of);
}

/** A number that can be pointed at, chosen, and perhaps edited. */
function handle(screen: Screen, term: Term, box: Box, kind: string, content: TemplateResult): TemplateResult {
  return svg`<g class="handle ${kind}" role="button" tabindex="0" transform="translate(${box.x} ${box.y})"
    ${mark(term.quantity, editableOf(screen, term))}>
    <rect class="hit" x=${-box.width / 2} y=${-box.height / 2} width=${box.width} height=${box.height} rx="8"/>${content}</g>`;
}

function value(screen: Screen, term: Term): TemplateResult {
  const text = screen.text(term, DIGITS);
  return svg`<tspan class="number ${screen.isRevealed(term) ? term.role : "blank"} ${text.length > 8 ? "long" : ""}">${text}</tspan>`;
}

function node(screen: Screen, cells: Term[], { x, y, width, height }: Box, isAtFault: boolean): TemplateResult {
  const isError = cells[0]?.quantity?.kind === "error";
  const cell = (term: Term, place: number): TemplateResult => {
    const box = { x: x - width / 2 + (place + 0.5) * CELL, y, width: CELL - 8, height: height - 10 };
    const divider = svg`<path class="axis" d="M${box.x - CELL / 2} ${y - height / 2 + 1}v${height - 2}"/>`;
    const content = svg`<text y="-5">${name(term)}</text> <text y="15">${value(screen, term)}</text>`;
    return svg`${place ? divider : nothing}${handle(screen, term, box, "", content)}`;
  };
  return svg`<rect class="node ${isError ? "error" : ""} ${isAtFault ? "flagged" : ""}" x=${x - width / 2} y=${y - height / 2}
    width=${width} height=${height} rx=${isError ? 8 : 22}/>${cells.map(cell)}`;
}

/** In the last phase, a parameter's label has its new value under its old one. */
function newValue(screen: Screen, term: Term, box: Box): Drawn {
  const { facts, settings } = screen;
  const parameter = parameterOf(term);
  const isTrained = settings.trainBiases || parameter?.input !== null;
  const after = facts.report.parameters.find((line) => isSameParameter(line.parameter, parameter))?.after;
  const isOfThisUpdate = screen.overview.subject === "last-update" || facts.has("practice");
  if (!after || !isTrained || !isOfThisUpdate || !screen.isRevealed(after) || box.height <= LABEL_HEIGHT)
    return nothing;
  return svg`<text class="after new" x=${box.width / 2 - 4} y=${box.height / 2 - 2}>→ ${screen.text(after, DIGITS)}</text>`;
}

function label(screen: Screen, term: Term, box: Box | undefined, chosen: Parameter | null): Drawn {
  if (!box) return nothing;
  const isHub = term.role === "backward";
  const kind = isHub ? "backward" : isSameParameter(parameterOf(term), chosen) ? "chosen" : "";
  const y = (LABEL_HEIGHT - box.height) / 2 + 4;
  const isShared = screen.facts.report.network?.layers.some((layer) => sharedBiasOf(layer) === term);
  const note = isShared ? svg`<tspan class="note">${screen.words.diagram.shared} </tspan>` : nothing;
  const text = svg`<text y=${y}>${note}${name(term)}${isHub ? " = " : " "}${value(screen, term)}</text>`;
  return handle(screen, term, box, kind, svg`${text}${newValue(screen, term, box)}`);
}

function edge(term: Term, ends: Segment | undefined, isLit: boolean): TemplateResult {
  const isWeight = term.quantity?.kind === "parameter";
  const d = `M${ends?.join("L")}`;
  const width = (isWeight ? thickness(term.value, 4) : 2) + Number(isLit);
  return svg`<g class="edge ${isLit ? "lit" : ""} ${isWeight && term.value < 0 ? "negative" : ""}"
    ${mark(isWeight ? term.quantity : { kind: "error" })}><path class="hit" d=${d}/><path d=${d} stroke-width=${width}/></g>`;
}

/** The values that travel along the lines in this phase, one layer after another. */
function travellers(screen: Screen, { layers, targets, inputs }: NetworkTerms, layout: Layout): TemplateResult[] {
  const isBackward = screen.phase === HUBS;
  const traveller = (term: Term | undefined, along: Term, turn: number, turns: number): TemplateResult => {
    const [start, end] = layout.edges.get(keyOf(along)) as Segment;
    const [x1, y1] = isBackward ? end : start;
    const [x2, y2] = isBackward ? start : end;
    const style = `--from: ${x1}px ${y1}px; --to: ${x2}px ${y2}px; --turn: ${turn}; --turns: ${turns}`;
    return svg`<g class="traveller ${isBackward ? "backward" : "forward"}" .style=${style} aria-hidden="true">
      <rect x="-25" y="-9" width="50" height="18" rx="9"/><text y="4">${term ? screen.text(term, DIGITS) : ""}</text></g>`;
  };
  if (screen.phase === ERROR) return targets.map((target, unit) => traveller(layers.at(-1)?.a[unit], target, 0, 1));
  return layers.flatMap(({ weights, hubs }, layer) =>
    weights.flatMap((row, sum) =>
      row.flatMap((weight, input) => {
        if (screen.phase === FORWARD)
          return traveller((layers[layer - 1]?.a ?? inputs)[input], weight, layer, layers.length);
        return isBackward && layer > 0
          ? traveller(hubs[sum], weight, layers.length - 1 - layer, layers.length - 1)
          : [];
      }),
    ),
  );
}

export function detailed(screen: Screen, network: NetworkTerms, layout: Layout, width: number): TemplateResult {
  const { phase, focus, settings } = screen;
  const { report } = screen.facts;
  const { view, nodes, edges, labels } = layout;
  const showsChain = focus.topic ? focus.topic === "chain" : phase > HUBS;
  const chosen = showsChain ? report.chosen.parameter : null;
  const isLit = litBy(settings.layers, chosen);
  const weights = network.layers.flatMap((layer) => layer.weights.flat());
  const columns = [network.inputs.map((input) => [input]), ...network.layers.map(cellsOf), [[report.error.left]]];
  const labelled = [
    ...weights,
    ...network.layers.flatMap((layer) => [...layer.biases, ...layer.hubs]),
    ...network.targets,
  ];
  const drawNode = (cells: Term[], column: number, unit: number): TemplateResult =>
    node(screen, cells, nodes[column]?.[unit] as Box, isFlagged(screen, column, unit));
  const moving = phase >= FORWARD && phase <= HUBS ? svg`${travellers(screen, network, layout)}` : nothing;
  return html`<svg class="network" role="group" aria-label=${screen.words.diagram.title} width=${width}
    height=${Math.round((view.height * width) / view.width)}
    viewBox="${view.x - view.width / 2} ${view.y - view.height / 2} ${view.width} ${view.height}">
    ${[...weights, ...network.targets].map((term) => edge(term, edges.get(keyOf(term)), isLit(term.quantity)))}
    ${columns.map((units, column) => units.map((cells, unit) => drawNode(cells, column, unit)))}
    ${labelled.map((term) => label(screen, term, labels.get(keyOf(term)), chosen))}
    ${keyed(`${report.update} ${phase}`, moving)}
  </svg>`;
}
