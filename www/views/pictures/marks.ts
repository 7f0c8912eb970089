// Marks that several pictures share.
import { html, svg, type TemplateResult } from "lit";
import { type Frame, type Point, pixels } from "./frame.js";

/** A tangent reaches this far to each side of its point, in pixels. */
const TANGENT_REACH = 80;

export function tangentEnds(frame: Frame, [x, y]: Point, slope: number): [Point, Point] {
  const { left, right, bottom, top } = frame.window;
  const across = (frame.right - frame.left) / (right - left);
  const up = (frame.bottom - frame.top) / (top - bottom);
  const reach = TANGENT_REACH / Math.hypot(across, slope * up);
  return [
    [x - reach, y - slope * reach],
    [x + reach, y + slope * reach],
  ];
}

/** An arrowhead where a segment leaves the window. `from` is inside it. */
export function exitArrow(frame: Frame, from: Point, to: Point, kind: string): { at: Point; arrow: TemplateResult } {
  const at = frame.clip(from, to)?.[1] ?? from;
  const { left, right, bottom, top } = frame.window;
  const across = ((to[0] - from[0]) / (right - left)) * (frame.right - frame.left);
  const down = ((to[1] - from[1]) / (top - bottom)) * (frame.top - frame.bottom);
  const angle = ((Math.atan2(down, across) * 180) / Math.PI).toFixed(1);
  const arrow = svg`<path class="exit ${kind}" d="M0 0l-11-6v12z" transform="translate(${pixels(frame.place(at))}) rotate(${angle})"/>`;
  return { at, arrow };
}

/** In place of a picture that does not suit the lab. */
export const absent = (reason: string): TemplateResult => html`<p class="quiet absent">${reason}</p>`;

export const caption = (content: unknown): TemplateResult => html`<p class="caption">${content}</p>`;
