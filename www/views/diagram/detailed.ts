// The diagram of a small network, with every number on it.
import { html, nothing, svg, type TemplateResult } from "lit";
import { keyed } from "lit/directives/keyed.js";
import { repeat } from "lit/directives/repeat.js";
import { isSameParameter, parameterOf, spell } from "../../api/quantity.js";
import { ERROR, FORWARD, HUBS } from "../../api/state.js";
import type { NetworkTerms, Parameter, Term } from "../../generated/core.js";
import { show } from "../../lab/commands.js";
import { mark } from "../controls/marks.js";
import { isFlagged } from "../diagnosis.js";
import type { Screen } from "../screen.js";
import type { Cell } from "./columns.js";
import type { Line } from "./gaps.js";
import type { Point } from "./geometry.js";
import { cell, label, numberText } from "./labels.js";
import { type Layout, layOut, type Node } from "./layout.js";
import { litBy, thickness } from "./paths.js";

/** Takes a weight, or a target for an output's line to the error. */
type IsLit = (line: Term["quantity"]) => boolean;

/** What stands out in the diagram. */
export interface Emphasis {
  chosen: Parameter | null;
  isLit: IsLit;
  /** Whose weights are labelled where not all can be, if not the chosen parameter's unit. */
  unit?: Parameter;
  /** The number that is being worked out. */
  current?: Term["quantity"];
}

interface Limits {
  smallestScale?: number;
  mostLabels?: number;
}

/** A screen asks for the same layout more than once, and is drawn again whenever something is pointed at. */
const layouts = new WeakMap<NetworkTerms, Map<string, Layout>>();

export function layoutOf(screen: Screen, network: NetworkTerms, room: number, limits: Limits = {}): Layout {
  const error = screen.facts.report.error.left;
  const subject = { network, error, sharedNote: screen.words.diagram.shared, mostLabels: limits.mostLabels };
  const key = JSON.stringify([room, limits, subject.sharedNote]);
  const known = layouts.get(network) ?? new Map<string, Layout>();
  const layout = known.get(key) ?? layOut(subject, room, limits.smallestScale);
  layouts.set(network, known.set(key, layout));
  return layout;
}

function emphasisOf({ focus, phase, facts, settings }: Screen): Emphasis {
  const showsChain = focus.topic ? focus.topic === "chain" : phase > HUBS;
  const chosen = showsChain ? facts.report.chosen.parameter : null;
  return { chosen, isLit: litBy(settings.layers, chosen) };
}

/** Labels come and go as units are chosen, and the one with the focus must stay the same element. */
function keyOf({ term }: { term: Term }): string {
  return term.quantity ? spell(term.quantity) : "";
}

function isOfUnit(term: Term, { layer, sum }: Pick<Parameter, "layer" | "sum">): boolean {
  const parameter = parameterOf(term);
  return parameter?.layer === layer && parameter.sum === sum;
}

/** Where only the chosen unit's weights have labels, a click on another unit chooses it. */
function chooser(screen: Screen, { labels }: Layout, { column, unit }: Node): (event: Event) => void {
  return (event) => {
    const place = { layer: column - 1, sum: unit };
    const isPress = !(event instanceof KeyboardEvent) || ["Enter", " "].includes(event.key);
    const first = labels.find(({ term, isOptional }) => isOptional && isOfUnit(term, place))?.term;
    if (!isPress || !first?.quantity || isOfUnit(first, screen.facts.report.chosen.parameter)) return;
    screen.dispatch(show({ chosen: spell(first.quantity) }));
  };
}

function node(screen: Screen, layout: Layout, placed: Node, kindOf: (box: Cell) => string): TemplateResult {
  const { x, y, width, height, cells, column, unit, isRepeat } = placed;
  const isError = cells[0]?.term.quantity?.kind === "error";
  const kind = isRepeat ? "repeat" : `${isError ? "error" : ""} ${isFlagged(screen, column, unit) ? "flagged" : ""}`;
  const dividers = cells.map((box) => {
    const left = box.x - box.width / 2;
    const top = box.y - box.height / 2;
    const upright = left > x - width / 2 + 1 ? `M${left} ${top + 1}v${box.height - 2}` : "";
    return upright + (top > y - height / 2 + 1 ? `M${left + 1} ${top}h${box.width - 2}` : "");
  });
  const choose = chooser(screen, layout, placed);
  return svg`<g class="unit" @click=${choose} @keydown=${choose}>
    <rect class="node ${kind}" x=${x - width / 2} y=${y - height / 2} width=${width} height=${height} rx=${isError ? 8 : 22}/>
    <path class="axis" d=${dividers.join("")}/>${cells.map((box) => cell(screen, box, isRepeat, kindOf(box)))}</g>`;
}

export function pathOf({ points, isCurved }: Line, isDown: boolean): string {
  const steps = points.map(([x, y], place) => {
    const [lastX, lastY] = points[place - 1] ?? [x, y];
    if (!place || !isCurved) return `${place ? "L" : "M"}${x} ${y}`;
    const midX = (lastX + x) / 2;
    const midY = (lastY + y) / 2;
    return isDown ? `C${lastX} ${midY} ${x} ${midY} ${x} ${y}` : `C${midX} ${lastY} ${midX} ${y} ${x} ${y}`;
  });
  return steps.join("");
}

