// A graph as SVG: each node with its value and its derivative, and each edge with its local derivative.
import { html, nothing, type SVGTemplateResult, svg, type TemplateResult } from "lit";
import { addressOf } from "../../api/quantity.js";
import { type Run, SCRIPT_SIZE } from "../../formula/runs.js";
import type { NodeReport } from "../../generated/core.js";
import type { GraphFacts } from "../../lab/graph-facts.js";
import { mark } from "../controls/marks.js";
import type { Screen } from "../screen.js";
import { BODY_HEIGHT, type EdgePicture, type NodePicture, type Picture, TEXT_SIZE, TITLE_SIZE } from "./picture.js";
import type { Placed, Point } from "./placing.js";

const UNKNOWN: Run[] = [{ text: "?", isLetter: false, rise: 0 }];

function text(runs: Run[], size: number, y: number, kind: string): SVGTemplateResult {
  const spans = runs.map(({ text, isLetter, rise }, place) => {
    const drop = ((runs[place - 1]?.rise ?? 0) - rise) * size;
    return svg`<tspan dy=${drop.toFixed(1)} font-size=${rise ? size * SCRIPT_SIZE : size}
      font-style=${isLetter ? "italic" : nothing}>${text}</tspan>`;
  });
  return svg`<text class=${kind} y=${y}>${spans}</text>`;
}

/** What the present node's numbers come along: the edges out of it on the way back, and into it on the way forward. */
function lightOf(graph: GraphFacts, { from, use }: EdgePicture): string {
  const { current } = graph;
  if (!current) return "";
  if (!graph.isRevealed(current.derivative)) return use.user === current.node ? "lit forward" : "";
  return from === current && graph.node(use.user).leadsToResult ? "lit backward" : "";
}

function edgeLabel(graph: GraphFacts, edge: EdgePicture, { x, y }: Point): SVGTemplateResult | typeof nothing {
  const { from, use, label, width, height } = edge;
  if (!graph.isRevealed(from.derivative) || !graph.node(use.user).leadsToResult) return nothing;
  return svg`<g class="local ${lightOf(graph, edge)}" transform="translate(${x} ${y})"
    ${mark(addressOf(from.value))}>
    <rect x=${-width / 2} y=${-height / 2} width=${width} height=${height} rx=${height / 2}/>
    ${text(label, TEXT_SIZE - 1, 4.5, "")}</g>`;
}

function spoken({ maths: { spoken } }: Screen, graph: GraphFacts, { value, formula, derivative }: NodeReport): string {
  const known = [value, derivative].filter((term) => graph.isRevealed(term));
  const numbers = known.map((term) => `${spoken.name(term)} = ${spoken.value(term)}`);
  const definition = formula ? [`${spoken.name(value)} = ${spoken.formula(formula, "symbols")}`] : [];
  return [...definition, ...numbers].join("; ");
}

function node(screen: Screen, graph: GraphFacts, picture: NodePicture, { x, y }: Point): SVGTemplateResult {
  const { node, title, value, caption, outline, height } = picture;
  const { result, fault } = graph.report;
  const top = -height / 2;
  const hasValue = graph.isRevealed(node.value);
  const hasDerivative = graph.isRevealed(node.derivative);
  const isCurrent = graph.current === node;
  const kinds = [
    node.node === result && "last",
    node.node === fault?.node && "failed",
    !node.leadsToResult && "unused",
    isCurrent && `current ${hasDerivative ? "going-back" : ""}`,
  ];
  const editable = node.input ? { name: screen.maths.spoken.name(node.value), value: node.value.value } : undefined;
  const isCaptionInside = outline.height > BODY_HEIGHT;
  const roundness = isCaptionInside ? 16 : BODY_HEIGHT / 2;
  const corner = node.node === result ? 8 : roundness;
  return svg`<g class="graph-node ${kinds.filter(Boolean).join(" ")}" transform="translate(${x} ${y})">
    <rect x=${-outline.width / 2} y=${top} width=${outline.width} height=${outline.height} rx=${corner}
      role="button" tabindex="0" aria-label=${spoken(screen, graph, node)} aria-current=${isCurrent}
      ${mark(addressOf(node.value), editable)}/>
    <g class="lettering" aria-hidden="true">
      ${text(title, TITLE_SIZE, top + 22, "name")}
      ${text(hasValue ? value : UNKNOWN, TEXT_SIZE, top + 43, `value ${hasValue ? node.value.role : "blank"}`)}
      ${hasDerivative ? text(caption, TEXT_SIZE, height / 2 - (isCaptionInside ? 9 : 5), "backward") : nothing}
    </g>
  </g>`;
}

/** `view` is the part of it that is shown. */
export function drawing(
  screen: Screen,
  graph: GraphFacts,
  { nodes, edges, places }: Picture,
  scale: number,
  view = { x: 0, y: 0, width: places.width, height: places.height },
): TemplateResult {
  const { x, y, width, height } = view;
  const routeOf = (place: number): Placed["edges"][number] => places.edges[place] as Placed["edges"][number];
  return html`<svg class="graph-drawing" role="group" aria-label=${screen.words.graph.drawing}
    viewBox="${x} ${y} ${width} ${height}" width=${width * scale} height=${height * scale}>
    <g aria-hidden="true">
      ${edges.map((edge, place) => svg`<path class="wire ${lightOf(graph, edge)}" d=${routeOf(place).path} ${mark(addressOf(edge.from.value))}/>`)}
      ${edges.map((edge, place) => edgeLabel(graph, edge, routeOf(place).label))}
    </g>
    ${nodes.map((picture, place) => node(screen, graph, picture, places.nodes[place] as Point))}
  </svg>`;
}
