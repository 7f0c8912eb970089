// Where everything goes in the detailed diagram. It runs left to right where there is room, and down the page on a
// phone. What fits neither way is broken into bands, as a long sentence is into lines.
import type { NetworkTerms, Term } from "../../generated/core.js";
import { type Cell, type Column, columnsOf, type Label, repeatOf, type Style } from "./columns.js";
import { type Ends, errorGap, type Gap, type Line, weightsGap } from "./gaps.js";
import { around, type Box, clamp, moved, type Point, spread, total } from "./geometry.js";

const MOST_LABELS = 20;
/** The diagram may be drawn this much smaller than its natural size before it is too small to read. */
const SMALLEST_SCALE = 0.8;
/** Only in less room than this may it run down the page. */
const PHONE = 500;
/** What a gap may grow by to fill the room, and how far apart the units of a short column may be spread. */
const MOST_SLACK = 110;
const WIDEST_PITCH = 186;
const BAND_GAP = 44;
const BORDER = 3;

const WIDE: Style = { isDown: false, isNarrow: false };
const NARROW: Style = { isDown: false, isNarrow: true };
const DOWN: Style = { isDown: true, isNarrow: true };

export interface Node extends Box {
  column: number;
  unit: number;
  isRepeat: boolean;
  cells: Cell[];
}

interface Parts {
  nodes: Node[];
  lines: Line[];
  labels: Label[];
}

export interface Layout extends Parts, Style {
  view: Box;
  /** The heights at which one band ends and the next begins. */
  breaks: number[];
}

export interface Subject {
  network: NetworkTerms;
  error: Term;
  /** The word before a bias that a layer shares. */
  sharedNote: string;
  /** With more weights than this, the crowded layers show only the chosen unit's labels. */
  mostLabels?: number;
}

/** Columns in a row, each with the places of its units across the flow. */
interface Band {
  columns: Column[];
  places: number[][];
  gaps: { gap: Gap; ends: Ends; length: number }[];
  length: number;
}

/** Columns of two units all get one pitch, so that the lines between them are level. */
function pitchesOf(columns: Column[], gaps: Gap[], { isDown }: Style): number[] {
  const counts = columns.map(({ units }) => units.length);
  const least = columns.map(({ pitch }, i) => Math.max(pitch, gaps[i]?.pitches[0] ?? 0, gaps[i - 1]?.pitches[1] ?? 0));
  const span = Math.max(...least.map((pitch, i) => pitch * ((counts[i] ?? 1) - 1)));
  const ofPairs = Math.max(0, ...least.filter((_, i) => counts[i] === 2));
  return least.map((pitch, i) => {
    const steps = (counts[i] ?? 1) - 1;
    const even = steps ? Math.min(span / steps, isDown ? span : WIDEST_PITCH) : 0;
    return Math.max(pitch, even, steps === 1 ? ofPairs : 0);
  });
}

function bandOf(columns: Column[], { network, mostLabels = MOST_LABELS }: Subject, style: Style): Band {
  const labelsAll = total(network.layers.map(({ weights }) => weights.flat().length)) <= mostLabels;
  const between = columns.slice(1).map((to, i) => {
    const from = columns[i] as Column;
    const layer = network.layers[from.place];
    return layer ? weightsGap(from, to, layer.weights, labelsAll, style) : errorGap(from, to, network.targets);
  });
  const pitches = pitchesOf(columns, between, style);
  const places = columns.map(({ units }, i) => spread(units.length, pitches[i] ?? 0));
  const gaps = between.map((gap, i) => {
    const { ports } = columns[i + 1] as Column;
    const ends = { starts: places[i] ?? [], ends: (places[i + 1] ?? []).flatMap((y) => ports.map((port) => y + port)) };
    return { gap, ends, length: gap.length(ends) };
  });
  const solid = total(columns.map(({ node }) => node.width)) + (columns.at(-1)?.overhang ?? 0) + 2 * BORDER;
  return { columns, places, gaps, length: solid + total(gaps.map(({ length }) => length)) };
}

