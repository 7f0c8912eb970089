// The arithmetic of one node: its value, the chain of its derivative, and a check of that by nudging.
import { html, mathml, nothing, type TemplateResult } from "lit";
import type { NodeReport, Nudge, Term, Use } from "../../generated/core.js";
import type { GraphFacts } from "../../lab/graph-facts.js";
import { digitsToggle } from "../panels/chain.js";
import { type Drawn, heading, scroller } from "../panels/parts.js";
import type { Screen } from "../screen.js";
import { leaf, outcomeOf } from "./walk.js";

/** The symbols, the numbers and the result are a line each, so that the sum reads truly wherever it wraps. */
function chainSum(screen: Screen, graph: GraphFacts, node: NodeReport): TemplateResult {
  const { maths } = screen;
  const products = graph.returning(node).map(({ user, local }) => [graph.node(user).derivative, local.left]);
  const line = (write: (factors: Term[]) => TemplateResult): Drawn => {
    const terms = products.map((factors, place) => {
      const sign = maths.both((printer) => printer.pen.operator(place ? "+" : "="));
      return html`<span class="chain-term">${sign}<span class="shaded">${write(factors)}</span></span>`;
    });
    return terms.length ? html`<span class="chain-line">${terms}</span>` : nothing;
  };
  const symbols = (factors: Term[]): TemplateResult =>
    maths.both((printer) =>
      printer.pen.row(
        factors.flatMap((factor, place) => [...(place ? [printer.pen.operator("×")] : []), printer.name(factor, true)]),
      ),
    );
  const numbers = (factors: Term[]): TemplateResult =>
    maths.formula({ op: "times", factors: factors.map(leaf) }, "numbers");
  return html`<div class="chain-sum">
    <span class="chain-lead">${maths.name(node.derivative, true)}</span>
    ${line(symbols)}${line(numbers)}<span class="chain-line">${outcomeOf(screen, graph, node)}</span>
  </div>`;
}

function localLine({ maths, words }: Screen, { local, passing, isBothArguments }: Use): TemplateResult {
  const say = words.graph.chain;
  const isPlain = local.right.op === "constant" || local.right.op === "because";
  const note = isBothArguments ? say.bothArguments : say.passings[passing];
  return html`<li>${maths.equation(local, !isPlain)} <span class="quiet small">${note}</span></li>`;
}

function nudgeLine({ maths, words, format }: Screen, node: NodeReport, nudge: Nudge): TemplateResult {
  const say = words.graph.nudge;
  const { size, before, after, slope, decimals, outcome } = nudge;
  const written = (value: number): string => format.short(Number(value.toFixed(decimals)), 15);
  const rise = `${written(after)} − ${before < 0 ? `(${written(before)})` : written(before)}`;
  const measured = Math.abs(slope) >= 1000 ? format.short(slope, 6) : format.short(slope, 4);
  const fraction = mathml`<mfrac displaystyle="true"><mtext>${rise}</mtext><mn>${format.short(size)}</mn></mfrac>
    <mo>≈</mo><mn>${slope === 0 ? format.fixed(0) : measured}</mn>`;
  return html`${heading(say.title)}
    ${scroller(say.title, html`<span class="maths nudged" role="img" aria-label=${`(${rise}) / ${format.short(size)} ≈ ${measured}`}><math aria-hidden="true">${fraction}</math></span>`)}
    <p class="quiet small">${say.raised(maths.name(node.value), format.short(size))} ${say.outcomes[outcome]}</p>`;
}

export function chain(screen: Screen, graph: GraphFacts): Drawn {
  const { maths, words } = screen;
  const say = words.graph.chain;
  const node = graph.current;
  if (!node || !graph.isRevealed(node.value)) return html`<p class="quiet">${say.hint}</p>`;
  const name = maths.name(node.value);
  const value = node.formula && html`<li>${maths.equation({ left: node.value, right: node.formula })}</li>`;
  if (!graph.isRevealed(node.derivative)) {
    return html`${heading(say.value(name), nothing, digitsToggle(screen))}
      ${value ? scroller(words.chain.label, html`<ul class="equations">${value}</ul>`) : nothing}
      <p class="quiet">${say.hint}</p>`;
  }
  const locals = graph.returning(node).map((use) => localLine(screen, use));
  return html`${heading(say.title(name), say.note, digitsToggle(screen))}
    ${scroller(words.chain.label, html`${chainSum(screen, graph, node)}<ul class="equations">${locals}${value}</ul>`)}`;
}

export function nudge(screen: Screen, graph: GraphFacts): Drawn {
  const node = graph.current;
  if (!node || !graph.isRevealed(node.derivative) || node.node === graph.report.result) return nothing;
  const found = graph.nudge(node.node);
  return found ? nudgeLine(screen, node, found) : nothing;
}
