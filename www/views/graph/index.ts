// Lays out a lab that shows a graph: the walk and the drawing, and beside or below them the arithmetic.
import { html, nothing, type TemplateResult } from "lit";
import { ref } from "lit/directives/ref.js";
import type { Part } from "../../generated/core.js";
import { adjust } from "../../lab/commands.js";
import type { GraphFacts } from "../../lab/graph-facts.js";
import { linkButton } from "../controls/fields.js";
import { showWhenDrawn } from "../controls/sight.js";
import { scriptBox } from "../drawers/copy.js";
import { comparisonList } from "../panels/figures.js";
import { type Drawn, heading } from "../panels/parts.js";
import type { Screen } from "../screen.js";
import { chain, nudge } from "./chain.js";
import { drawing } from "./drawing.js";
import { drawnNodes, type Picture, pictureOf } from "./picture.js";
import { practice } from "./practice.js";
import { values } from "./values.js";
import { walk } from "./walk.js";

/** From this width, in pixels, the arithmetic may stand beside the drawing. */
const TWO_COLUMNS = 880;
const LEFT_SHARE = 0.64;
/** Below this width, a graph that does not fit across runs down the page. */
const NARROW = 620;
/** A drawing is made no smaller than this. If it is still too wide, it scrolls. */
const LEAST_SCALE = 0.76;
const GREATEST_SCALE = 1.15;
/** On a phone, the sentence and the node that it is about must fit the screen together. */
const windowHeight = (room: number): number => (room < NARROW ? 420 : 600);

const fits = (picture: Picture, room: number): boolean => picture.places.width * LEAST_SCALE <= room;

function pictureFor(screen: Screen, graph: GraphFacts, room: number): Picture {
  const nodes = drawnNodes(graph);
  const across = room >= NARROW || nodes.length <= 4 ? pictureOf(screen, graph, nodes, false) : undefined;
  return across && (room >= NARROW || fits(across, room)) ? across : pictureOf(screen, graph, nodes, true);
}

/** The node that each window last followed. The student may scroll away from it. */
const followed = new WeakMap<Element, string>();

function follow(window: Element, graph: GraphFacts): void {
  const at = `${graph.current?.node} ${graph.report.fault?.node} ${graph.position}`;
  if (followed.get(window) === at) return;
  followed.set(window, at);
  const first = graph.report.forward[0];
  const selectors = [".current", ".failed", `.graph-node > [data-quantity="node ${first}"]`];
  const node = selectors.map((selector) => window.querySelector(selector)).find(Boolean);
  if (!node) return;
  const outer = window.getBoundingClientRect();
  const inner = node.getBoundingClientRect();
  // A node that was clicked is under the pointer, so it stays there.
  const margin = graph.notes.chosen === null ? inner.height / 2 : -inner.height / 2;
  const isAcross = inner.left - margin >= outer.left && inner.right + margin <= outer.right;
  const isDown = inner.top - margin >= outer.top && inner.bottom + margin <= outer.bottom;
  window.scrollBy({
    left: isAcross ? 0 : (inner.left + inner.right - outer.left - outer.right) / 2,
    top: isDown ? 0 : (inner.top + inner.bottom - outer.top - outer.bottom) / 2,
  });
}

function figure(screen: Screen, graph: GraphFacts, picture: Picture, room: number): TemplateResult {
  const say = screen.words.graph;
  const { width, height } = picture.places;
  const { isGraphShrunk } = screen.ui;
  const readable = Math.max(LEAST_SCALE, Math.min(room / width, windowHeight(room) / height, GREATEST_SCALE));
  const shrunk = Math.min(room / width, windowHeight(room) / height, readable);
  const scale = isGraphShrunk || screen.isPrinting ? shrunk : readable;
  const flip = (): void => screen.dispatch(adjust({ isGraphShrunk: !isGraphShrunk }));
  const zoom = html`<p class="quiet small">${isGraphShrunk ? nothing : say.scrolls} ${linkButton(isGraphShrunk ? say.enlarge : say.shrink, flip)}</p>`;
  const partNote = say.partOnly(
    screen.format.whole(picture.nodes.length),
    screen.format.whole(graph.report.nodes.length),
  );
  return html`<div class="panel diagram graph-window" data-panel="diagram" .style=${`max-height: ${windowHeight(room)}px`}
      ${ref((window) => window && queueMicrotask(() => follow(window, graph)))}>${drawing(screen, graph, picture, scale)}</div>
    ${shrunk < readable ? zoom : nothing}
    ${picture.isWhole ? nothing : html`<p class="quiet small">${partNote}</p>`}
    <p class="legend"><span class="forward">● ${say.legend.value}</span><span class="backward">● ${say.legend.derivative}</span>
      <span class="quiet">× ${say.legend.local}</span></p>`;
}

