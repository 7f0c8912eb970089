// Where everything goes in the detailed diagram. It runs left to right, or downward on a phone.
import { splitSymbol } from "../../formula/printer.js";
import type { NetworkSheet, Sheet, Term } from "../../generated/core.js";
import { type Box, beside, gap, overlap, type Point, type Segment } from "./geometry.js";

export const CELL = 66;
const NODE_HEIGHT = 52;
const LABEL_HEIGHT = 17;
/** The diagram may be drawn this much smaller than its natural size before it is too small to read. */
const SMALLEST_SCALE = 0.76;

export interface Layout {
  view: Box;
  /** A column of boxes for the inputs, for each layer, and for the error. */
  nodes: Box[][];
  /** By the spot of a weight; an output's line to the error is under the spot of its target. */
  edges: Map<string, Segment>;
  /** By spot. A weight whose label has no free place has none. */
  labels: Map<string, Box>;
}

/** The numbers in each node of a layer: its sums, then its output. */
export function cellsOf({ z, a }: NetworkSheet["layers"][number]): Term[][] {
  const pieces = z.length / a.length;
  return a.map((output, unit) => [...z.slice(unit * pieces, (unit + 1) * pieces), output]);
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
export function layOut(sheet: Sheet, network: NetworkSheet, width: number): Layout | null {
  const key = JSON.stringify([width, network], (name, value) => (name === "value" ? 0 : value));
  if (layouts.size > 50) layouts.clear();
  if (!layouts.has(key)) layouts.set(key, search(network, width, sheet.error.left));
  return layouts.get(key) ?? null;
}

function search(network: NetworkSheet, width: number, error: Term): Layout | null {
  const columns = [network.inputs.map((input) => [input]), ...network.layers.map(cellsOf), [[error]]];
  const widths = columns.map((column) => (column[0]?.length ?? 1) * CELL);
  const counts = columns.map((column) => column.length);
  if (Math.max(...counts) > 4) return null;
  const nodes = across(widths, counts, width) ?? downward(widths, counts, width);
  if (!nodes) return null;
  const layout: Layout = { ...nodes, edges: edgesOf(network, nodes.nodes), labels: new Map() };
  placeLabels(network, layout);
  const boxes = [...layout.nodes.flat(), ...layout.labels.values()];
  const [top, bottom] = [
    Math.min(...boxes.map((box) => box.y - box.height / 2)),
    Math.max(...boxes.map((box) => box.y + box.height / 2)),
  ];
  return { ...layout, view: { ...layout.view, y: (top + bottom) / 2, height: bottom - top + 8 } };
}

type Frame = Pick<Layout, "view" | "nodes">;

function across(widths: number[], counts: number[], room: number): Frame | null {
  const [gaps, toError] = [widths.length - 2, 34];
  const solid = widths.reduce((sum, width) => sum + width, toError + 4);
  const space = Math.min(240, Math.max(132, (room - solid) / gaps));
  const width = solid + gaps * space;
  if (width * SMALLEST_SCALE > room) return null;
  const pitch = Math.max(...counts) <= 2 ? 190 : 136;
  let left = 2;
  const nodes = widths.map((nodeWidth, column) => {
    const [x, count] = [left + nodeWidth / 2, counts[column] ?? 1];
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

function downward(widths: number[], counts: number[], room: number): Frame | null {
  const width = Math.max(room, 410, ...widths.map((nodeWidth, column) => (counts[column] ?? 1) * (nodeWidth + 12)));
  if (width * SMALLEST_SCALE > room) return null;
  const nodes = widths.map((nodeWidth, column) => {
    const [y, count] = [column * 210 - (column === widths.length - 1 ? 90 : 0), counts[column] ?? 1];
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

function edgesOf(network: NetworkSheet, nodes: Box[][]): Map<string, Segment> {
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
      for (const [input, { spot }] of row.entries()) edges.set(spot ?? "", [port(l, input, 1), end]);
    });
  });
  for (const [k, { spot }] of network.targets.entries())
    edges.set(spot ?? "", [port(nodes.length - 2, k, 1), port(nodes.length - 1, 0, -1)]);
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

function placeLabels(network: NetworkSheet, { view, nodes, edges, labels }: Layout): void {
  const [taken, lines] = [nodes.flat(), [...edges.values()]];
  const place = (term: Term, boxes: Iterable<Box>, own?: Segment): void => {
    const isFree = (box: Box): boolean =>
      Math.abs(box.x - view.x) + box.width / 2 <= view.width / 2 &&
      !taken.some((other) => overlap(box, other)) &&
      // A weight's label must be clearly nearer to its own line than to any other.
      lines.every((line) => line === own || gap(box, line) > (own ? 8 : 3));
    for (const box of boxes) {
      if (!isFree(box)) continue;
      taken.push(box);
      labels.set(term.spot ?? "", box);
      return;
    }
  };
  const byNode = (term: Term, node: Box, side: number, extra = 0): void => {
    const [width, y] = [labelWidth(term) + extra, node.y + side * (NODE_HEIGHT / 2 + LABEL_HEIGHT / 2 + 3)];
    place(term, around({ x: node.x, y, width, height: LABEL_HEIGHT }));
  };
  network.layers.forEach(({ biases, hubs, a }, l) => {
    const nodeOf = (sum: number): Box => nodes[l + 1]?.[Math.floor((sum * a.length) / biases.length)] as Box;
    for (const [sum, bias] of biases.entries()) byNode(bias, nodeOf(sum), -1);
    for (const [sum, hub] of hubs.entries()) byNode(hub, nodeOf(sum), 1, 10);
  });
  for (const [k, target] of network.targets.entries()) byNode(target, nodes.at(-1)?.[0] as Box, k % 2 ? 1 : -1);
  for (const weight of network.layers.flatMap((layer) => layer.weights.flat())) {
    const line = edges.get(weight.spot ?? "") as Segment;
    // The side that faces away from the middle of the diagram is tried first.
    const outer = line[0][1] + line[1][1] > 0 ? -1 : 1;
    const places = [0.5, 0.42, 0.58, 0.34, 0.66, 0.26, 0.74, 0.18, 0.82, 0.1, 0.9].flatMap((along) =>
      [outer, -outer].map((side) => beside(line, along, side, labelWidth(weight), LABEL_HEIGHT, 3)),
    );
    // The further from other lines the better, up to a distance at which none can be mistaken for its own.
    const room = (box: Box): number =>
      Math.min(30, ...lines.filter((other) => other !== line).map((other) => gap(box, other)));
    place(
      weight,
      places
        .map((box) => [box, room(box)] as const)
        .sort((a, b) => b[1] - a[1])
        .map(([box]) => box),
      line,
    );
  }
}
