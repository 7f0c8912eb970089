// The lines between two columns, and their labels. Each way of drawing them says how much room it needs, and is
// then given that room, so no label ever has to look for a place.
import type { Term } from "../../generated/core.js";
import { type Column, type Label, type Style, turned } from "./columns.js";
import { clamp, type Point, type Size, spread } from "./geometry.js";
import { LINES, labelSize } from "./text.js";

/** Between a label and what is not its own. */
const CLEARANCE = 8;
/** Between a label and a sloping line of its own. */
const NEAR = 1;
/** The lengths over which a line may move across the flow. */
const BEND = 20;
const LONGEST_BEND = 64;

export interface Line {
  /** A weight, or the target of an output whose line goes to the error. */
  term: Term;
  points: Point[];
  /** Its way while its label is shown, if that is not always. */
  labelledPoints?: Point[];
  /** Whether it bends smoothly from each point to the next. */
  isCurved: boolean;
}

/** Where across the flow the lines start, by input, and end, by sum. */
export interface Ends {
  starts: number[];
  ends: number[];
}

export interface Gap {
  /** The least distance between units, in the column before and in the one after. */
  pitches: [number, number];
  /** The least distance between the nodes of the two columns. */
  length(ends: Ends): number;
  /** x is 0 at the nodes before it. */
  draw(ends: Ends, length: number): { lines: Line[]; labels: Label[] };
}

/** A row of `weights` for each sum. `size` is that of their largest label. */
interface Crossing {
  from: Column;
  to: Column;
  weights: Term[][];
  size: Size;
  style: Style;
}

interface Weight {
  term: Term;
  sum: number;
  input: number;
  start: number;
  end: number;
}

function eachWeight({ weights }: Crossing, { starts, ends }: Ends): Weight[] {
  return weights.flatMap((row, sum) =>
    row.map((term, input) => ({ term, sum, input, start: starts[input] ?? 0, end: ends[sum] ?? 0 })),
  );
}

/** Keeps level until it is clear of the labels of both columns. */
function route({ from, to }: Pick<Crossing, "from" | "to">, start: number, end: number, length: number): Point[] {
  return [
    [0, start],
    [from.overhang, start],
    [length - to.overhang, end],
    [length, end],
  ];
}

function byLane(route: Point[], left: number, right: number, y: number): Point[] {
  return [...route.slice(0, 2), [left, y], [right, y], ...route.slice(2)];
}

/** The old value stands on a level line, and the new one hangs from it. */
function astride(term: Term, { size, style }: Crossing, x: number, y: number): Label {
  if (style.isDown) return { term, ...size, x, y, isOnLine: true };
  return { term, ...size, x, y: y + LINES.after - size.height / 2 };
}

/** The last line of a label may be empty, so the first keeps near the label's own line too. */
function leanOf(slope: number): number {
  return Math.min(LINES.after / Math.abs(slope), LINES.after);
}

/** For one or two units on each side, as a textbook draws them. Crossing lines have their labels in the wedge before they cross. */
function straight(crossing: Crossing): Gap {
  const { from, to, weights, size } = crossing;
  const isCrossed = weights.length > 1 && from.units.length > 1;
  /** How far from a unit's middle its labels end. The wedge's labels start there. */
  const reach = from.reach.height / 2 + Math.abs(from.reach.y) + 2;
  const pitch = isCrossed ? Math.max(186, 2 * (reach + size.height + CLEARANCE)) : 150;
  const length = (ends: Ends): number => {
    const rise = Math.max(...eachWeight(crossing, ends).map(({ start, end }) => Math.abs(end - start)));
    const underLabels = (column: Column): number => (rise * column.overhang) / (column.node.height / 2);
    // A level line's label must stay inside the crossing lines that start at its ends.
    const besideCrossing = (size.width + 2 * CLEARANCE) / (1 - (2 * LINES.name + CLEARANCE) / rise);
    const inWedge = isCrossed ? [besideCrossing, ((size.width - from.node.width) * rise) / reach] : [];
    const overhangs = rise ? from.overhang + to.overhang : 0;
    return Math.max(size.width + overhangs + CLEARANCE, underLabels(from), underLabels(to), ...inWedge);
  };
  const label = ({ term, start, end }: Weight, length: number): Label => {
    if (start === end) return astride(term, crossing, length / 2, start);
    const slope = (end - start) / length;
    const outward = Math.sign(start + end);
    if (isCrossed) {
      const depth = Math.max(reach, Math.abs(end - start) / 2 - size.height - 2 * CLEARANCE);
      const y = start + Math.sign(slope) * (depth + size.height / 2);
      return {
        term,
        ...size,
        x: depth / Math.abs(slope) - size.width / 2 - NEAR,
        y,
        anchor: "end",
        lean: slope < 0 ? leanOf(slope) : 0,
      };
    }
    // The label is by the middle of its line, unless it would then reach the labels of a column.
    const isCornerFirst = outward * slope < 0;
    const half = size.width / 2 + 2;
    // Where lines meet at one unit, a label may also stand over that unit, for as long as it clears the unit's own.
    const clear = to.reach.height / 2 + outward * to.reach.y + CLEARANCE / 2;
    const overUnit = isCornerFirst
      ? Math.min(length * (1 - clear / Math.abs(start)) + half, length + to.node.width - half)
      : 0;
    const furthest = Math.max(length - to.overhang - half, overUnit);
    const x = clamp(length / 2 + (isCornerFirst ? half : -half), from.overhang + half, furthest);
    const corner = x + (isCornerFirst ? -size.width : size.width) / 2;
    const y = start + slope * corner + outward * (size.height / 2 + NEAR);
    return { term, ...size, x, y, anchor: isCornerFirst ? "start" : "end" };
  };
  const draw: Gap["draw"] = (ends, length) => {
    const all = eachWeight(crossing, ends);
    const lines = all.map(({ term, start, end }): Line => {
      const points: Point[] = [
        [0, start],
        [length, end],
      ];
      return { term, points, isCurved: false };
    });
    return { lines, labels: all.map((weight) => label(weight, length)) };
  };
  return { pitches: [pitch, pitch], length, draw };
}

