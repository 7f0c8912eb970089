// Step and its neighbours, the scrubber, and the drawers that rare things fold into.
import { html, nothing, type TemplateResult } from "lit-html";
import { live } from "lit-html/directives/live.js";
import type { Control, Panel } from "../../generated/core.js";
import { whole } from "../../wording/numbers.js";
import { shareDrawer } from "../drawers/share.js";
import { tableDrawer } from "../drawers/table.js";
import { worksheetsDrawer } from "../drawers/worksheets.js";
import type { Surroundings, Transport } from "../layout.js";
import type { Scene } from "../screen.js";
import { select, textOf } from "./fields.js";
import { setting, settingsDrawer } from "./settings.js";

const DRAWERS = { table: tableDrawer, worksheets: worksheetsDrawer, settings: settingsDrawer, share: shareDrawer };
type Drawer = keyof typeof DRAWERS;

const SPEEDS = [0.25, 1, 4, 16, Infinity];

export function toolbar(scene: Scene | null, { words, press }: Surroundings): TemplateResult {
  const { step = 0, goal = null, diverged = null, span = [0, 0] } = scene?.overview ?? {};
  const isPlaying = scene?.lab.player.isPlaying ?? false;
  const button = (part: Control, command: Transport, isOff = false): TemplateResult | typeof nothing =>
    scene?.shows(part) === false
      ? nothing
      : html`<button class=${part} aria-disabled=${isOff} @click=${() => press(command)}>${words.toolbar[command]}</button>`;
  return html`<div class="toolbar">
    <div class="group">
      ${button("step", "step", step >= (goal ?? Infinity) || !!diverged)}
      ${button("back", "back", !!scene && step <= span[0])}
      ${button("play", isPlaying ? "pause" : "play", !!diverged)}
      ${button("reset", "reset")}
    </div>
    ${scene ? [timeline(scene), tools(scene)] : nothing}
  </div>`;
}

function timeline(scene: Scene): TemplateResult {
  const { lab, words, overview } = scene;
  const { step, span, goal } = overview;
  const last = Math.max(span[1], goal ?? 10);
  const speeds = SPEEDS.map((speed): [number, string] => [
    speed,
    speed === Infinity ? words.toolbar.fastest : `${speed === 0.25 ? "¼" : speed}×`,
  ]);
  return html`<div class="group timeline">
    ${
      scene.shows("scrubber")
        ? html`<span class="count">${words.toolbar.update} <b .style=${`min-width: ${whole(last).length}ch`}>${whole(step)}</b>
            ${goal ? html`<span class="quiet">/ ${whole(goal)}</span>` : nothing}</span>
          <input type="range" aria-label=${words.toolbar.update} min=${span[0]} max=${last} .value=${live(String(step))}
            @input=${(event: Event) => lab.seek(Number(textOf(event)))}>`
        : nothing
    }
    ${lab.player.progress === null ? nothing : html`<progress aria-label=${words.toolbar.progress} value=${lab.player.progress}></progress>`}
    ${scene.shows("speed") ? html`<span class="bare">${select(words.toolbar.speed, speeds, lab.speed, (speed) => lab.set(lab, { speed }))}</span>` : nothing}
    ${
      goal && scene.shows("end")
        ? html`<button class="link" aria-disabled=${step >= goal || !!overview.diverged} @click=${() => lab.seek(goal)}>${words.toolbar.end}</button>`
        : nothing
    }
  </div>`;
}

function tools(scene: Scene): TemplateResult {
  const { lab, words } = scene;
  const toggle = (name: Drawer): TemplateResult => {
    const flip = (): void => lab.set(lab, { drawer: lab.drawer === name ? null : name });
    return html`<button aria-expanded=${lab.drawer === name} @click=${flip}>${words.toolbar[name]}</button>`;
  };
  return html`<div class="group tools">
    ${(scene.look.controls ?? ["rate"]).map((name) => setting(scene, name))}
    ${(Object.keys(DRAWERS) as Drawer[]).filter((name) => offers(scene, name)).map(toggle)}
  </div>`;
}

function offers(scene: Scene, name: Drawer): boolean {
  const needs: Partial<Record<Drawer, Panel>> = { table: "data", worksheets: "practice" };
  const panel = needs[name];
  return scene.shows(name) && (!panel || scene.panels.flat().includes(panel));
}

export function drawer(scene: Scene): TemplateResult | typeof nothing {
  const name = scene.lab.drawer as Drawer | null;
  return name && offers(scene, name) ? html`<div class="drawer">${DRAWERS[name](scene)}</div>` : nothing;
}
