// The arithmetic behind the number in question: the forward formulas, the hubs, or one parameter's whole chain.
import { html, nothing, type TemplateResult } from "lit";
import { DERIVATIVES, HUBS, UPDATE } from "../../api/state.js";
import type { Chain, Equation, Topic } from "../../generated/core.js";
import { show } from "../../lab/commands.js";
import { linkButton, toggle } from "../controls/fields.js";
import { mark } from "../controls/marks.js";
import type { Screen } from "../screen.js";
import { average } from "./average.js";
import { type Drawn, heading, scroller } from "./parts.js";
import { paths } from "./paths.js";
import { picker } from "./picker.js";
import { FEW_ROWS } from "./rows.js";

const TOPICS: Record<Topic, (screen: Screen, width: number) => TemplateResult> = {
  forward,
  hubs: backward,
  chain: ofParameter,
};

export function chain(screen: Screen, width: number): Drawn {
  const { facts, display, phase, words, focus } = screen;
  if (!facts.has("phases") && !display.chosen && display.row === undefined) {
    const open = (): void =>
      screen.dispatch({ type: "ask", quantity: { kind: "parameter", layer: 0, sum: 0, input: 0 } });
    return html`<p class="quiet">${words.chain.hint(screen.noun.any)} ${linkButton(words.chain.open, open)}</p>`;
  }
  if (screen.isPrinting) return html`${Object.values(TOPICS).map((topic) => topic(screen, width))}`;
  if (focus.topic) return TOPICS[focus.topic](screen, width);
  if (phase < HUBS) return forward(screen);
  const { matrices } = facts.report;
  if (!matrices) return phase === HUBS ? backward(screen) : ofParameter(screen, width);
  const hasUpdate = phase === UPDATE && matrices.update.length > 0;
  // With no phases to walk through, there is no other way to the backward formulas.
  const before = hasUpdate && facts.has("phases") ? nothing : backward(screen);
  return html`${before}${hasUpdate ? equations(screen, words.chain.update, words.chain.updateNote, matrices.update) : nothing}`;
}

export function digitsToggle({ words, display, dispatch }: Screen): TemplateResult {
  const hasMore = display.digits > 4;
  return toggle(words.moreDigits, hasMore, () => dispatch(show({ digits: hasMore ? 4 : 9 })));
}

function equationLine(screen: Screen, equation: Equation): TemplateResult {
  const { left, right } = equation;
  const written = screen.maths.equation(equation, screen.isRevealed(left));
  if (!left.grid || left.role === "new") return html`<li>${written}</li>`;
  const shapes = screen.maths.both((printer) =>
    printer.pen.row([
      printer.formula({ op: "term", term: left }, "shapes"),
      printer.pen.operator("="),
      printer.formula(right, "shapes"),
    ]),
  );
  return html`<li>${written} <span class="quiet shapes">${shapes}</span></li>`;
}

function equations(screen: Screen, title: string, note: string, list: Equation[]): TemplateResult {
  const lines = list.map((equation) => equationLine(screen, equation));
  return html`${heading(title, note, digitsToggle(screen))}${scroller(title, html`<ul class="equations">${lines}</ul>`)}`;
}

function forward(screen: Screen): TemplateResult {
  const { matrices, forward, error } = screen.facts.report;
  const say = screen.words.chain;
  return equations(screen, say.forward, matrices ? say.matrixNote : say.forwardNote, [
    ...(matrices?.forward ?? forward),
    error,
  ]);
}

function backward(screen: Screen): TemplateResult {
  const { matrices, hubs } = screen.facts.report;
  const say = screen.words.chain;
  return equations(screen, say.backward, matrices ? say.matrixBackNote : say.backwardNote, matrices?.backward ?? hubs);
}

/** Whether every parameter and every row can be chosen by clicking it. */
function needsNoPicker({ overview, facts, display }: Screen): boolean {
  const hasEveryRow = overview.rows === 1 || (facts.has("rows") && overview.rows <= FEW_ROWS);
  const hasEveryParameter = facts.has("derivatives") || (display.layout === "figure" && facts.has("diagram"));
  return overview.parameterCount <= 2 || (overview.isSmall && hasEveryParameter && hasEveryRow);
}

function hubNote(screen: Screen, { hub, hubUses }: Chain): unknown {
  const say = screen.words.chain;
  if (!hub) return say.sharedBias;
  const value = html`<span ${mark(hub.quantity)}>${screen.maths.name(hub)} = ${screen.number(hub)}</span>`;
  return html`${say.hub(value, hubUses)}${screen.overview.isDownhill ? say.downhill : nothing}`;
}

function ofParameter(screen: Screen, width: number): TemplateResult {
  const { maths, words, phase, settings, format } = screen;
  const { parameter, before, chain, rule, average: mean } = screen.facts.report.chosen;
  const say = words.chain;
  const name = maths.name(before);
  const pathCount = chain.paths.length + (chain.rest?.count ?? 0);
  const rules = rule.map((equation) => html`<p class="rule">${maths.equation(equation, phase >= UPDATE)}</p>`);
  const gradient = mean?.equation.left ?? chain.derivative;
  const isFrozen = !settings.trainBiases && parameter.input === null;
  const meaning = isFrozen ? say.frozen : say.meaning(name, Math.sign(gradient.value));
  return html`
    ${heading(say.title(name), pathCount > 1 ? say.sumNote(format.whole(pathCount)) : say.note, digitsToggle(screen))}
    ${needsNoPicker(screen) ? nothing : picker(screen)}
    ${paths(screen, chain, width)}
    <p class="hub-note">${hubNote(screen, chain)}</p>
    ${average(screen, width)}
    ${rules.length ? scroller(words.phases[4], rules) : nothing}
    ${phase >= DERIVATIVES ? html`<p class="quiet">${meaning}</p>` : nothing}`;
}