/** Its gaps grow towards `room`. A gap that has no labels grows less. */
function partsOf(band: Band, room: number): Parts {
  const shares = band.gaps.map(({ gap }): number => (gap.pitches.some(Boolean) ? 1 : 0.25));
  const slack = clamp((room - band.length) / total(shares), 0, MOST_SLACK);
  const parts: Parts = { nodes: [], lines: [], labels: [] };
  let left = 0;
  for (const [i, { units, node, place, isRepeat }] of band.columns.entries()) {
    for (const [unit, { cells, labels }] of units.entries()) {
      const middle: Point = [left + node.width / 2, band.places[i]?.[unit] ?? 0];
      const placed = cells.map((cell) => moved(cell, middle));
      parts.nodes.push({ ...around(placed), column: place, unit, isRepeat, cells: placed });
      parts.labels.push(...labels.map((label) => moved(label, middle)));
    }
    left += node.width;
    const next = band.gaps[i];
    if (!next) break;
    const length = next.length + slack * (shares[i] ?? 0);
    const { lines, labels } = shifted({ nodes: [], ...next.gap.draw(next.ends, length) }, [left, 0]);
    parts.lines.push(...lines);
    parts.labels.push(...labels);
    left += length;
  }
  return parts;
}

function mapped(
  { nodes, lines, labels }: Parts,
  ofBox: <T extends Box>(box: T) => T,
  ofPoint: (point: Point) => Point,
): Parts {
  return {
    nodes: nodes.map((node) => ({ ...ofBox(node), cells: node.cells.map(ofBox) })),
    lines: lines.map((line) => ({
      ...line,
      points: line.points.map(ofPoint),
      labelledPoints: line.labelledPoints?.map(ofPoint),
    })),
    labels: labels.map(ofBox),
  };
}

function shifted(parts: Parts, by: Point): Parts {
  return mapped(
    parts,
    (box) => moved(box, by),
    ([x, y]) => [x + by[0], y + by[1]],
  );
}

function transposed(parts: Parts): Parts {
  return mapped(
    parts,
    (box) => ({ ...box, x: box.y, y: box.x, width: box.height, height: box.width }),
    ([x, y]) => [y, x],
  );
}

const boundsOf = ({ nodes, labels }: Parts): Box => around([...nodes, ...labels]);

/** The bands, one under another. */
function joined(bands: Parts[], style: Style, room: number): Layout {
  const all: Parts = { nodes: [], lines: [], labels: [] };
  const breaks: number[] = [];
  let top = 0;
  for (const band of bands) {
    const { y, height } = boundsOf(band);
    const { nodes, lines, labels } = shifted(band, [0, top + height / 2 - y]);
    all.nodes.push(...nodes);
    all.lines.push(...lines);
    all.labels.push(...labels);
    if (top) breaks.push(top - BAND_GAP * 0.7);
    top += height + BAND_GAP;
  }
  const bounds = boundsOf(all);
  const view = { ...bounds, width: Math.max(room, bounds.width + 2 * BORDER), height: bounds.height + 2 * BORDER };
  return { ...all, ...style, breaks, view };
}

/** Each band takes as many columns as fit in `most`, and at least one gap. */
function inBands(subject: Subject, style: Style, room: number, most: number): Layout {
  const [first, ...rest] = columnsOf(subject.network, subject.error, subject.sharedNote, style);
  const rows = [[first as Column]];
  for (const column of rest) {
    const row = rows.at(-1) as Column[];
    if (row.length === 1 || bandOf([...row, column], subject, style).length <= most) row.push(column);
    else rows.push([repeatOf(row.at(-1) as Column, style), column]);
  }
  const bands = rows.map((row) => bandOf(row, subject, style));
  const length = style.isDown ? 0 : Math.max(room, ...bands.map((band) => band.length));
  const parts = bands.map((band) => partsOf(band, length));
  return joined(style.isDown ? parts.map(transposed) : parts, style, room);
}

/** The first way that fits. Its view is at least as wide as `room`. */
export function layOut(subject: Subject, room: number, smallestScale = SMALLEST_SCALE): Layout {
  const most = room / smallestScale;
  const ways = [
    () => inBands(subject, WIDE, room, Infinity),
    () => inBands(subject, NARROW, room, Infinity),
    ...(room < PHONE ? [() => inBands(subject, DOWN, room, Infinity)] : []),
    () => inBands(subject, WIDE, room, most),
  ];
  for (const way of ways) {
    const layout = way();
    if (layout.view.width <= most) return layout;
  }
  return inBands(subject, NARROW, room, most);
}
