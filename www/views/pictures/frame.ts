// The axes of a picture, and the way between its values and its pixels.

import { html, nothing, svg, type TemplateResult } from "lit";
import { type PlaneWindow, ticksOf } from "../../generated/core.js";
import type { Format } from "../../wording/numbers.js";
import { clamp } from "../diagram/geometry.js";

export type Point = readonly [number, number];

/** The margins around the plot, in pixels. */
const LEFT = 50;
const RIGHT = 16;
const TOP = 12;
const BOTTOM = 44;
const WIDEST = 470;

const SHAPES = { wide: 3 / 4, square: 1 };

export interface Parts {
  /** Across, and then up. */
  names: [unknown, unknown];
  /** The picture in words. */
  summary: string;
  /** Whether it holds something to operate. */
  hasControls?: boolean;
  /** It lies under the axes, and is cut off at them. */
  ground?: unknown;
}

export const pixels = ([x, y]: Point): string => `${x.toFixed(1)} ${y.toFixed(1)}`;

export class Frame {
  readonly width: number;
  readonly height: number;
  readonly left = LEFT;
  readonly top = TOP;
  readonly right: number;
  readonly bottom: number;

  constructor(
    readonly format: Format,
    readonly window: PlaneWindow,
    room: number,
    shape: keyof typeof SHAPES = "wide",
  ) {
    this.width = Math.min(room, shape === "square" ? WIDEST - 60 : WIDEST);
    this.right = this.width - RIGHT;
    this.bottom = TOP + Math.round((this.right - LEFT) * SHAPES[shape]);
    this.height = this.bottom + BOTTOM;
  }

  place([x, y]: Point): Point {
    const { left, right, bottom, top } = this.window;
    return [
      this.left + ((x - left) / (right - left)) * (this.right - this.left),
      this.bottom + ((y - bottom) / (top - bottom)) * (this.top - this.bottom),
    ];
  }

  valueAt([x, y]: Point): Point {
    const { left, right, bottom, top } = this.window;
    return [
      left + ((x - this.left) / (this.right - this.left)) * (right - left),
      bottom + ((y - this.bottom) / (this.top - this.bottom)) * (top - bottom),
    ];
  }

  holds([x, y]: Point): boolean {
    const { left, right, bottom, top } = this.window;
    return x >= left && x <= right && y >= bottom && y <= top;
  }

  /** The point of the window that is nearest. */
  clamp([x, y]: Point): Point {
    const { left, right, bottom, top } = this.window;
    return [clamp(x, left, right), clamp(y, bottom, top)];
  }

  /** The part of a segment that is inside the window. */
  clip(from: Point, to: Point): [Point, Point] | null {
    if (this.holds(from) && this.holds(to)) return [from, to];
    const { left, right, bottom, top } = this.window;
    let enters = 0;
    let leaves = 1;
    for (const [start, end, low, high] of [
      [from[0], to[0], left, right],
      [from[1], to[1], bottom, top],
    ] as const) {
      if (start === end && (start < low || start > high)) return null;
      if (start === end) continue;
      const shares = [low, high].map((edge) => (edge - start) / (end - start));
      enters = Math.max(enters, Math.min(...shares));
      leaves = Math.min(leaves, Math.max(...shares));
    }
    const along = (share: number): Point =>
      this.clamp([from[0] + share * (to[0] - from[0]), from[1] + share * (to[1] - from[1])]);
    return enters < leaves ? [along(enters), along(leaves)] : null;
  }

  /** Path data for a line through the points, less whatever is outside the window. */
  line(points: readonly Point[]): string {
    let data = "";
    let pen: Point | undefined;
    for (let place = 1; place < points.length; place++) {
      const seen = this.clip(points[place - 1] as Point, points[place] as Point);
      if (seen && seen[0] !== pen) data += `M${pixels(this.place(seen[0]))}`;
      if (seen) data += `L${pixels(this.place(seen[1]))}`;
      pen = seen?.[1];
    }
    return data;
  }

  /** Heights that are evenly spaced across the window, as points. */
  across(heights: readonly number[]): Point[] {
    const { left, right } = this.window;
    return heights.map((y, place) => [left + ((right - left) * place) / (heights.length - 1), y]);
  }

  dot(point: Point, kind: string, radius = 5): TemplateResult | typeof nothing {
    if (!this.holds(point)) return nothing;
    const [x, y] = this.place(point);
    return svg`<circle class="dot ${kind}" cx=${x.toFixed(1)} cy=${y.toFixed(1)} r=${radius}/>`;
  }

  /** Path data for a small disc at each point. One path keeps hundreds of them cheap. */
  discs(points: readonly Point[], radius: number): string {
    const arc = (width: number): string => `a${radius} ${radius} 0 1 0 ${width} 0`;
    const disc = `m${-radius} 0${arc(2 * radius)}${arc(-2 * radius)}`;
    const seen = points.filter((point) => this.holds(point));
    return seen.map((point) => `M${pixels(this.place(point))}${disc}`).join("");
  }

  draw({ names, summary, hasControls, ground }: Parts, content: unknown): TemplateResult {
    const { left, right, top, bottom, width, height } = this;
    const box = `${left} ${top} ${right - left} ${bottom - top}`;
    const under = svg`<svg x=${left} y=${top} width=${right - left} height=${bottom - top} viewBox=${box}>${ground}</svg>`;
    return html`<svg class="picture" width=${width} height=${height} role=${hasControls ? "group" : "img"}
      aria-label=${summary} paint-order="stroke">
      <g aria-hidden="true">
        ${ground ? under : nothing}
        <path class="rim" d="M${left} ${top}V${bottom}H${right}${ground ? `V${top}z` : ""}"/>
        ${this.#ticks()}
        <text class="axis-name" x=${(left + right) / 2} y=${height - 7}>${names[0]}</text>
        <text class="axis-name" transform="translate(13 ${(top + bottom) / 2}) rotate(-90)">${names[1]}</text>
      </g>
      ${content}
    </svg>`;
  }

  #ticks(): TemplateResult {
    const { left, right, bottom, top } = this.window;
    const across = ticksIn(this.format, left, right, this.right - this.left, true).map(
      ([value, text]) => svg`<text x=${this.place([value, 0])[0].toFixed(1)} y=${this.bottom + 17}>${text}</text>`,
    );
    const up = ticksIn(this.format, bottom, top, this.bottom - this.top, false).map(
      ([value, text]) => svg`<text x=${this.left - 6} y=${this.place([0, value])[1].toFixed(1)} dy="0.32em"
        textLength=${text.length > 5 ? 31 : nothing} lengthAdjust="spacingAndGlyphs">${text}</text>`,
    );
    return svg`<g class="ticks across">${across}</g><g class="ticks up">${up}</g>`;
  }
}

/** Every other tick goes if they would touch. */
function ticksIn(format: Format, low: number, high: number, length: number, isAcross: boolean): [number, string][] {
  const values = ticksOf(Float64Array.of(low, high), 0, length).ticks.map(({ value }) => value);
  const ticks = values.map((value): [number, string] => [value, tickText(format, value, high - low)]);
  const needed = isAcross ? Math.max(...ticks.map(([, text]) => 7 * text.length + 10)) : 20;
  return ticks.length * needed > length ? ticks.filter((_, place) => place % 2 === 0) : ticks;
}

function tickText(format: Format, value: number, span: number): string {
  if (Math.abs(value) < 1e-9 * span) return "0";
  return format.short(value, 8).replaceAll(" ", "");
}
