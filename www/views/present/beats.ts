// One update of a small network, as the row of slides that Present walks: one value or one factor to each.
import { html, nothing, type TemplateResult } from "lit";
import { parameterOf, spell } from "../../api/quantity.js";
import { DERIVATIVES, ERROR, FORWARD, HUBS, UPDATE } from "../../api/state.js";
import type { Equation, NetworkTerms, ParameterLine, Term } from "../../generated/core.js";
import { costSentence } from "../panels/phases.js";
import type { Screen } from "../screen.js";
import { type Beat, unitOf } from "./beat.js";
import { chainBeats } from "./factors.js";

export function keyOf({ quantity, role }: Term): string {
  return `${quantity && spell(quantity)} ${role}`;
}

function worked(screen: Screen, phase: number, equation: Equation, sentence: () => unknown, lit: Term[] = []): Beat {
  const { left } = equation;
  const formula = (): TemplateResult => screen.maths.equation(equation);
  return { phase, sentence, formula, reveals: [left], current: left, chosen: parameterOf(left) ?? undefined, lit };
}

function start({ maths, words }: Screen, { inputs, targets }: NetworkTerms): Beat {
  const stated = (term: Term): TemplateResult =>
    html`<span class="stated">${maths.both((print) => print.pen.row([print.name(term), print.pen.operator("="), print.value(term)]))}</span>`;
  const formula = (): unknown => [...inputs, ...targets].map(stated);
  return { phase: 0, sentence: () => words.present.start, formula, reveals: [], lit: [] };
}

function forward(screen: Screen, { layers }: NetworkTerms, equation: Equation): Beat {
  const { maths, words, settings } = screen;
  const { quantity } = equation.left;
  const name = (): TemplateResult => maths.name(equation.left);
  const place = quantity?.kind === "z" || quantity?.kind === "a" ? quantity : { layer: 0, sum: 0 };
  const layer = layers[place.layer];
  const activation = settings.layers[place.layer]?.activation ?? "linear";
  // A linear output has no z of its own: its a is its sum.
  if ("unit" in place && layer?.z.length) {
    return worked(screen, FORWARD, equation, () => words.present.activate(words.activations[activation], name()));
  }
  const sentence = (): unknown => words.present.sum(name(), !!layer?.biases.length);
  return worked(screen, FORWARD, equation, sentence, layer?.weights["unit" in place ? place.unit : place.sum]);
}

function hub(screen: Screen, { layers, targets }: NetworkTerms, equation: Equation): Beat {
  const { quantity } = equation.left;
  const { layer, sum } = quantity?.kind === "hub" ? quantity : { layer: 0, sum: 0 };
  const unit = unitOf(layers[layer], sum);
  const next = layers[layer + 1];
  const onward = next ? next.weights.flatMap((row) => row[unit] ?? []) : targets.slice(unit, unit + 1);
  const say = next ? screen.words.present.hiddenHub : screen.words.present.outputHub;
  return worked(screen, HUBS, equation, () => say(screen.maths.name(equation.left)), onward);
}

function derivative(screen: Screen, { parameter, before, derivative }: ParameterLine, isShared: boolean): Beat {
  const { maths, words, overview } = screen;
  const sentence = (): unknown => {
    if (parameter.input !== null) return words.present.derivative(maths.name(before), overview.isDownhill);
    return isShared ? words.chain.sharedBias : words.present.biasDerivative(maths.name(before));
  };
  return worked(screen, DERIVATIVES, derivative, sentence, [before]);
}

/** An optimizer with a memory has some lines to work out before the new value. */
function update(screen: Screen, { parameter, before, rule }: ParameterLine): Beat[] {
  const { maths, words, settings } = screen;
  return rule.map((equation, place) => {
    const sentence = (): unknown =>
      place < rule.length - 1
        ? words.present.memory(maths.name(equation.left), maths.name(before))
        : words.present.update(maths.name(before), settings.optimizer === "sgd");
    const beat = worked(screen, UPDATE, equation, sentence, [before]);
    return { ...beat, reveals: place < rule.length - 1 ? [] : beat.reveals, current: before, chosen: parameter };
  });
}

export function beatsOf(screen: Screen, network: NetworkTerms): Beat[] {
  const { words, maths, settings, facts } = screen;
  const report = facts.workedReport;
  const { chosen } = report;
  const chain = chainBeats(screen, network, chosen);
  const reached = new Set(chain.flatMap(({ reveals }) => reveals.map(keyOf)));
  const isLeft = ({ left }: Equation): boolean => !reached.has(keyOf(left));
  const isShared = ({ parameter: { layer, input } }: ParameterLine): boolean =>
    input === null && network.layers[layer]?.biases.length !== network.layers[layer]?.hubs.length;
  const trained = report.parameters.filter(({ parameter }) => settings.trainBiases || parameter.input !== null);
  const batch = (): unknown =>
    words.present.gradient(maths.name(chosen.before), report.batchRows > 1, screen.hasPenalty);
  return [
    start(screen, network),
    ...report.forward.map((equation) => forward(screen, network, equation)),
    worked(screen, ERROR, report.error, () => words.present.error(network.targets.length), network.targets),
    ...chain.filter(({ phase }) => phase === HUBS),
    ...report.hubs.filter(isLeft).map((equation) => hub(screen, network, equation)),
    ...chain.filter(({ phase }) => phase === DERIVATIVES),
    ...report.parameters
      .filter((line) => isLeft(line.derivative))
      .map((line) => derivative(screen, line, isShared(line))),
    ...(chosen.average ? [worked(screen, DERIVATIVES, chosen.average.equation, batch, [chosen.before])] : []),
    ...trained.flatMap((line) => update(screen, line)),
    { phase: UPDATE, sentence: () => costSentence(screen), formula: () => nothing, reveals: [], lit: [] },
  ];
}
