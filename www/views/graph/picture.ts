// What is written on a graph's nodes and edges, and so how much room each of them needs.
import { Printer } from "../../formula/printer.js";
import { type Run, runsPen, widthOf } from "../../formula/runs.js";
import type { NodeReport, Term, Use } from "../../generated/core.js";
import type { GraphFacts } from "../../lab/graph-facts.js";
import type { Screen } from "../screen.js";
import { type Placed, placed, type Size } from "./placing.js";

/** Sizes of text, and heights, in pixels. */
export const TITLE_SIZE = 17;
export const TEXT_SIZE = 15;
export const BODY_HEIGHT = 52;
const CAPTION_HEIGHT = 21;
const LABEL_HEIGHT = 21;
const DIGITS = 4;

/** A graph with more nodes than this, or with edges that pass more ranks, is slow to place and too tangled to read. */
const MOST_NODES = 160;
const MOST_SPAN = 700;
/** Of such a graph, this many nodes around the present one are drawn. */
const NEARBY = 14;

export interface NodePicture extends Size {
  node: NodeReport;
  title: Run[];
  value: Run[];
  caption: Run[];
  /** Where the graph runs left to right, the caption is under the outline and may be wider. */
  outline: Size;
}

export interface EdgePicture extends Size {
  from: NodeReport;
  use: Use;
  label: Run[];
}

export interface Picture {
  nodes: NodePicture[];
  edges: EdgePicture[];
  places: Placed;
  isDownward: boolean;
  isWhole: boolean;
}

/** Widths go up in steps, so that few changes of a number move anything. */
const roomy = (width: number): number => 8 * Math.ceil(width / 8);

/** How many ranks the edges pass in all, with each node that has no arguments just before its first use. */
function spanOf(nodes: NodeReport[]): number {
  const ranks = new Map<number, number>();
  for (const { node, uses } of [...nodes].reverse()) {
    ranks.set(node, Math.max(0, ...uses.map(({ user }) => (ranks.get(user) ?? 0) + 1)));
  }
  const spans = nodes.flatMap(({ node, uses }) =>
    uses.map(({ user }) => (ranks.get(node) ?? 0) - (ranks.get(user) ?? 0)),
  );
  return spans.reduce((sum, span) => sum + span, 0);
}

/** The present node, and the nodes that are the fewest edges from it. */
export function nearby(graph: GraphFacts, count: number): NodeReport[] {
  const { nodes, fault, forward, result } = graph.report;
  const found = new Set([graph.current?.node ?? fault?.node ?? forward[0] ?? result]);
  for (const place of found) {
    const users = graph.node(place).uses.map(({ user }) => user);
    const used = nodes.filter(({ uses }) => uses.some(({ user }) => user === place)).map(({ node }) => node);
    for (const next of [...users, ...used]) if (found.size < count) found.add(next);
  }
  return nodes.filter(({ node }) => found.has(node));
}

export function drawnNodes(graph: GraphFacts): NodeReport[] {
  const { nodes } = graph.report;
  return nodes.length <= MOST_NODES && spanOf(nodes) <= MOST_SPAN ? nodes : nearby(graph, NEARBY);
}

/** Room is kept for every number, revealed or not, so that Step moves nothing. */
export function pictureOf(screen: Screen, graph: GraphFacts, drawn: NodeReport[], isDownward: boolean): Picture {
  const printer = new Printer(runsPen, screen.words, DIGITS, true);
  const equals = (left: Run[], right: Run[]): Run[] => runsPen.row([left, runsPen.operator("="), right]);
  const numberOf = (term: Term): Run[] => printer.value(term);

  const nodes = drawn.map((node): NodePicture => {
    const name = printer.name(node.value);
    const title = node.formula ? equals(name, printer.formula(node.formula, "symbols")) : name;
    const value = numberOf(node.value);
    const caption = equals(printer.name(node.derivative), numberOf(node.derivative));
    const body = roomy(Math.max(widthOf(title, TITLE_SIZE), widthOf(value, TEXT_SIZE), 36) + 26);
    const width = Math.max(body, roomy(widthOf(caption, TEXT_SIZE) + (isDownward ? 12 : 2)));
    const height = BODY_HEIGHT + CAPTION_HEIGHT;
    const outline = isDownward ? { width, height } : { width: body, height: BODY_HEIGHT };
    return { node, title, value, caption, width, height, outline };
  });

  const ids = new Set(drawn.map(({ node }) => node));
  const edges = drawn.flatMap((from) =>
    from.uses
      .filter(({ user }) => ids.has(user))
      .map((use): EdgePicture => {
        const local = printer.formula({ op: "term", term: use.local.left }, "numbers");
        const label = runsPen.row([runsPen.word("× "), use.local.left.value < 0 ? runsPen.brackets(local) : local]);
        return { from, use, label, width: roomy(widthOf(label, TEXT_SIZE - 1) + 12), height: LABEL_HEIGHT };
      }),
  );

  const places = placed({
    isDownward,
    lift: isDownward ? 0 : CAPTION_HEIGHT / 2,
    nodes: nodes.map(({ node, width, height, outline }) => ({
      id: node.node,
      width,
      height,
      inset: (width - outline.width) / 2,
    })),
    edges: edges.map(({ from, use, width, height }) => ({ from: from.node, to: use.user, width, height })),
  });
  return { nodes, edges, places, isDownward, isWhole: drawn.length === graph.report.nodes.length };
}
