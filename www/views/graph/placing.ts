// Where a graph's nodes, edges and labels go. Dagre places them, and `wires.ts` then joins them up.
import { Graph, layout } from "@dagrejs/dagre";
import { curve, type Station, straighten, type Waypoint } from "./wires.js";

export interface Size {
  width: number;
  height: number;
}

export interface Point {
  x: number;
  y: number;
}

export interface Plan {
  isDownward: boolean;
  /** How far above the middle of each node its edges meet it. */
  lift: number;
  /** `inset` is how far inside a node's sides its edges meet it. */
  nodes: (Size & { id: number; inset: number })[];
  /** Each with the size of its label. */
  edges: (Size & { from: number; to: number })[];
}

export interface Placed extends Size {
  /** In the order of the plan's, by their centres. */
  nodes: Point[];
  edges: { path: string; label: Point }[];
}

/** Most keystrokes and every Step leave the plan as it was, so the last few are remembered. */
const known = new Map<string, Placed>();
const MOST_KNOWN = 16;

export function placed(plan: Plan): Placed {
  const key = JSON.stringify(plan);
  const found = known.get(key) ?? new Placing(plan).result();
  known.delete(key);
  known.set(key, found);
  for (const oldest of [...known.keys()].slice(0, -MOST_KNOWN)) known.delete(oldest);
  return found;
}

class Placing {
  readonly #graph = new Graph();
  /** Half the depth of each rank of nodes, by how far along it is. */
  readonly #reaches = new Map<number, number>();
  /** Dagre is as likely to put the first input last. Then the whole picture is turned over. */
  readonly #isMirrored: boolean;

  constructor(readonly plan: Plan) {
    const { isDownward, nodes, edges } = plan;
    const graph = this.#graph;
    const spacing = isDownward ? { ranksep: 30, nodesep: 8, edgesep: 6 } : { ranksep: 30, nodesep: 14, edgesep: 10 };
    graph.setGraph({ rankdir: isDownward ? "TB" : "LR", marginx: 3, marginy: 3, ...spacing });
    for (const { id, width, height } of nodes) graph.setNode(`n${id}`, { width, height });
    for (const { from, to, width, height } of edges)
      graph.setEdge(`n${from}`, `n${to}`, { width, height, labelpos: "c" });
    layout(graph);

    const [first = 0, second = 0] = nodes.slice(0, 2).map(({ id }) => graph.node(`n${id}`)[isDownward ? "x" : "y"]);
    this.#isMirrored = first > second;
    for (const { id, width, height } of nodes) {
      const { along } = this.#centre(id);
      this.#reaches.set(along, Math.max(this.#reaches.get(along) ?? 0, (isDownward ? height : width) / 2));
    }
  }

  #station({ x, y }: Point): Station {
    const { width, height } = this.#graph.graph();
    const [along, across, breadth] = this.plan.isDownward ? [y, x, width] : [x, y, height];
    return { along: Math.round(along), across: this.#isMirrored ? breadth - across : across };
  }

  #point = ({ along, across }: Station): Point =>
    this.plan.isDownward ? { x: across, y: along } : { x: along, y: across };

  #centre(id: number): Station {
    return this.#station(this.#graph.node(`n${id}`));
  }

  /** From a node's side to the edge of its rank. `side` is 1 for the way out, and −1 for the way in. */
  #stub(id: number, side: number): Waypoint[] {
    const { nodes, isDownward, lift } = this.plan;
    const { width, height, inset } = nodes.find((node) => node.id === id) as Plan["nodes"][number];
    const { along, across } = this.#centre(id);
    const own = isDownward ? height / 2 : width / 2 - inset;
    return [own, this.#reaches.get(along) ?? own].map((reach) => ({
      along: along + side * reach,
      across: across - lift,
    }));
  }

  /** A line crosses a rank of nodes straight, so that it cuts none of them. */
  #route({ from, to, width, height }: Plan["edges"][number]): Waypoint[] {
    const edge = this.#graph.edge(`n${from}`, `n${to}`);
    const labelAt = this.#station(edge).along;
    const between = (edge.points as Point[]).slice(1, -1).flatMap((point): Waypoint[] => {
      const { along, across } = this.#station(point);
      const reach = this.#reaches.get(along);
      const isLabel = along === labelAt;
      const room = isLabel ? (this.plan.isDownward ? width : height) : 0;
      const middle = { along, across, room: reach ? undefined : room, isLabel };
      return reach ? [{ along: along - reach, across }, middle, { along: along + reach, across }] : [middle];
    });
    return [...this.#stub(from, 1), ...between, ...this.#stub(to, -1).reverse()];
  }

  result(): Placed {
    const { width, height } = this.#graph.graph();
    const routes = this.plan.edges.map((edge) => this.#route(edge));
    straighten(routes);
    const edges = routes.map((route) => ({
      path: curve(route, this.#point),
      label: this.#point(route.find(({ isLabel }) => isLabel) as Waypoint),
    }));
    return { width, height, nodes: this.plan.nodes.map(({ id }) => this.#point(this.#centre(id))), edges };
  }
}