function source(screen: Screen, graph: GraphFacts): Drawn {
  const { network, comparisons } = graph.report;
  if (comparisons.length === 0) return nothing;
  const say = screen.words.graph[network ? "network" : "published"];
  return html`${heading(say.title, say.note)}${comparisonList(screen, comparisons, ({ ours }) => graph.isRevealed(ours))}`;
}

function pytorch(screen: Screen, graph: GraphFacts): Drawn {
  if (graph.report.fault) return nothing;
  const say = screen.words.graph;
  return html`<details><summary>${say.pytorch}</summary>${scriptBox(screen, say.pytorch, "graph_torch.py", graph.torch())}</details>`;
}

function panel(screen: Screen, name: Part, draw: () => Drawn): Drawn {
  const content = screen.shows(name) ? draw() : nothing;
  return content === nothing ? nothing : html`<div class="panel ${name}" data-panel=${name}>${content}</div>`;
}

/** In groups, which stand side by side under a wide drawing. */
function arithmetic(screen: Screen, graph: GraphFacts, width: number): Drawn[][] {
  const given = panel(screen, "values", () => values(screen, graph));
  if (graph.isPractice) return [[html`<div class="panel practice">${practice(screen, graph, width)}</div>`], [given]];
  return [
    [panel(screen, "chain", () => chain(screen, graph)), panel(screen, "nudge", () => nudge(screen, graph))],
    [given],
    [panel(screen, "figures", () => source(screen, graph)), panel(screen, "pytorch", () => pytorch(screen, graph))],
  ];
}

export function graphColumns(screen: Screen, graph: GraphFacts, width: number): TemplateResult {
  const padding = width < 500 ? 24 : 38;
  const beside = Math.floor(LEFT_SHARE * width - padding);
  const picture = pictureFor(screen, graph, width - padding);
  const isSplit = width >= TWO_COLUMNS && fits(picture, beside);
  const room = isSplit ? beside : width - padding;
  const groups = arithmetic(screen, graph, isSplit ? width - beside - 2 * padding : room)
    .filter((panels) => panels.some((drawn) => drawn !== nothing))
    .map((panels) => html`<div class="stack">${panels}</div>`);
  return html`<div class="columns of-graph ${isSplit ? "split" : ""}" .style=${`--padding: ${padding / 2}px; --left: ${100 * LEFT_SHARE}%`}>
    <div class="column left">
      ${panel(screen, "phases", () => walk(screen, graph))}
      ${screen.shows("diagram") ? figure(screen, graph, picture, room) : nothing}
    </div>
    ${groups.length ? html`<div class="column right">${groups}</div>` : nothing}
  </div>`;
}

/** In a small network's lab, the way to the same update as a graph. */
export function graphOffer(screen: Screen): Drawn {
  const { overview, display, facts, words, dispatch } = screen;
  // A figure shows only what its idea needs, so there it must be asked for.
  const isWanted = display.layout === "figure" ? display.show.includes("graph") : screen.shows("graph");
  if (!overview.isSmall || !isWanted || facts.has("practice")) return nothing;
  const show = (): void => {
    dispatch({ type: "show-graph" });
    showWhenDrawn(screen, ".toolbar");
  };
  return html`<p class="graph-offer">${linkButton(words.graph.show, show)}</p>`;
}
