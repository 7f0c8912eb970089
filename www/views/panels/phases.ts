// The five phases of an update, to be walked one by one, and one plain sentence for each.
import { html, nothing, type TemplateResult } from "lit";
import { UPDATE } from "../../api/state.js";
import type { Screen } from "../screen.js";
import type { Drawn } from "./parts.js";
import { startPractice } from "./practice.js";

/** In less room than this, in pixels, the phases go without their numbers, and Practise stands beside the sentence. */
const NUMBERED = 440;

export function costSentence(screen: Screen): string {
  const { cost, costAfter } = screen.facts.report;
  if (costAfter === null) return "";
  const before = screen.fixed(cost);
  const after = screen.fixed(costAfter);
  const sign = before === after ? 0 : Math.sign(costAfter - cost);
  return screen.words.phaseSentences.update(before, after, sign, screen.overview.batchesPerEpoch > 1);
}

function sentence(screen: Screen): string {
  const { phase, overview, facts } = screen;
  const say = screen.words.phaseSentences;
  const sentences = [
    overview.diverged ? "" : say.start,
    say.forward,
    say.error(screen.fixed(facts.report.error.left.value), overview.rows === 1 && !screen.hasPenalty),
    say.hubs(overview.isDownhill),
    say.derivatives(overview.isDownhill),
    costSentence(screen),
  ];
  return sentences[phase] ?? "";
}

export function phases(screen: Screen, width: number): Drawn {
  const { words, phase, dispatch } = screen;
  const walk = (phase: number): void => dispatch({ type: "walk", phase });
  const onKey = (event: KeyboardEvent): void => {
    const move = { ArrowRight: 1, ArrowLeft: -1 }[event.key];
    if (!move) return;
    event.preventDefault();
    walk(phase + move);
  };
  const tab = (name: string, place: number): TemplateResult =>
    html`<button class="tab" aria-pressed=${phase === place + 1} @click=${() => walk(place + 1)}><span class=${isNarrow ? "spoken" : ""}>${place + 1}</span> ${name}</button>`;
  const practise =
    screen.overview.isSmall && screen.shows("practice")
      ? html`<button class="tab hint" @click=${() => startPractice(screen)}>${words.practice.start}</button>`
      : nothing;
  const isNarrow = width < NUMBERED;
  return html`<div class="tabs" role="group" aria-label=${words.phasesLabel} @keydown=${onKey}>
      ${words.phases.map(tab)}
      <button class="tab next" aria-label=${words.nextPhase} title=${words.nextPhase}
        @click=${() => walk((phase || UPDATE) + 1)}>›</button>
      ${isNarrow ? nothing : practise}
    </div>
    ${isNarrow ? practise : nothing}
    <p class="sentence" aria-live=${screen.isPlaying ? "off" : "polite"}>${sentence(screen)}</p>`;
}
