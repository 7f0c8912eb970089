// The quiet bar under a figure: Step and Reset, and only the settings that its idea needs.
import { html, nothing, type TemplateResult } from "lit";
import type { Setting } from "../../generated/core.js";
import { adjust, type Command, type Edit, rerun } from "../../lab/commands.js";
import type { Drawn } from "../panels/parts.js";
import type { Screen } from "../screen.js";
import { setting } from "./settings.js";
import { showWhenDrawn } from "./sight.js";
import { slider } from "./slider.js";
import { historyButtons, presentButton, transport } from "./toolbar.js";

/** Below this width, in pixels, the settings have rows of their own. The editor of the layers always needs them. */
const NARROW = 640;

/** A run with an end is one experiment, so a setting holds from its start, and the figure stays at its update. */
function edited({ overview }: Screen, edit: Edit): Edit {
  const isSetting = edit.type === "configure" && edit.at === "shown-update";
  return isSetting && overview.goal !== null ? rerun(edit.changes, overview.step) : edit;
}

/** The same screen, for fields that know nothing of figures. */
function forFields(screen: Screen): Screen {
  const inFigure = (command: Command): Command => (command.type === "configure" ? edited(screen, command) : command);
  return Object.assign(Object.create(screen), {
    dispatch: (command: Command) => screen.dispatch(inFigure(command)),
    execute: (command: Command) => screen.execute(inFigure(command)),
  });
}

function control(screen: Screen, name: Setting): Drawn {
  if ((name !== "rate" && name !== "l2") || !screen.shows(name)) return setting(forFields(screen), name);
  return slider(screen, name, (value) =>
    edited(screen, { type: "configure", changes: { [name]: value }, at: "shown-update" }),
  );
}

function settingsButton(screen: Screen): TemplateResult {
  const { ui, words, dispatch } = screen;
  const isOpen = ui.drawer === "settings";
  const name = words.toolbar.settings;
  const toggle = (): void => {
    dispatch(adjust({ drawer: isOpen ? null : "settings" }));
    showWhenDrawn(screen, ".drawer");
  };
  return html`<button class="plain icon more" aria-label=${name} title=${name} aria-expanded=${isOpen}
    @click=${toggle}>
    <svg width="18" height="18" aria-hidden="true"><path d="M3.5 9h.1M9 9h.1M14.5 9h.1"/></svg></button>`;
}

export function figureBar(screen: Screen, width: number): TemplateResult {
  const { words, overview, display, format } = screen;
  const room = `min-width: ${format.whole(Math.max(overview.goal ?? 0, 10)).length}ch`;
  const count = html`<span class="count quiet">${words.pictures.update} <span .style=${room}>${format.whole(overview.step)}</span></span>`;
  const isNarrow = width < NARROW || display.controls.includes("layers");
  return html`<div class="toolbar figure-bar ${isNarrow ? "narrow" : ""}">
    <div class="group">${transport(screen, ["step", "play", "reset"])}${screen.shows("scrubber") ? count : nothing}</div>
    <div class="group tools">
      ${display.controls.map((name) => control(screen, name))}
      <span class="history">
        ${screen.shows("undo") ? historyButtons(screen) : nothing}
        ${presentButton(screen, true)}
        ${screen.shows("settings") ? settingsButton(screen) : nothing}
      </span>
    </div>
  </div>`;
}
