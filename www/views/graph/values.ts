// The values of a graph's inputs, which of them are parameters, and the gradient step that moves those.
import { html, nothing, type TemplateResult } from "lit";
import type { Equation, NodeReport } from "../../generated/core.js";
import { onGraph } from "../../lab/graph-commands.js";
import { type GraphFacts, WHOLE_WALK } from "../../lab/graph-facts.js";
import { checkbox, numberField } from "../controls/fields.js";
import { type Drawn, heading, scroller } from "../panels/parts.js";
import type { Screen } from "../screen.js";
import { leaf } from "./walk.js";

function inputRow(screen: Screen, graph: GraphFacts, { value: term }: NodeReport, name: string): TemplateResult {
  const isParameter = graph.notes.inputs.some((input) => input.name === name && input.isParameter);
  const label = { id: `value ${name}`, name, content: screen.maths.name(term) };
  const field = numberField(screen, label, Number(term.value.toPrecision(7)), (value) =>
    onGraph({ kind: "value", name, value }),
  );
  const step = graph.report.steps.find(({ left }) => left.node === term.node && graph.isRevealed(left));
  const next = step ? html`<span class="new">→ ${screen.maths.formula(leaf(step.left), "numbers")}</span>` : nothing;
  const tick = html`<span class="spoken">${name} </span>${screen.words.graph.values.parameter}`;
  return html`<li>${field}
    ${checkbox(tick, isParameter, (isParameter) => screen.dispatch(onGraph({ kind: "parameter", name, isParameter })))}
    ${next}</li>`;
}

function change(screen: Screen, graph: GraphFacts): Drawn {
  const { maths, words, format } = screen;
  const { resultBefore, updates } = graph.notes;
  const now = graph.node(graph.report.result).value;
  if (resultBefore === null || !graph.isRevealed(now)) return nothing;
  const before = maths.formula(leaf({ ...now, value: resultBefore }), "numbers");
  const after = maths.formula(leaf(now), "numbers");
  return html`<p role="status">${words.graph.values.changed(format.whole(updates), maths.name(now), before, after)}</p>`;
}

function descent(screen: Screen, graph: GraphFacts): Drawn {
  const { maths, words, dispatch } = screen;
  if (!graph.canDescend && graph.notes.updates === 0) return nothing;
  const say = words.graph.values;
  const name = words.settings.rate;
  const content = html`${name} <span aria-hidden="true">${maths.symbol("η")}</span>`;
  const rate = numberField(screen, { id: "graph rate", name, content }, graph.notes.rate, (rate) =>
    onGraph({ kind: "rate", rate }),
  );
  const descend = (): void => dispatch(onGraph({ kind: "descend", position: WHOLE_WALK }));
  if (!graph.canDescend) return html`<div class="group">${rate}</div>`;
  const { steps } = graph.report;
  const { optimizer } = screen.settings;
  const isUnlikeNetwork = graph.notes.isOfNetwork && optimizer !== "sgd";
  const written = steps.find(({ left }) => left.node === graph.current?.node) ?? (steps[0] as Equation);
  return html`${scroller(say.descend, html`<p class="rule">${maths.equation(written, graph.isRevealed(written.left))}</p>`)}
    <div class="group">${rate}<button @click=${descend}>${say.descend}</button></div>
    ${isUnlikeNetwork ? html`<p class="quiet small">${say.plainSteps(words.optimizers[optimizer])}</p>` : nothing}`;
}

export function values(screen: Screen, graph: GraphFacts): Drawn {
  const say = screen.words.graph.values;
  const rows = graph.report.nodes.flatMap((node) => (node.input ? [inputRow(screen, graph, node, node.input)] : []));
  const hasAssigned = graph.report.nodes.some(({ input, formula }) => !input && !formula);
  return html`${heading(say.title, say.note)}<ul class="graph-inputs">${rows}</ul>
    ${hasAssigned ? html`<p class="quiet small">${say.assigned}</p>` : nothing}
    ${descent(screen, graph)}${change(screen, graph)}`;
}
