// Step and its neighbours, the scrubber, and the drawers that rare things fold into.
import { html, nothing, type TemplateResult } from "lit";
import { live } from "lit/directives/live.js";
import type { Control } from "../../generated/core.js";
import { adjust, type Command, show } from "../../lab/commands.js";
import type { Drawer } from "../../lab/ui.js";
import type { Words } from "../../wording/index.js";
import { examplesDrawer } from "../drawers/examples.js";
import { homeworkDrawer } from "../drawers/homework/index.js";
import { shareDrawer } from "../drawers/share.js";
import { tableDrawer } from "../drawers/table/index.js";
import { formulaField } from "../graph/formula-field.js";
import type { Drawn } from "../panels/parts.js";
import type { Screen } from "../screen.js";
import { select, textOf } from "./fields.js";
import { setting, settingsDrawer } from "./settings.js";

const DRAWERS: Record<Drawer, { draw(screen: Screen): TemplateResult; suits(screen: Screen): boolean }> = {
  table: { draw: tableDrawer, suits: ({ graph, facts }) => !graph && facts.has("data") },
  // Outside practice it is opened from Share.
  worksheets: {
    draw: homeworkDrawer,
    suits: ({ graph, facts, ui }) => !graph && (facts.has("practice") || ui.drawer === "worksheets"),
  },
  examples: { draw: examplesDrawer, suits: ({ graph }) => !!graph },
  settings: { draw: settingsDrawer, suits: ({ graph }) => !graph },
  share: { draw: shareDrawer, suits: () => true },
};
const SPEEDS = [0.25, 1, 4, 16, Infinity];

interface Transport {
  part: Control;
  command: Command & { type: keyof Words["toolbar"] };
  isOff?: boolean;
}

const TRANSPORT: Transport[] = [
  { part: "step", command: { type: "step" } },
  { part: "back", command: { type: "back" } },
  { part: "play", command: { type: "play" } },
  { part: "reset", command: { type: "reset", at: "shown-update" } },
];

function transportButton(
  words: Words,
  dispatch: (command: Command) => void,
  { part, command, isOff = false }: Transport,
): TemplateResult {
  return html`<button class=${part} aria-disabled=${isOff} @click=${() => dispatch(command)}>${words.toolbar[command.type]}</button>`;
}

export function waitingToolbar(words: Words, dispatch: (command: Command) => void): TemplateResult {
  const buttons = TRANSPORT.map((transport) => transportButton(words, dispatch, transport));
  return html`<div class="toolbar"><div class="group">${buttons}</div></div>`;
}

function unavailable({ graph, facts, overview }: Screen): Partial<Record<Control, boolean>> {
  if (graph) return { step: !graph.canStep, back: !graph.canGoBack };
  const { step, span, diverged } = overview;
  return { step: facts.isAtEnd || !!diverged, back: step <= span.first, play: !!diverged };
}

export function transport(screen: Screen, parts: Control[]): Drawn[] {
  const { words, dispatch, isPlaying } = screen;
  const isOff = unavailable(screen);
  const button = ({ part, command }: Transport): Drawn => {
    const now = part === "play" && isPlaying ? ({ type: "pause" } as const) : command;
    return screen.shows(part) ? transportButton(words, dispatch, { part, command: now, isOff: isOff[part] }) : nothing;
  };
  return TRANSPORT.filter(({ part }) => parts.includes(part)).map(button);
}

/** A graph has no timeline to play. Its formula stands there. */
export function toolbar(screen: Screen): TemplateResult {
  const { graph } = screen;
  return html`<div class="toolbar">
    <div class="group">${transport(screen, graph ? ["step", "back", "reset"] : ["step", "back", "play", "reset"])}</div>
    ${graph ? formulaField(screen, graph) : timeline(screen)}
    ${tools(screen)}
  </div>`;
}

