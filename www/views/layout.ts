// Lays a lab out: the toolbar, what it has to say, and the panels in their columns.
import { html, noChange, nothing, type TemplateResult } from "lit-html";
import { messageOf } from "../api/errors.js";
import type { Panel } from "../generated/core.js";
import type { Words } from "../wording/index.js";
import { fixed, whole } from "../wording/numbers.js";
import { editor } from "./controls/editor.js";
import { drawer, toolbar } from "./controls/toolbar.js";
import { diagnosisLine } from "./diagnosis.js";
import { PANELS } from "./panels/index.js";
import type { Scene } from "./screen.js";

/** Below this width, in pixels, the columns are stacked. */
const TWO_COLUMNS = 940;
const LEFT_SHARE = 0.576;

export type Transport = "step" | "back" | "play" | "pause" | "reset";

export interface Surroundings {
  words: Words;
  width: number;
  /** Why the lab cannot run as it was asked to. */
  failure: unknown;
  press(command: Transport): void;
}

/** With no scene the lab has not yet been seen, and shows only its buttons. */
export function frame(scene: Scene | null, around: Surroundings): TemplateResult {
  const error = scene?.lab.error ?? around.failure;
  return html`
    ${scene?.look.title ? html`<p class="title">${scene.look.title}</p>` : nothing}
    ${scene || !error ? toolbar(scene, around) : nothing}
    ${scene ? drawer(scene) : nothing}
    <div role="alert">${error ? html`<p class="notice error">${messageOf(error, around.words)}</p>` : nothing}</div>
    <div role="status">${scene ? news(scene) : nothing}</div>
    ${scene ? [columns(scene, around.width), editor(scene)] : error ? nothing : html`<div class="unseen"></div>`}`;
}

function news(scene: Scene): TemplateResult {
  const { words, overview, lab } = scene;
  const spoken =
    lab.player.isPlaying || !overview.step
      ? ""
      : words.announce(whole(overview.step), fixed(scene.survey.train.cost, scene.digits));
  return html`
    <span class="spoken">${spoken}</span>
    ${overview.diverged ? html`<p class="notice error">${words.diverged(overview.diverged)}</p>` : nothing}
    ${diagnosisLine(scene)}
    ${
      overview.editedAt && !overview.diverged
        ? html`<p class="notice">${words.editedAt(whole(overview.editedAt + 1))}</p>`
        : nothing
    }`;
}

function columns(scene: Scene, width: number): TemplateResult {
  const [left = [], right = [], below = []] = scene.panels.map((panels) =>
    panels.filter((panel) => scene.shows(panel)),
  );
  const isSplit = width >= TWO_COLUMNS && left.length > 0 && right.length > 0;
  const padding = width < 500 ? 24 : 38;
  const isStale = (panel: Panel): boolean => scene.isHurried && panel !== "cost";
  const column = (panels: Panel[], share: number, name: string): TemplateResult | typeof nothing => {
    const room = Math.floor((isSplit ? share : 1) * width - padding);
    const drawn = panels.map((panel) => [panel, isStale(panel) ? noChange : PANELS[panel](scene, room)] as const);
    const sections = drawn.map(
      ([panel, content]) =>
        html`<div class="panel ${panel} ${isStale(panel) ? "stale" : ""}" data-panel=${panel}>${content}</div>`,
    );
    return drawn.some(([, content]) => content !== nothing)
      ? html`<div class="column ${name}">${sections}</div>`
      : nothing;
  };
  return html`<div class="columns ${isSplit ? "split" : ""}" .style=${`--padding: ${padding / 2}px; --left: ${100 * LEFT_SHARE}%`}>
    ${column(left, LEFT_SHARE, "left")}${column(right, 1 - LEFT_SHARE, "right")}${column(below, 1, "below")}
  </div>`;
}
