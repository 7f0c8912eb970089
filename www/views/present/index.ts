// Present: a lab about one update is walked through, and any other shows its main picture as it trains.
import { html, nothing, type TemplateResult } from "lit";
import type { Panel } from "../../generated/core.js";
import { adjust, show } from "../../lab/commands.js";
import { PANELS } from "../panels/index.js";
import type { Screen } from "../screen.js";
import { graphSlide } from "./graph.js";
import { type Room, type Slide, stage } from "./stage.js";
import { walk } from "./walk.js";

/** The panels that can be a main picture, best first, each with the width that it is drawn at before it is enlarged. */
const PICTURES: [Panel, number][] = [
  ["tangent", 480],
  ["landscape", 400],
  ["hidden-space", 350],
  ["curve", 520],
  ["plane", 350],
  ["surface", 380],
  ["pad", 680],
  ["weights", 560],
  ["outputs", 540],
  ["activations", 560],
  ["gradients", 480],
  ["cost", 600],
  ["scatter", 480],
  ["diagram", 640],
];
/** The size of a panel's smallest text. */
const SMALLEST_TEXT = 10.5;

function picture(screen: Screen, room: Room): unknown {
  const offered = screen.isHurried ? [] : PICTURES.filter(([panel]) => screen.facts.has(panel));
  for (const [panel, wanted] of [...offered, ["cost", 600] as const]) {
    const width = Math.floor(Math.min(wanted, (room.width * SMALLEST_TEXT) / room.smallestText));
    const content = PANELS[panel](screen, width);
    if (content === nothing) continue;
    return html`<div class="panel ${panel} enlarged" data-panel=${panel} .style=${`width: ${width}px`}>${content}</div>`;
  }
  return nothing;
}

function progress(screen: Screen): string {
  const { words, facts, overview, isHurried, noun, format } = screen;
  if (overview.diverged) return words.diverged(overview.diverged);
  if (isHurried || facts.has("practice")) return "";
  const { train, test } = facts.results;
  const { correct, rows } = test ?? train;
  const cost = words.present.cost(screen.fixed(train.cost));
  return correct === null
    ? cost
    : cost + words.present.right(format.whole(correct), format.whole(rows), noun.plural, !!test);
}

function training(screen: Screen): Omit<Slide, "leave"> {
  const { words, dispatch, isPlaying, format } = screen;
  const { step, goal } = screen.overview;
  const toggle = (): void => dispatch({ type: isPlaying ? "pause" : "play" });
  return {
    sentence: progress(screen),
    figure: (room) => picture(screen, room),
    sections: [{ name: isPlaying ? words.present.pause : words.present.play, isCurrent: false, go: toggle }],
    status: `${words.toolbar.update} ${format.whole(step)}${goal ? ` / ${format.whole(goal)}` : ""}`,
    next: () => dispatch({ type: "step" }),
    previous: () => dispatch({ type: "back" }),
    toggle,
    isMoving: isPlaying,
  };
}

function runSlide(screen: Screen): Omit<Slide, "leave"> {
  const { facts, overview } = screen;
  const isAboutResults = overview.subject === "trained-network" && screen.display.layout !== "figure";
  const isAboutUpdate = !isAboutResults && !facts.has("practice");
  const network = isAboutUpdate && overview.isSmall && facts.has("diagram") ? facts.report.network : null;
  return network ? walk(screen, network) : training(screen);
}

export function presentation(screen: Screen): TemplateResult {
  const { graph, dispatch } = screen;
  const leave = (): void => {
    dispatch(adjust({ editor: null }));
    dispatch(show({ present: false }));
  };
  return stage({ ...(graph ? graphSlide(screen, graph) : runSlide(screen)), leave }, screen.words);
}