function timeline(screen: Screen): TemplateResult {
  const { words, dispatch, progress } = screen;
  const { goal, diverged } = screen.overview;
  const speeds = SPEEDS.map((speed): [number, string] => [
    speed,
    speed === Infinity ? words.toolbar.fastest : `${speed === 0.25 ? "¼" : speed}×`,
  ]);
  // A run with an end has more to show, and its toolbar should still be one line.
  const name = goal ? html`<span class="spoken">${words.toolbar.speed}</span>` : words.toolbar.speed;
  const speed = select(name, speeds, screen.ui.speed, (speed) => dispatch(adjust({ speed })));
  const end = html`<button class="link" aria-disabled=${screen.facts.isAtEnd || !!diverged}
    @click=${() => goal && dispatch({ type: "seek", step: goal })}>${words.toolbar.end}</button>`;
  return html`<div class="group timeline">
    ${screen.shows("scrubber") ? scrubber(screen) : nothing}
    ${progress === null ? nothing : html`<progress aria-label=${words.toolbar.progress} value=${progress}></progress>`}
    ${screen.shows("speed") ? html`<span class="bare" title=${words.toolbar.speed}>${speed}</span>` : nothing}
    ${goal && screen.shows("end") ? end : nothing}
  </div>`;
}

function scrubber({ words, overview, dispatch, format }: Screen): TemplateResult {
  const { step, span, goal } = overview;
  const last = Math.max(span.last, goal ?? 10);
  const seek = (event: Event): void => dispatch({ type: "seek", step: Number(textOf(event)) });
  return html`<span class="count">${words.toolbar.update} <b .style=${`min-width: ${format.whole(last).length}ch`}>${format.whole(step)}</b>
      ${goal ? html`<span class="quiet">/ ${format.whole(goal)}</span>` : nothing}</span>
    <input type="range" aria-label=${words.toolbar.update} min=${span.first} max=${last}
      .value=${live(String(step))} @input=${seek}>`;
}

function historyButton({ words, dispatch }: Screen, type: "undo" | "redo", isOn: boolean): TemplateResult {
  return html`<button class="plain icon ${type}" aria-label=${words.toolbar[type]} title=${words.toolbar[type]}
    aria-disabled=${!isOn} @click=${() => dispatch({ type })}>
    <svg width="18" height="18" aria-hidden="true"><path d="M6.5 3.5 3 7l3.5 3.5M3 7h8a4 4 0 0 1 0 8H8"/></svg></button>`;
}

export function historyButtons(screen: Screen): TemplateResult {
  return html`${historyButton(screen, "undo", screen.canUndo)}${historyButton(screen, "redo", screen.canRedo)}`;
}

/** Practice would lose its point, because a presentation shows every answer. */
export function presentButton(screen: Screen, isIcon = false): Drawn {
  const { words, dispatch, facts } = screen;
  if (!screen.shows("present") || (screen.graph?.isPractice ?? facts.has("practice"))) return nothing;
  const enter = (): void => {
    dispatch({ type: "pause" });
    dispatch(adjust({ beat: null }));
    dispatch(show({ present: true }));
  };
  const name = words.present.enter;
  if (!isIcon) return html`<button class="present" @click=${enter}>${name}</button>`;
  return html`<button class="plain icon present" aria-label=${name} title=${name} @click=${enter}>
    <svg width="18" height="18" aria-hidden="true"><path d="M3 7V3.5h3.5m5 0H15V7m0 4v3.5h-3.5m-5 0H3V11"/></svg></button>`;
}

function tools(screen: Screen): TemplateResult {
  const { ui, words, dispatch } = screen;
  const opener = (name: Drawer): TemplateResult => {
    const isOpen = ui.drawer === name;
    const flip = (): void => dispatch(adjust({ drawer: isOpen ? null : name }));
    return html`<button aria-expanded=${isOpen} @click=${flip}>${words.toolbar[name]}</button>`;
  };
  const history = html`<span class="history">${historyButtons(screen)}</span>`;
  return html`<div class="group tools">
    ${screen.graph ? nothing : screen.display.controls.map((name) => setting(screen, name))}
    ${(Object.keys(DRAWERS) as Drawer[]).filter((name) => offers(screen, name)).map(opener)}
    ${presentButton(screen)}
    ${screen.shows("undo") ? history : nothing}
  </div>`;
}

function offers(screen: Screen, name: Drawer): boolean {
  return screen.shows(name) && DRAWERS[name].suits(screen);
}

export function drawer(screen: Screen): Drawn {
  const name = screen.ui.drawer;
  return name && offers(screen, name) ? html`<div class="drawer">${DRAWERS[name].draw(screen)}</div>` : nothing;
}