/** Every line crosses over first, and then runs level in a lane of its own, which holds its label. */
function lanes(crossing: Crossing): Gap {
  const { from, to, weights, size } = crossing;
  const inputs = from.units.length;
  const lane = size.height + CLEARANCE;
  const perUnit = inputs * to.ports.length;
  // A label that lies over its line must leave some of it to be seen.
  const level = crossing.style.isDown ? 14 : 4;
  const isOneSum = weights.length === 1;
  const laneOf = ({ sum, input, start, end }: Weight): number => {
    if (isOneSum) return start;
    const piece = sum % to.ports.length;
    return end - (to.ports[piece] ?? 0) + (spread(perUnit, lane)[piece * inputs + input] ?? 0);
  };
  /** The lengths over which the lines reach their lanes, and leave them. */
  const bends = (ends: Ends): [number, number] => {
    const all = eachWeight(crossing, ends);
    const bend = (rises: number[], least: number): number => {
      const rise = Math.max(...rises.map(Math.abs));
      return rise < 1 ? level : clamp(0.22 * rise, least, LONGEST_BEND);
    };
    const before = all.map((weight) => laneOf(weight) - weight.start);
    const after = all.map((weight) => laneOf(weight) - weight.end);
    return [bend(before, 2 * BEND), bend(after, BEND)];
  };
  const fixed = from.overhang + size.width + to.overhang;
  const draw: Gap["draw"] = (ends, length) => {
    const [before, after] = bends(ends);
    const left = from.overhang + ((length - fixed) * before) / (before + after);
    const all = eachWeight(crossing, ends);
    const lines = all.map((weight): Line => {
      const points = byLane(route(crossing, weight.start, weight.end, length), left, left + size.width, laneOf(weight));
      return { term: weight.term, points, isCurved: true };
    });
    return {
      lines,
      labels: all.map((weight) => astride(weight.term, crossing, left + size.width / 2, laneOf(weight))),
    };
  };
  const length = (ends: Ends): number => bends(ends).reduce((sum, bend) => sum + bend, fixed);
  return { pitches: isOneSum ? [lane, 0] : [0, perUnit * lane + (perUnit > 1 ? 4 : 0)], length, draw };
}

/** Too many to label at once. An input's lines leave it in one bundle, and the chosen unit's steps aside for its label. */
function bundled(crossing: Crossing): Gap {
  const { from, to, size, style } = crossing;
  const aside = (style.isDown ? size.height / 2 : LINES.after) + CLEARANCE;
  const left = from.overhang + BEND;
  const right = left + size.width;
  const draw: Gap["draw"] = (ends, length) => {
    const line = ({ term, start, end }: Weight): Line => {
      const through = (y: number): Point[] => byLane(route(crossing, start, end, length), left, right, y);
      return { term, points: through(start), labelledPoints: through(start - aside), isCurved: true };
    };
    const label = ({ term, start }: Weight): Label => {
      return { ...astride(term, crossing, (left + right) / 2, start - aside), isOptional: true };
    };
    const all = eachWeight(crossing, ends);
    return { lines: all.map(line), labels: all.map(label) };
  };
  return { pitches: [size.height + 2 * CLEARANCE, 0], length: () => right + LONGEST_BEND + to.overhang, draw };
}

/** `labelsAll` is false in a network with too many weights for all their labels. */
export function weightsGap(from: Column, to: Column, weights: Term[][], labelsAll: boolean, style: Style): Gap {
  const sizes = weights.flat().map((term) => labelSize(term, style.isNarrow));
  const size = turned({ width: Math.max(...sizes.map(({ width }) => width)), height: sizes[0]?.height ?? 0 }, style);
  const crossing = { from, to, weights, size, style };
  const counts = [from.units.length, weights.length];
  if (to.ports.length > 1) return lanes(crossing);
  // Between narrow columns, crossing lines are too steep to tell which of them a label is by.
  const needsLanes = style.isDown || (style.isNarrow && Math.min(...counts) > 1);
  if (Math.max(...counts) <= 2) return needsLanes ? lanes(crossing) : straight(crossing);
  return labelsAll || Math.min(...counts) === 1 ? lanes(crossing) : bundled(crossing);
}

export function errorGap(from: Column, to: Column, targets: Term[]): Gap {
  const length = ({ starts }: Ends): number => {
    const rise = Math.max(...starts);
    return rise
      ? from.overhang + clamp(0.2 * rise, 24, 60) + to.overhang
      : Math.max(30, from.overhang + to.overhang + 4);
  };
  const draw: Gap["draw"] = ({ starts }, length) => {
    const line = (term: Term, unit: number): Line => {
      return { term, points: route({ from, to }, starts[unit] ?? 0, 0, length), isCurved: true };
    };
    return { lines: targets.map(line), labels: [] };
  };
  return { pitches: [0, 0], length, draw };
}
