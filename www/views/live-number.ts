// One number of a screen, for the text around a lab. It is the number that the lab shows, and is hidden while that is.
import { LabError } from "../api/errors.js";
import { spell } from "../api/quantity.js";
import { UPDATE } from "../api/state.js";
import type { Role, Score, Term, UpdateReport } from "../generated/core.js";
import type { GraphFacts } from "../lab/graph-facts.js";
import type { Screen } from "./screen.js";

export interface Wanted {
  /** A quantity as an attribute spells it, or a number of the whole run. */
  of: string;
  aspect: string | null;
  digits: string | null;
}

export interface LiveNumber {
  text: string;
  role: Role | null;
  /** How the lab marks it, where that is not how it was asked for. */
  spelling?: string;
}

const ASPECTS = ["value", "derivative", "after"];
const QUANTITY = /^(error|(input|target) \d+|(z|a|hub|bias) \d+ \d+|weight \d+ \d+ \d+|node \S+)$/;
const QUANTITY_FORMS = [
  "input I",
  "target O",
  "z L U",
  "a L U",
  "error",
  "hub L U",
  "weight L U I",
  "bias L U",
  "node NAME",
];
const MOST_DIGITS = 12;
/** For a number that this network does not have, perhaps because the student has changed it. */
const ABSENT = "—";

function costOf(screen: Screen, part: "train" | "test", digits: number): string {
  if (screen.facts.has("practice")) return "?";
  const score = scoreOf(screen, part);
  return score ? screen.format.fixed(score.cost, digits) : ABSENT;
}

function correctOf(screen: Screen, part: "train" | "test"): string {
  const correct = scoreOf(screen, part)?.correct;
  return typeof correct === "number" ? screen.format.whole(correct) : ABSENT;
}

/** Once an update is revealed it is the score after it, as on the chart, so that it goes with the count of steps. */
function scoreOf({ isHurried, facts, overview, phase }: Screen, part: "train" | "test"): Score | null {
  if (isHurried) return null;
  const isAfter = overview.subject === "last-update" && phase === UPDATE;
  return (isAfter ? facts.evaluation : facts.results)[part];
}

const OF_RUN = new Map<string, (screen: Screen, digits: number) => string>([
  ["step", ({ overview, format }) => format.whole(overview.step)],
  ["rate", ({ settings, format }) => format.short(settings.rate)],
  ["cost", (screen, digits) => costOf(screen, "train", digits)],
  ["test-cost", (screen, digits) => costOf(screen, "test", digits)],
  ["correct", (screen) => correctOf(screen, "train")],
  ["test-correct", (screen) => correctOf(screen, "test")],
]);

function termsOf({ network, forward, error, hubs, parameters }: UpdateReport, aspect: string): (Term | null)[] {
  if (aspect === "derivative") return parameters.map((line) => line.derivative.left);
  if (aspect === "after") return parameters.map((line) => line.after);
  const worked = [...forward, error, ...hubs].map((equation) => equation.left);
  return [...(network?.inputs ?? []), ...(network?.targets ?? []), ...worked, ...parameters.map((line) => line.before)];
}

function check({ of, aspect, digits }: Wanted): void {
  const refusal = (key: string, got: string, names: string[]): LabError =>
    new LabError({ code: "bad-value", key, got: JSON.stringify(got), takes: { kind: "one-of", names } });
  if (!OF_RUN.has(of) && !QUANTITY.test(of)) throw refusal("of", of, [...QUANTITY_FORMS, ...OF_RUN.keys()]);
  const aspects = /^(weight|bias|node)/.test(of) ? ASPECTS : ["value"];
  if (aspect !== null && !aspects.includes(aspect)) throw refusal("aspect", aspect, aspects);
  if (digits === null || (/^\d+$/.test(digits) && Number(digits) >= 2 && Number(digits) <= MOST_DIGITS)) return;
  const takes = { kind: "whole", least: 2, most: MOST_DIGITS } as const;
  throw new LabError({ code: "bad-value", key: "digits", got: JSON.stringify(digits), takes });
}

/** The network behind a graph is not on screen, so only nodes have numbers. */
function ofGraph({ format }: Screen, graph: GraphFacts, { of, aspect }: Wanted, digits: number): LiveNumber {
  const { report } = graph;
  const found = report.nodes.find(({ input, value }) => of === `node ${input ?? value.symbol}`);
  if (!found) return { text: ABSENT, role: null };
  const after = report.steps.find(({ left }) => left.node === found.node)?.left;
  const term = aspect === "after" ? after : aspect === "derivative" ? found.derivative : found.value;
  const spelling = spell({ kind: "node", node: found.node });
  if (!term) return { text: ABSENT, role: null, spelling };
  return {
    text: graph.isRevealed(term) ? format.inRole(term.role, term.value, digits) : "?",
    role: term.role,
    spelling,
  };
}

/** Throws if what is wanted is misspelt. */
export function liveNumber(screen: Screen, wanted: Wanted): LiveNumber {
  check(wanted);
  const digits = Number(wanted.digits ?? screen.display.digits);
  if (screen.facts.graph) return ofGraph(screen, screen.facts.graph, wanted, digits);
  const ofRun = OF_RUN.get(wanted.of);
  if (ofRun) return { text: ofRun(screen, digits), role: null };
  const terms = screen.isHurried ? [] : termsOf(screen.facts.report, wanted.aspect ?? "value");
  const term = terms.find((term) => term?.quantity && spell(term.quantity) === wanted.of);
  return term ? { text: screen.text(term, digits), role: term.role } : { text: ABSENT, role: null };
}
