// The surface that is drawn on, by a pointer or by the keys.
import { html, nothing, svg, type TemplateResult } from "lit";
import { limitOf } from "../../../generated/core.js";
import type { Stroke } from "../../../lab/ui.js";
import { NO_SCROLLING } from "../../pictures/handle.js";
import type { Screen } from "../../screen.js";
import { shareOf } from "../canvas.js";
import { adjustPad } from "./pixels.js";

type Point = Stroke[number];

/** The pad's width and height, in the units of a stroke. */
const SIDE = 1000;
/** A pointer must move this far to add a point. */
const LEAST_MOVE = 12;
const KEY_MOVE = 100;
const KEYS: Record<string, Point> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
  Home: [-1, -1],
  PageUp: [1, -1],
  End: [-1, 1],
  PageDown: [1, 1],
};

/** The stroke under way on each pad. A playing lab may skip a redrawing, and the stroke must not lose points to that. */
const underWay = new WeakMap<EventTarget, Stroke>();

const padOf = (event: Event): Element => event.currentTarget as Element;
const onPad = (value: number): number => Math.round(Math.max(0, Math.min(SIDE, value)));

function pointOf(event: PointerEvent): Point {
  const { across, down } = shareOf(event, padOf(event));
  return [onPad(across * SIDE), onPad(down * SIDE)];
}

function extend(screen: Screen, pad: Element, point: Point): void {
  const before = underWay.get(pad) ?? [];
  const [x, y] = before.at(-1) ?? [-SIDE, -SIDE];
  const isFull = screen.facts.drawing.flat().length + before.length >= limitOf("drawn-points");
  if (isFull || Math.hypot(point[0] - x, point[1] - y) < LEAST_MOVE) return;
  const stroke = [...before, point];
  underWay.set(pad, stroke);
  adjustPad(screen, { stroke, showsRow: false, toward: null });
}

function lift(screen: Screen, pad: Element): void {
  const stroke = underWay.get(pad);
  if (!stroke) return;
  underWay.delete(pad);
  screen.dispatch({ type: "draw", stroke });
  adjustPad(screen, { stroke: null, showsRow: false });
}

export function clearPad(screen: Screen): void {
  if (screen.facts.drawing.length) screen.dispatch({ type: "clear-drawing" });
}

function onKey(screen: Screen, event: KeyboardEvent): void {
  const pad = padOf(event);
  const { pen } = screen.ui.pad;
  const move = KEYS[event.key];
  if (event.altKey || event.ctrlKey || event.metaKey) return;
  if (move) {
    const moved: Point = [onPad(pen[0] + KEY_MOVE * move[0]), onPad(pen[1] + KEY_MOVE * move[1])];
    if (underWay.has(pad)) extend(screen, pad, moved);
    adjustPad(screen, { pen: moved, stroke: underWay.get(pad) ?? null });
  } else if (event.key === " " || event.key === "Enter") {
    if (underWay.has(pad)) lift(screen, pad);
    else extend(screen, pad, pen);
  } else if (event.key === "Delete" || event.key === "Backspace") {
    underWay.delete(pad);
    adjustPad(screen, { stroke: null });
    clearPad(screen);
  } else {
    return;
  }
  event.preventDefault();
}

export function drawingSurface(screen: Screen, side: number): TemplateResult {
  const say = screen.words.images;
  const { stroke, pen, showsRow } = screen.ui.pad;
  const strokes = [...screen.facts.drawing, ...(stroke ? [stroke] : [])];
  const onDown = (event: PointerEvent): void => {
    if (!event.isPrimary || event.button !== 0) return;
    lift(screen, padOf(event));
    padOf(event).setPointerCapture(event.pointerId);
    extend(screen, padOf(event), pointOf(event));
  };
  const onMove = (event: PointerEvent): void => {
    if (padOf(event).hasPointerCapture(event.pointerId)) extend(screen, padOf(event), pointOf(event));
  };
  const onEnd = (event: Event): void => lift(screen, padOf(event));
  const path = strokes.map((points) => `M${points.join("L")}h0`).join("");
  // A page that is left sends `change` to whatever has the focus.
  return html`<div class="pad-surface" role="application" tabindex="0" aria-label=${say.padLabel}
      .style=${`width: ${side}px; height: ${side}px`} @pointerdown=${onDown} @pointermove=${onMove} @touchstart=${NO_SCROLLING}
      @lostpointercapture=${onEnd} @blur=${onEnd} @change=${onEnd} @keydown=${(event: KeyboardEvent) => onKey(screen, event)}>
    <svg viewBox="0 0 ${SIDE} ${SIDE}" aria-hidden="true">
      <path class="ink ${showsRow ? "stale" : ""}" d=${path}/>
      ${svg`<circle class="pen ${stroke ? "down" : ""}" cx=${pen[0]} cy=${pen[1]} r="34"/>`}
    </svg>
    ${strokes.length ? nothing : html`<span class="pad-invitation">${say.drawHere}</span>`}
    <span class="pad-keys" aria-hidden="true">${say.keys}</span>
  </div>`;
}
