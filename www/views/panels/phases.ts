// The five phases of an update, to be walked one by one, and one plain sentence for each.
import { html, nothing } from "lit-html";
import { UPDATE } from "../../lab/phases.js";
import { fixed } from "../../wording/numbers.js";
import type { Scene } from "../screen.js";
import type { Drawn } from "./index.js";

function sentence({ words, phase, sheet, digits, overview }: Scene): string {
  const say = words.phaseSentences;
  const [before, after] = sheet.cost;
  const sentences = [
    say.start,
    say.forward,
    say.error(fixed(sheet.error.left.value, digits)),
    say.hubs,
    say.derivatives,
    after === null
      ? ""
      : say.update(
          fixed(before, digits),
          fixed(after, digits),
          fixed(before, digits) === fixed(after, digits) ? 0 : Math.sign(after - before),
        ),
  ];
  return overview.diverged && phase === 0 ? "" : (sentences[phase] ?? "");
}

export function phases(scene: Scene): Drawn {
  const { lab, words, phase } = scene;
  const onKey = (event: KeyboardEvent): void => {
    const move = { ArrowRight: 1, ArrowLeft: -1 }[event.key];
    if (!move) return;
    event.preventDefault();
    lab.walk(phase + move);
  };
  return html`<div class="tabs" role="group" aria-label=${words.phasesLabel} @keydown=${onKey}>
      ${words.phases.map(
        (name, i) =>
          html`<button class="tab" aria-pressed=${phase === i + 1} @click=${() => lab.walk(i + 1)}>${i + 1} ${name}</button>`,
      )}
      <button class="tab next" aria-label=${words.nextPhase} title=${words.nextPhase} @click=${() => lab.walk((phase || UPDATE) + 1)}>›</button>
      ${scene.overview.whole && scene.shows("practice") ? html`<button class="tab hint" @click=${() => lab.show({ practice: true })}>${words.practice.start}</button>` : nothing}
    </div>
    <p class="sentence" aria-live=${lab.player.isPlaying ? "off" : "polite"}>${sentence(scene)}</p>`;
}
