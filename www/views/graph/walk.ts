// How far the walk through a graph has come, and one sentence for the node that it is at.
import { html, nothing, type TemplateResult } from "lit";
import { messageOf } from "../../api/errors.js";
import type { Formula, NodeReport, Term } from "../../generated/core.js";
import { show } from "../../lab/commands.js";
import { onGraph } from "../../lab/graph-commands.js";
import type { GraphFacts } from "../../lab/graph-facts.js";
import { linkButton } from "../controls/fields.js";
import type { Screen } from "../screen.js";

/** A pass of more nodes than this is counted in figures. */
const MOST_DOTS = 12;

export const leaf = (term: Term): Formula => ({ op: "term", term });

/** The relation and the number that end a node's chain, such as "≈ 0.3367". */
export function outcomeOf({ maths }: Screen, graph: GraphFacts, node: NodeReport): TemplateResult {
  const factors = graph.returning(node).flatMap(({ user, local }) => [graph.node(user).derivative, local.left]);
  const relation = maths.seen.relation([node.derivative, ...factors].map(({ value }) => value));
  return maths.both((printer) => printer.pen.row([printer.pen.operator(relation), printer.value(node.derivative)]));
}

function backwardSentence(screen: Screen, graph: GraphFacts, node: NodeReport): unknown {
  const { maths } = screen;
  const say = screen.words.graph.sentences;
  const name = maths.name(node.value);
  const uses = graph.returning(node);
  const [use] = uses;
  const number = (term: Term): TemplateResult => maths.formula(leaf(term), "numbers");
  const outcome = outcomeOf(screen, graph, node);
  const result = html`${maths.name(node.derivative)}${outcome}`;
  if (!use) return say.seed(name, result);
  if (uses.length > 1) {
    const sum = html`${maths.formula(node.chain, "numbers")}${outcome}`;
    const count = uses.length + uses.filter(({ isBothArguments }) => isBothArguments).length;
    return say.fork(name, count, uses.length > 4 ? result : sum);
  }
  const user = graph.node(use.user);
  const local = use.isBothArguments ? maths.formula(use.local.right, "numbers") : number(use.local.left);
  const back = say.back(number(user.derivative), maths.name(user.value), local, result);
  return use.isBothArguments ? [say.both(name, maths.name(user.value)), back] : back;
}

function openingSentence(screen: Screen, graph: GraphFacts): unknown {
  const say = screen.words.graph.sentences;
  const { resultBefore, updates } = graph.notes;
  if (graph.isPractice) return say.practice;
  return resultBefore === null ? say.start : say.descended(screen.format.whole(updates));
}

export function sentenceOf(screen: Screen, graph: GraphFacts): unknown {
  const { maths, words } = screen;
  const say = words.graph.sentences;
  const node = graph.current;
  if (!node) return openingSentence(screen, graph);
  if (graph.isRevealed(node.derivative)) return backwardSentence(screen, graph, node);
  if (!node.leadsToResult) return say.unused(maths.name(node.value));
  if (!node.formula || !graph.isRevealed(node.value)) return say.unreached(maths.name(node.value));
  return say.forward(maths.equation({ left: node.value, right: node.formula }));
}

/** Why the text cannot be read, with a way back to the graph that is still on screen. */
function refusalOf({ words, dispatch }: Screen, { notes, report }: GraphFacts): TemplateResult {
  const giveUp = (): void => dispatch(onGraph({ kind: "type", text: notes.formula }));
  return html`<span class="wrong">${messageOf(report.refusal, words)}</span> ${linkButton(words.graph.giveUp, giveUp)}`;
}

function faultOf({ words }: Screen, { report, notes }: GraphFacts): unknown {
  if (!report.fault) return nothing;
  return html`<p class="wrong" role="alert">${messageOf(report.fault.error, words)}
    ${report.network ? words.graph.saturated : nothing}${notes.updates > 0 ? words.graph.afterSteps : nothing}</p>`;
}

function pass(screen: Screen, graph: GraphFacts, kind: "forward" | "backward"): TemplateResult {
  const { forward } = graph.report;
  const first = kind === "forward" ? 0 : forward.length;
  const count = graph.report[kind].length;
  const done = Math.max(0, Math.min(graph.position - first, count));
  const say = screen.words.graph;
  const dots =
    count > MOST_DOTS
      ? `${screen.format.whole(done)} / ${screen.format.whole(count)}`
      : "●".repeat(done) + "○".repeat(count - done);
  const finish = (): void => screen.dispatch({ type: "seek", step: first + count });
  return html`<button class="tab" title=${say.finish} @click=${finish}>${say[kind]}
    <span class="dots ${kind}" role="img" aria-label=${say.done(done, count)}>${dots}</span></button>`;
}

export function walk(screen: Screen, graph: GraphFacts): TemplateResult {
  const { words, dispatch } = screen;
  const { notes, report, isPractice } = graph;
  const back = linkButton(words.graph.toNetwork, () => dispatch({ type: "close-graph" }));
  const practise = html`<button class="tab hint" @click=${() => dispatch(show({ practice: true }))}>${words.practice.start}</button>`;
  const { network, example } = report;
  const note = network
    ? words.graph.network[network.isWholeUpdate ? "update" : "row"]
    : words.graph.examples[example ?? ""]?.note;
  return html`${note ? html`<p class="quiet">${note}</p>` : nothing}
    <div class="passes">
      ${isPractice ? nothing : [pass(screen, graph, "forward"), pass(screen, graph, "backward")]}
      <span class="asides">${notes.isOfNetwork ? back : nothing}${screen.shows("practice") && !isPractice ? practise : nothing}</span>
    </div>
    <p class="sentence" id="graph-sentence" aria-live="polite">${report.refusal ? refusalOf(screen, graph) : sentenceOf(screen, graph)}</p>
    ${faultOf(screen, graph)}`;
}
