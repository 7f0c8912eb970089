// Where everything goes in the detailed diagram. It runs left to right, or downward on a phone.
import { spell } from "../../api/quantity.js";
import { splitSymbol } from "../../formula/printer.js";
import type { NetworkTerms, Term } from "../../generated/core.js";
import { type Box, beside, gap, overlap, type Point, type Segment } from "./geometry.js";

export const CELL = 66;
const NODE_HEIGHT = 52;
export const LABEL_HEIGHT = 17;
/** A parameter's label has a second line for its new value, wherever there is room. */
const TALL_LABEL_HEIGHT = 30;
/** The diagram may be drawn this much smaller than its natural size before it is too small to read. */
const SMALLEST_SCALE = 0.76;
/** The diagram is made taller by each of these in turn, until every label has a place. */
const STRETCHES = [1, 1.2, 1.4, 1.7];

/** Room in a shared bias's label for the word that says so. */
const SHARED_NOTE = 44;

export interface Layout {
  view: Box;
  /** A column of boxes for the inputs, for each layer, and for the error. */
  nodes: Box[][];
  /** By the key of a weight. An output's line to the error is under the key of its target. */
  edges: Map<string, Segment>;
  /** By key. A weight whose label has no free place has none. */
  labels: Map<string, Box>;
}

/** What the layout knows a term's line and label by. */
export function keyOf({ quantity }: Term): string {
  return quantity ? spell(quantity) : "";
}

/** The numbers in each node of a layer: its sums, then its output. */
export function cellsOf({ z, a }: NetworkTerms["layers"][number]): Term[][] {
  const pieces = z.length / a.length;
  return a.map((output, unit) => [...z.slice(unit * pieces, (unit + 1) * pieces), output]);
}

/** The one bias of a layer whose several sums share it. */
export function sharedBiasOf({ biases, hubs }: NetworkTerms["layers"][number]): Term | undefined {
  return biases.length < hubs.length ? biases[0] : undefined;
}

function labelWidth({ symbol, by }: Term): number {
  const widthOf = (text: string): number => {
    const [base, sub, sup] = splitSymbol(text);
    return 2 + 7.5 * base.length + 5.8 * Math.max(sub.length, sup.length);
  };
  return 55 + widthOf(symbol) + (by ? 32 + widthOf(by) : 0);
}

const layouts = new Map<string, Layout | null>();

/** Null if the numbers cannot be made to fit. The search for label places is only made once for each shape and width. */
export function layOut(network: NetworkTerms, error: Term, width: number): Layout | null {
  const key = JSON.stringify([width, network], (name, value) => (name === "value" ? 0 : value));
  if (layouts.size > 50) layouts.clear();
  if (!layouts.has(key)) layouts.set(key, search(network, width, error));
  return layouts.get(key) ?? null;
}

function search(network: NetworkTerms, width: number, error: Term): Layout | null {
  const weights = network.layers.flatMap((layer) => layer.weights.flat());
  let best: Layout | null = null;
  for (const stretch of STRETCHES) {
    const layout = arrange(network, width, error, stretch);
    if (!layout) return null;
    if (!best || layout.labels.size > best.labels.size) best = layout;
    if (weights.every((weight) => layout.labels.has(keyOf(weight)))) break;
  }
  return best;
}

function arrange(network: NetworkTerms, width: number, error: Term, stretch: number): Layout | null {
  const columns = [network.inputs.map((input) => [input]), ...network.layers.map(cellsOf), [[error]]];
  const widths = columns.map((column) => (column[0]?.length ?? 1) * CELL);
  const counts = columns.map((column) => column.length);
  if (Math.max(...counts) > 4) return null;
  const nodes = across(widths, counts, width, stretch) ?? downward(widths, counts, width, stretch);
  if (!nodes) return null;
  const layout: Layout = { ...nodes, edges: edgesOf(network, nodes.nodes), labels: new Map() };
  placeLabels(network, layout, [TALL_LABEL_HEIGHT, LABEL_HEIGHT]);
  // A label for every weight matters more than a second line for some.
  const terse: Layout = { ...layout, labels: new Map() };
  placeLabels(network, terse, [LABEL_HEIGHT]);
  if (terse.labels.size > layout.labels.size) layout.labels = terse.labels;
  const boxes = [...layout.nodes.flat(), ...layout.labels.values()];
  const top = Math.min(...boxes.map((box) => box.y - box.height / 2));
  const bottom = Math.max(...boxes.map((box) => box.y + box.height / 2));
  return { ...layout, view: { ...layout.view, y: (top + bottom) / 2, height: bottom - top + 8 } };
}

type Placed = Pick<Layout, "view" | "nodes">;

function across(widths: number[], counts: number[], room: number, stretch: number): Placed | null {
  const gaps = widths.length - 2;
  const toError = 34;
  const solid = widths.reduce((sum, width) => sum + width, toError + 4);
  const space = Math.min(240, Math.max(132, (room - solid) / gaps));
  const width = solid + gaps * space;
  if (width * SMALLEST_SCALE > room) return null;
  const pitch = stretch * (Math.max(...counts) <= 2 ? 190 : 136);
  let left = 2;
  const nodes = widths.map((nodeWidth, column) => {
    const x = left + nodeWidth / 2;
    const count = counts[column] ?? 1;
    left += nodeWidth + (column < gaps ? space : toError);
    return Array.from({ length: count }, (_, i) => ({
      x,
      y: (i - (count - 1) / 2) * pitch,
      width: nodeWidth,
      height: NODE_HEIGHT,
    }));
  });
  return { nodes, view: { x: width / 2, y: 0, width: Math.max(width, room), height: Infinity } };
}