function edge(line: Line, isDown: boolean, kind: string): TemplateResult {
  const { term } = line;
  const isWeight = term.quantity?.kind === "parameter";
  const d = pathOf(line, isDown);
  const width = (isWeight ? thickness(term.value, 4) : 2) + Number(kind === "lit");
  return svg`<g class="edge ${kind} ${isWeight && term.value < 0 ? "negative" : ""}"
    ${mark(isWeight ? term.quantity : { kind: "error" })}><path class="hit" d=${d}/><path d=${d} stroke-width=${width}/></g>`;
}

/** What moves along a line in this phase, and in which of how many turns. */
function cargoOf(phase: number, { layers, inputs }: NetworkTerms, { quantity }: Term): [Term?, number?, number?] {
  if (quantity?.kind === "target") return phase === ERROR ? [layers.at(-1)?.a[quantity.output], 0, 1] : [];
  if (quantity?.kind !== "parameter" || quantity.input === null) return [];
  const { layer, sum, input } = quantity;
  if (phase === FORWARD) return [(layers[layer - 1]?.a ?? inputs)[input], layer, layers.length];
  return phase === HUBS && layer > 0 ? [layers[layer]?.hubs[sum], layers.length - 1 - layer, layers.length - 1] : [];
}

/** The values that travel along the lines in this phase, one layer after another. */
function travellers(screen: Screen, network: NetworkTerms, lines: Line[]): unknown[] {
  const isBackward = screen.phase === HUBS;
  return lines.map(({ term, points }) => {
    const [cargo, turn, turns] = cargoOf(screen.phase, network, term);
    if (!cargo) return nothing;
    const middle = points.length / 2;
    const stops = [0, middle - 1, middle, -1].map((place) => points.at(place) as Point);
    const places = (isBackward ? stops.reverse() : stops).map(([x, y], place) => `--stop-${place}: ${x}px ${y}px`);
    const style = `${places.join(";")}; --turn: ${turn}; --turns: ${turns}`;
    return svg`<g class="traveller ${isBackward ? "backward" : "forward"} ${middle > 1 ? "bent" : ""}" .style=${style} aria-hidden="true">
      <rect x="-25" y="-9" width="50" height="18" rx="9"/><text y="4">${numberText(screen, cargo)}</text></g>`;
  });
}

function bandBreak(screen: Screen, { view }: Layout, y: number): TemplateResult {
  const left = view.x - view.width / 2;
  return svg`<path class="axis" d="M${left} ${y}h${view.width}"/>
    <text class="note continued" x=${left + 2} y=${y + 16}>${screen.words.diagram.continued}</text>`;
}

/** All that is inside the `svg` element. */
export function drawing(screen: Screen, layout: Layout, emphasis: Emphasis): TemplateResult {
  const { nodes, lines, labels, breaks, isDown, isNarrow } = layout;
  const { chosen, isLit, current, unit = screen.facts.report.chosen.parameter } = emphasis;
  const isCurrent = (box: { term: Term }): boolean => !!current && keyOf(box) === spell(current);
  const kindOf = (box: { term: Term }): string =>
    `${isCurrent(box) ? "current" : ""} ${isSameParameter(parameterOf(box.term), chosen) ? "chosen" : ""}`;
  const shown = labels.filter(({ term, isOptional }) => !isOptional || isOfUnit(term, unit));
  const drawLine = (line: Line): TemplateResult => {
    const { term, labelledPoints } = line;
    const points = labelledPoints && isOfUnit(term, unit) ? labelledPoints : line.points;
    const plain = labelledPoints ? (points === labelledPoints ? "labelled" : "unlabelled") : "";
    return edge({ ...line, points }, isDown, isLit(term.quantity) ? "lit" : plain);
  };
  return svg`${breaks.map((y) => bandBreak(screen, layout, y))}
    ${lines.map(drawLine)}
    ${nodes.map((placed) => node(screen, layout, placed, kindOf))}
    ${repeat(shown, keyOf, (box) => label(screen, box, isNarrow, kindOf(box)))}`;
}

export function detailed(screen: Screen, network: NetworkTerms, layout: Layout, width: number): TemplateResult {
  const { phase, facts } = screen;
  const { view } = layout;
  const moving = phase >= FORWARD && phase <= HUBS ? svg`${travellers(screen, network, layout.lines)}` : nothing;
  return html`<svg class="network" role="group" aria-label=${screen.words.diagram.title} width=${width}
    height=${Math.round((view.height * width) / view.width)}
    viewBox="${view.x - view.width / 2} ${view.y - view.height / 2} ${view.width} ${view.height}">
    ${drawing(screen, layout, emphasisOf(screen))}
    ${keyed(`${facts.report.update} ${phase}`, moving)}
  </svg>`;
}
