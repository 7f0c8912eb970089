// Present for a graph: the same walk, one node at a time.
import { html, nothing, type TemplateResult } from "lit";
import { messageOf } from "../../api/errors.js";
import { SCRIPT_SIZE } from "../../formula/runs.js";
import type { GraphFacts } from "../../lab/graph-facts.js";
import { clamp } from "../diagram/geometry.js";
import { drawing } from "../graph/drawing.js";
import { drawnNodes, pictureOf, TEXT_SIZE } from "../graph/picture.js";
import { sentenceOf } from "../graph/walk.js";
import type { Screen } from "../screen.js";
import type { Room, Slide } from "./stage.js";

/** A very small graph is not enlarged more than this beyond the least that can be read. */
const MOST_ENLARGED = 1.4;

/** A graph that does not fit is not shrunk. The part of it around the present node is shown. */
function figure(screen: Screen, graph: GraphFacts, room: Room): TemplateResult {
  const picture = pictureOf(screen, graph, drawnNodes(graph), false);
  const { places } = picture;
  const least = room.smallestText / (TEXT_SIZE * SCRIPT_SIZE);
  const scale = clamp(Math.min(room.width / places.width, room.height / places.height), least, MOST_ENLARGED * least);
  const { fault, forward } = graph.report;
  const followed = graph.current?.node ?? fault?.node ?? forward[0];
  const centre = places.nodes[picture.nodes.findIndex(({ node }) => node.node === followed)] ?? { x: 0, y: 0 };
  const start = (at: number, seen: number, whole: number): number =>
    seen >= whole ? (whole - seen) / 2 : clamp(at - seen / 2, 0, whole - seen);
  const width = room.width / scale;
  const height = room.height / scale;
  const view = { x: start(centre.x, width, places.width), y: start(centre.y, height, places.height), width, height };
  return drawing(screen, graph, picture, scale, view);
}

export function graphSlide(screen: Screen, graph: GraphFacts): Omit<Slide, "leave"> {
  const { words, maths, dispatch, format } = screen;
  const { current, position, report, notes } = graph;
  const isGoingBack = position > report.forward.length;
  const hasChain = current && graph.isRevealed(current.derivative) && current.node !== report.result;
  const section = (name: string, isCurrent: boolean, step: number): Slide["sections"][number] => ({
    name,
    isCurrent,
    go: () => dispatch({ type: "seek", step }),
  });
  const fault = report.refusal ?? (graph.isFinished ? report.fault?.error : null);
  const opening = position === 0 && notes.resultBefore === null ? words.graph.sentences.presenting : null;
  return {
    sentence: fault ? messageOf(fault, words) : (opening ?? sentenceOf(screen, graph)),
    figure: (room) => figure(screen, graph, room),
    formula: hasChain ? html`${maths.equation({ left: current.derivative, right: current.chain })}` : nothing,
    sections: [
      section(words.graph.forward, !isGoingBack, 0),
      section(words.graph.backward, isGoingBack, report.forward.length + 1),
    ],
    status: `${format.whole(position)} / ${format.whole(graph.length)}`,
    next: () => dispatch({ type: "step" }),
    previous: () => dispatch({ type: "back" }),
  };
}