function downward(widths: number[], counts: number[], room: number, stretch: number): Placed | null {
  const width = Math.max(room, 410, ...widths.map((nodeWidth, column) => (counts[column] ?? 1) * (nodeWidth + 12)));
  if (width * SMALLEST_SCALE > room) return null;
  const nodes = widths.map((nodeWidth, column) => {
    const y = Math.min(column, widths.length - 2) * 210 * stretch + (column === widths.length - 1 ? 120 : 0);
    const count = counts[column] ?? 1;
    const pitch = Math.min(width / count, 200);
    return Array.from({ length: count }, (_, i) => ({
      x: width / 2 + (i - (count - 1) / 2) * pitch,
      y,
      width: nodeWidth,
      height: NODE_HEIGHT,
    }));
  });
  return { nodes, view: { x: width / 2, y: 0, width, height: Infinity } };
}

function edgesOf(network: NetworkTerms, nodes: Box[][]): Map<string, Segment> {
  const isAcross = nodes.at(-1)?.[0]?.y === 0;
  const port = (column: number, unit: number, side: number, shift = 0): Point => {
    const { x, y, width, height } = (nodes[column] as Box[])[unit] as Box;
    return isAcross ? [x + (side * width) / 2, y + shift] : [x + 3 * shift, y + (side * height) / 2];
  };
  const edges = new Map<string, Segment>();
  network.layers.forEach(({ weights, a }, l) => {
    const isMaxout = weights.length > a.length;
    weights.forEach((row, sum) => {
      const end = isMaxout ? port(l + 1, sum >> 1, -1, sum % 2 ? 9 : -9) : port(l + 1, sum, -1);
      for (const [input, weight] of row.entries()) edges.set(keyOf(weight), [port(l, input, 1), end]);
    });
  });
  for (const [k, target] of network.targets.entries())
    edges.set(keyOf(target), [port(nodes.length - 2, k, 1), port(nodes.length - 1, 0, -1)]);
  return edges;
}

/** A box in its best place, then in rings around it that are twice as wide as they are high. */
function* around(box: Box): Generator<Box> {
  for (let ring = 0; ring <= 24; ring++) {
    for (let turn = 0; turn <= 4 * ring; turn++) {
      const angle = (2 * Math.PI * turn) / (4 * ring + 1);
      yield { ...box, x: box.x + 6 * ring * Math.cos(angle), y: box.y + 3 * ring * Math.sin(angle) };
    }
  }
}

/** `heights` are those to try for a parameter's label, in order. */
function placeLabels(network: NetworkTerms, { view, nodes, edges, labels }: Layout, heights: number[]): void {
  const taken = nodes.flat();
  const lines = [...edges.values()];
  const place = (term: Term, boxes: Iterable<Box>, own?: Segment): void => {
    if (labels.has(keyOf(term))) return;
    const isFree = (box: Box): boolean =>
      Math.abs(box.x - view.x) + box.width / 2 <= view.width / 2 &&
      !taken.some((other) => overlap(box, other)) &&
      // A weight's label must be clearly nearer to its own line than to any other.
      lines.every((line) => line === own || gap(box, line) > (own ? 8 : 3));
    for (const box of boxes) {
      if (!isFree(box)) continue;
      taken.push(box);
      labels.set(keyOf(term), box);
      return;
    }
  };
  const byNode = (term: Term, node: Box, side: number, extra = 0): void => {
    const width = labelWidth(term) + extra;
    for (const height of term.quantity?.kind === "parameter" ? heights : [LABEL_HEIGHT]) {
      const y = node.y + side * (NODE_HEIGHT / 2 + height / 2 + 3);
      place(term, around({ x: node.x, y, width, height }));
    }
  };
  network.layers.forEach((layer, l) => {
    const { biases, hubs, a } = layer;
    const nodeOf = (sum: number): Box => nodes[l + 1]?.[Math.floor((sum * a.length) / hubs.length)] as Box;
    for (const [sum, bias] of sharedBiasOf(layer) ? [] : biases.entries()) byNode(bias, nodeOf(sum), -1);
    for (const [sum, hub] of hubs.entries()) byNode(hub, nodeOf(sum), 1, 10);
  });
  // A shared bias belongs to no one unit, so it goes between the first two.
  network.layers.forEach((layer, l) => {
    const shared = sharedBiasOf(layer);
    const [first, second = first] = nodes[l + 1] ?? [];
    if (!shared || !first || !second) return;
    const middle = { x: (first.x + second.x) / 2, y: (first.y + second.y) / 2 };
    for (const height of heights) place(shared, around({ ...middle, width: labelWidth(shared) + SHARED_NOTE, height }));
  });
  for (const [k, target] of network.targets.entries()) byNode(target, nodes.at(-1)?.[0] as Box, k % 2 ? 1 : -1);
  for (const weight of network.layers.flatMap((layer) => layer.weights.flat())) {
    const line = edges.get(keyOf(weight)) as Segment;
    // The side that faces away from the middle of the diagram is tried first.
    const outer = line[0][1] + line[1][1] > 0 ? -1 : 1;
    const places = (height: number): Box[] =>
      [0.5, 0.42, 0.58, 0.34, 0.66, 0.26, 0.74, 0.18, 0.82, 0.1, 0.9].flatMap((along) =>
        [outer, -outer].map((side) => beside(line, along, side, labelWidth(weight), height, 3)),
      );
    // The further from other lines the better, up to a distance at which none can be mistaken for its own.
    const room = (box: Box): number =>
      Math.min(30, ...lines.filter((other) => other !== line).map((other) => gap(box, other)));
    for (const height of heights) {
      const ranked = places(height)
        .map((box) => ({ box, room: room(box) }))
        .sort((a, b) => b.room - a.room);
      place(
        weight,
        ranked.map(({ box }) => box),
        line,
      );
    }
  }
}
