// What a lab's commands mean while it shows a graph. Step visits one node, where it would make one update.
import type { GraphEdit } from "../generated/core.js";
import type { Command, Edit } from "./commands.js";
import { type GraphFacts, WHOLE_WALK } from "./graph-facts.js";

export const onGraph = (edit: GraphEdit): Edit => ({ type: "graph", edit });

const visit = (position: number, chosen: number | null = null): Command => ({ type: "visit", position, chosen });

/** Null if there is nothing to do. */
export function forGraph(graph: GraphFacts, command: Command): Command | null {
  switch (command.type) {
    case "step":
      if (!graph.canStep) return null;
      return graph.isFinished || graph.isPractice
        ? onGraph({ kind: "descend", position: 0 })
        : visit(graph.position + 1);
    case "back":
      return graph.canGoBack ? visit(graph.position - 1) : null;
    case "seek":
      return visit(Math.min(command.step, WHOLE_WALK));
    case "play":
      return visit(WHOLE_WALK);
    case "reset":
      return graph.notes.updates > 0 ? onGraph({ kind: "reset" }) : visit(0);
    case "ask":
      // A chain needs every number of the graph.
      return command.quantity.kind === "node" && !graph.isPractice ? visit(WHOLE_WALK, command.quantity.node) : null;
    case "set-number": {
      const name = command.quantity.kind === "node" && graph.node(command.quantity.node).input;
      return name ? onGraph({ kind: "value", name, value: command.value }) : null;
    }
    case "clear-answers":
      return onGraph({ kind: "clear-answers", lines: graph.exercise.map(({ answer }) => answer.line) });
    default:
      return command;
  }
}
