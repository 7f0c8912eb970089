// Present for a small network: its diagram, filled in one number at a time.
import { html, type TemplateResult } from "lit";
import { parameterOf, spell } from "../../api/quantity.js";
import { FORWARD, HUBS, UPDATE } from "../../api/state.js";
import type { NetworkTerms } from "../../generated/core.js";
import { adjust } from "../../lab/commands.js";
import { drawing, layoutOf } from "../diagram/detailed.js";
import { clamp } from "../diagram/geometry.js";
import type { Layout } from "../diagram/layout.js";
import type { Screen } from "../screen.js";
import type { Beat } from "./beat.js";
import { beatsOf, keyOf } from "./beats.js";
import type { Room, Slide } from "./stage.js";

/** The diagram's smallest text on the stage, as styles/present.css has it. */
const SMALLEST_TEXT = 13;
/** A very small network is not enlarged more than this beyond the least that can be read. */
const MOST_ENLARGED = 1.6;

/** With every label if that fits the height, and else with those of one unit at a time. */
function fitted(screen: Screen, network: NetworkTerms, room: Room): { layout: Layout; scale: number } {
  const least = room.smallestText / SMALLEST_TEXT;
  const at = (scale: number, mostLabels?: number): Layout =>
    layoutOf(screen, network, room.width / scale, { smallestScale: least / scale, mostLabels });
  const mostLabels = at(least).view.height * least > room.height ? 0 : undefined;
  const layout = at(clamp(room.height / at(least, mostLabels).view.height, least, MOST_ENLARGED * least), mostLabels);
  const { width, height } = layout.view;
  return { layout, scale: Math.max(least, Math.min(room.width / width, room.height / height)) };
}

/** A diagram that is still too tall is not shrunk. The part of it that the beat is about is shown. */
function figure(screen: Screen, network: NetworkTerms, beat: Beat, room: Room): TemplateResult {
  const { layout, scale } = fitted(screen, network, room);
  const { view, nodes, labels } = layout;
  const width = room.width / scale;
  const height = room.height / scale;
  const current = beat.current?.quantity ?? null;
  const boxes = [...nodes.flatMap(({ cells, isRepeat }) => (isRepeat ? [] : cells)), ...labels];
  const box = boxes.find(({ term }) => current && term.quantity && spell(term.quantity) === spell(current));
  const hidden = Math.max(0, view.height - height) / 2;
  const y = clamp(box?.y ?? -Infinity, view.y - hidden, view.y + hidden);
  const lit = new Set(beat.lit.map(({ quantity }) => quantity && spell(quantity)));
  const unit = [beat.current, ...beat.lit].map((term) => term && parameterOf(term)).find(Boolean) ?? beat.chosen;
  const emphasis = {
    chosen: beat.chosen ?? null,
    isLit: (line: typeof current) => !!line && lit.has(spell(line)),
    unit,
    current,
  };
  const tone = beat.phase < HUBS ? "going-forward" : beat.phase === UPDATE ? "updating" : "";
  const cuts = `${y > view.y - hidden + 1 ? "cut-above" : ""} ${y < view.y + hidden - 1 ? "cut-below" : ""}`;
  return html`<svg class="network ${tone} ${cuts}" role="group" aria-label=${screen.words.diagram.title}
    width=${room.width} height=${room.height} viewBox="${view.x - width / 2} ${y - height / 2} ${width} ${height}">
    ${drawing(screen, layout, emphasis)}</svg>`;
}

export function walk(screen: Screen, network: NetworkTerms): Omit<Slide, "leave"> {
  const { words, overview, facts, ui, dispatch, format } = screen;
  const { update, step, span, subject, diverged } = overview;
  const beats = beatsOf(screen, network);
  // A figure shows the update ahead of its step. Any other lab makes the update as the walk sets out.
  const isUnmade = subject === "coming-update";
  const place = !isUnmade && ui.beat?.update === update ? Math.min(ui.beat.place, beats.length - 1) : 0;
  const beat = beats[place] as Beat;
  const known = new Set(beats.slice(0, place + 1).flatMap(({ reveals }) => reveals.map(keyOf)));
  const canStep = !facts.isAtEnd && !diverged;

  const hold = (update: number, place: number): void => dispatch(adjust({ beat: { update, place } }));
  const go = (place: number): void => {
    if (isUnmade && canStep) dispatch({ type: "step" });
    hold(update, place);
  };
  const next = (): void => {
    if (place < beats.length - 1) {
      go(place + 1);
    } else if (canStep) {
      dispatch({ type: "step" });
      hold(update + 1, 0);
    }
  };
  const previous = (): void => {
    if (place === 0 && !isUnmade && step > span.first) dispatch({ type: "back" });
    if (place === 0) hold(update - 1, Infinity);
    else hold(update, place - 1);
  };
  const sections = words.phases.map((name, i) => ({
    name,
    isCurrent: beat.phase === FORWARD + i,
    go: () => go(beats.findIndex(({ phase }) => phase >= FORWARD + i)),
  }));
  const row = overview.rows > 1 ? ` · ${screen.noun.one(format.whole(facts.report.rowNumber))}` : "";
  const shown = screen.revealing((term) => term.role === "given" || known.has(keyOf(term)));
  return {
    sentence: diverged && (isUnmade || place === beats.length - 1) ? words.diverged(diverged) : beat.sentence(),
    figure: (room) => figure(shown, network, beat, room),
    formula: beat.formula(),
    sections,
    status: `${words.toolbar.update} ${format.whole(update)}${row}`,
    next,
    previous,
  };
}
