// What the screen of a graph is drawn from, and how much of it the walk has revealed.
import {
  type GraphLine,
  type GraphNotes,
  type GraphReport,
  graphExercise,
  graphInTorch,
  graphNudge,
  type NodeReport,
  type Nudge,
  type Term,
  type Use,
} from "../generated/core.js";

/** A position past the end of any walk. */
export const WHOLE_WALK = 2 ** 32 - 1;

export class GraphFacts {
  /** How many moves the walk has, and how many of them have been made. */
  readonly length: number;
  readonly position: number;
  readonly #nodes: Map<number, NodeReport>;
  /** The numbers that can be seen, each by its role and node. */
  readonly #revealed: Set<string>;
  /** Empty unless the student is practising. */
  readonly exercise: GraphLine[];

  constructor(
    readonly notes: GraphNotes,
    readonly report: GraphReport,
    readonly isPractice: boolean,
  ) {
    const { forward, backward, nodes } = report;
    this.length = forward.length + backward.length;
    this.position = Math.min(notes.position, this.length);
    this.#nodes = new Map(nodes.map((node) => [node.node, node]));
    this.exercise = isPractice ? graphExercise(notes) : [];
    const moves = [...forward.map((node) => `forward ${node}`), ...backward.map((node) => `backward ${node}`)];
    const solved = this.exercise
      .filter(({ verdict }) => verdict?.mark === "right")
      .map(({ equation }) => equation.left);
    this.#revealed = new Set(
      isPractice
        ? [`backward ${report.result}`, ...solved.map(({ role, node }) => `${role} ${node}`)]
        : moves.slice(0, this.position),
    );
  }

  get isFinished(): boolean {
    return this.position === this.length;
  }

  get canDescend(): boolean {
    return this.report.steps.length > 0;
  }

  /** While the text cannot be read, the graph on screen is not the one in the field, so it is not walked. */
  get canStep(): boolean {
    return this.notes.draft === null && (this.canDescend || (!this.isFinished && !this.isPractice));
  }

  get canGoBack(): boolean {
    return this.notes.draft === null && this.position > 0 && !this.isPractice;
  }

  /** The node that was asked about, or else the last one visited. */
  get current(): NodeReport | undefined {
    const { forward, backward } = this.report;
    const place = this.notes.chosen ?? [...forward, ...backward][this.position - 1];
    return place === undefined || this.isPractice ? undefined : this.#nodes.get(place);
  }

  node(place: number): NodeReport {
    return this.#nodes.get(place) as NodeReport;
  }

  /** The edges along which a derivative comes back to a node. */
  returning({ uses }: NodeReport): Use[] {
    return uses.filter(({ user }) => this.node(user).leadsToResult);
  }

  isRevealed({ role, node }: Term): boolean {
    if (role === "given" || role === "setting") return true;
    return role === "new" && !this.isPractice ? this.isFinished : this.#revealed.has(`${role} ${node}`);
  }

  /** The same graph at the end of its walk. */
  finished(): GraphFacts {
    return new GraphFacts({ ...this.notes, position: WHOLE_WALK }, this.report, this.isPractice);
  }

  nudge(node: number): Nudge | null {
    return graphNudge(this.notes, node);
  }

  torch(): string {
    return graphInTorch(this.notes);
  }
}
