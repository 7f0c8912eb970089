// Words and symbols inside a picture. Each label goes to the first of its places that is free.
import { svg, type TemplateResult } from "lit";
import { splitSymbol } from "../../formula/printer.js";
import { isExact } from "../../wording/numbers.js";
import { name } from "../diagram/text.js";
import type { Screen } from "../screen.js";
import type { Frame, Point } from "./frame.js";

/** Across and down from the point, in steps of a label's own size. */
export type Side = readonly [-1 | 0 | 1, number];

const AROUND: Side[] = [
  [1, -1],
  [-1, -1],
  [1, 1],
  [-1, 1],
  [1, 0],
  [-1, 0],
  [0, -1],
  [0, 1],
  [1, -2],
  [-1, -2],
  [1, 2],
  [-1, 2],
  [0, -2],
  [0, 2],
  [1, -3],
  [-1, -3],
  [0, -3],
];
const HEIGHT = 16;
const GAP = 10;
/** The pixels between the spots by which a line is avoided. */
const STRIDE = 7;
/** A label stays legible over a line, and not over another label. */
const LABEL_WEIGHT = 8;
const MARGIN = 4;

interface Box {
  left: number;
  top: number;
  width: number;
  height: number;
}

/** A number that is exact is written as one would type it. */
export function numberText(screen: Screen, value: number): string {
  return isExact(value, screen.display.digits) ? screen.format.short(value) : screen.fixed(value);
}

/** A symbol of the engine's, such as `w_12^(2)`. */
export const symbol = (text: string): TemplateResult[] => name({ symbol: text, by: null });

/** The same as plain text, to be measured or read aloud. */
export const plain = (text: string): string => splitSymbol(text).join("");

export const digits = (text: string): TemplateResult => svg`<tspan class="digits">${text}</tspan>`;

function widthOf(text: string): number {
  return [...text].reduce((width, letter) => width + (letter > "\u2e7f" ? 13 : 6.7), 0);
}

function overlap(one: Box, other: Box): number {
  const across = Math.min(one.left + one.width, other.left + other.width) - Math.max(one.left, other.left);
  const down = Math.min(one.top + one.height, other.top + other.height) - Math.max(one.top, other.top);
  return Math.max(0, across) * Math.max(0, down);
}

export class Labels {
  readonly #taken: Box[] = [];
  readonly #labels: Box[] = [];

  constructor(readonly frame: Frame) {}

  /** Keeps later labels off these points. */
  avoid(points: readonly Point[], radius = 6): this {
    for (const point of points.filter((point) => this.frame.holds(point))) {
      const [x, y] = this.frame.place(point);
      this.#taken.push({ left: x - radius, top: y - radius, width: 2 * radius, height: 2 * radius });
    }
    return this;
  }

  /** Keeps later labels off the line through these points. */
  avoidLine(points: readonly Point[]): this {
    for (const [place, to] of points.slice(1).entries()) {
      const seen = this.frame.clip(points[place] as Point, to);
      if (!seen) continue;
      const [[x, y], [endX, endY]] = [this.frame.place(seen[0]), this.frame.place(seen[1])];
      const count = Math.ceil(Math.hypot(endX - x, endY - y) / STRIDE);
      for (let spot = 0; spot < count; spot++) {
        const share = spot / count;
        this.#taken.push({ left: x + share * (endX - x) - 2, top: y + share * (endY - y) - 2, width: 4, height: 4 });
      }
    }
    return this;
  }

  /** `text` is what `content` reads as. */
  add(point: Point, kind: string, text: string, content: unknown = text, sides: Side[] = []): TemplateResult {
    const { frame } = this;
    const [x, y] = frame.place(frame.clamp(point));
    const width = widthOf(text);
    const boxOn = ([across, down]: Side): Box => {
      const left = x + across * (GAP + width / 2) - width / 2;
      const top = y + down * (across ? 13 : 18) - HEIGHT / 2;
      return {
        left: Math.max(frame.left + 3, Math.min(frame.right - 3 - width, left)),
        top: Math.max(frame.top, Math.min(frame.bottom - 2 - HEIGHT, top)),
        width,
        height: HEIGHT,
      };
    };
    const covered = (box: Box, others: Box[]): number => others.reduce((sum, other) => sum + overlap(box, other), 0);
    const boxes = [...sides, ...AROUND].map(boxOn);
    const areas = boxes.map((box) => covered(box, this.#taken) + LABEL_WEIGHT * covered(box, this.#labels));
    const box = boxes[areas.indexOf(Math.min(...areas))] as Box;
    this.#labels.push({ ...box, left: box.left - MARGIN, width: width + 2 * MARGIN });
    return svg`<text class="label ${kind}" x=${(box.left + width / 2).toFixed(1)} y=${(box.top + 12).toFixed(1)}>${content}</text>`;
  }
}
