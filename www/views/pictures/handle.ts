// A point of a picture that can be dragged, or moved with the arrow keys. One drag is one edit.
import { svg, type TemplateResult } from "lit";
import type { PlaneWindow } from "../../generated/core.js";
import { adjust, type Edit } from "../../lab/commands.js";
import { shareOf } from "../panels/canvas.js";
import type { Screen } from "../screen.js";
import { type Frame, type Point, pixels } from "./frame.js";

export interface Handle {
  /** Which picture it is in. */
  picture: string;
  at: Point;
  name: string;
  /** Where it is, in words. */
  value: string;
  /** Whether it runs along a curve, so that only its place across counts. */
  isOnCurve?: boolean;
  radius?: number;
  move(to: Point): Edit;
}

const ARROWS: Record<string, Point> = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };

/** Some browsers take no notice of `touch-action` inside a drawing, or take a quick stroke for a fling. */
export const NO_SCROLLING = { handleEvent: (event: Event) => event.preventDefault(), passive: false };

/** The axes that a picture must keep, while one of its points is in the hand. */
export function heldWindow({ ui }: Screen, picture: string): PlaneWindow | undefined {
  return ui.drag?.picture === picture ? ui.drag.window : undefined;
}

/** The powers of ten that part each axis into at least this many steps. */
function stepsOf({ left, right, bottom, top }: PlaneWindow, count: number): Point {
  const step = (span: number): number => 10 ** Math.floor(Math.log10(span / count));
  return [step(right - left), step(top - bottom)];
}

/** A dragged number is one that a student could have typed. */
function rounded({ window }: Frame, [x, y]: Point): Point {
  const [across, up] = stepsOf(window, 100);
  const round = (value: number, step: number): number => Number((Math.round(value / step) * step).toPrecision(12));
  return [round(x, across), round(y, up)];
}

function drag({ dispatch }: Screen, frame: Frame, handle: Handle, press: PointerEvent): void {
  const element = press.currentTarget as SVGGElement;
  const drawing = element.ownerSVGElement;
  if (press.button !== 0 || !drawing) return;
  const valueUnder = (event: PointerEvent): Point => {
    const { across, down } = shareOf(event, drawing);
    return frame.valueAt([across * frame.width, down * frame.height]);
  };
  const grabbed = valueUnder(press);
  const gesture = new AbortController();
  let last = String(rounded(frame, handle.at));
  const onMove = (event: PointerEvent): void => {
    const [x, y] = valueUnder(event);
    const rise = handle.isOnCurve ? 0 : y - grabbed[1];
    const to = rounded(frame, frame.clamp([handle.at[0] + x - grabbed[0], handle.at[1] + rise]));
    if (String(to) !== last) dispatch({ type: "gesture", gesture, edit: handle.move(to) });
    last = String(to);
  };
  const onEnd = (): void => {
    gesture.abort();
    dispatch(adjust({ drag: null }));
  };
  // The document still hears the pointer if a redrawing takes the handle away.
  for (const [type, listener] of [
    ["pointermove", onMove],
    ["pointerup", onEnd],
    ["pointercancel", onEnd],
  ] as const) {
    const ofThisPointer = (event: PointerEvent): unknown => event.pointerId === press.pointerId && listener(event);
    element.ownerDocument.addEventListener(type, ofThisPointer, { signal: gesture.signal, capture: true });
  }
  element.setPointerCapture(press.pointerId);
  dispatch(adjust({ drag: { picture: handle.picture, window: frame.window } }));
}

function onKey({ dispatch }: Screen, frame: Frame, handle: Handle, event: KeyboardEvent): void {
  const arrow = ARROWS[event.key];
  if (!arrow || event.altKey || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  const [across, up] = handle.isOnCurve ? [arrow[0] + arrow[1], 0] : arrow;
  const [x, y] = handle.at;
  const steps = stepsOf(frame.window, 12);
  dispatch(handle.move(rounded(frame, frame.clamp([x + across * steps[0], y + up * steps[1]]))));
}

export function handle(screen: Screen, frame: Frame, handle: Handle): TemplateResult {
  const { left, right } = frame.window;
  const at = frame.clamp(handle.at);
  return svg`<g class="grip" transform="translate(${pixels(frame.place(at))})" tabindex="0" role="slider"
    aria-label=${handle.name} aria-valuetext=${handle.value} aria-valuenow=${at[0]} aria-valuemin=${left} aria-valuemax=${right}
    @pointerdown=${(event: PointerEvent) => drag(screen, frame, handle, event)} @touchstart=${NO_SCROLLING}
    @keydown=${(event: KeyboardEvent) => onKey(screen, frame, handle, event)}>
    <circle class="reach" r="20"/><circle class="glow" r=${(handle.radius ?? 6) + 5}/><circle class="dot" r=${handle.radius ?? 6}/></g>`;
}
