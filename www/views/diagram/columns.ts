// The columns of the detailed diagram: the inputs, each layer, and the error. Every unit has room for its own labels.
import type { LayerTerms, NetworkTerms, Term } from "../../generated/core.js";
import { around, type Box, type Size, spread, stacked, total } from "./geometry.js";
import { CELL, labelSize, nameWidth } from "./text.js";

const NODE_HEIGHT = 52;
/** Of a cell that is above or below another. */
const STACKED_HEIGHT = 44;
/** Between a node and its labels, and between one unit and the next. */
const MARGIN = 3;
const UNIT_GAP = 8;

export interface Style {
  /** Values flow down the page, so x and y change places once the layout is made. */
  isDown: boolean;
  /** Labels and nodes are written in more and shorter lines. */
  isNarrow: boolean;
}

export interface Cell extends Box {
  term: Term;
}

export interface Label extends Cell {
  /** The side of its box that the text keeps to. */
  anchor?: "start" | "end";
  /** How far its first line is moved along, to stay by a line that slopes away under it. */
  lean?: number;
  /** A word before the name. */
  note?: string;
  /** It lies over its line, and is not written along it. */
  isOnLine?: boolean;
  /** It is shown only while its unit is chosen. */
  isOptional?: boolean;
}

/** Its boxes are about the middle of its node. */
export interface Unit {
  cells: Cell[];
  labels: Label[];
}

export interface Column {
  /** 0 is the inputs. */
  place: number;
  /** It only shows again the outputs that end the band above. */
  isRepeat: boolean;
  units: Unit[];
  node: Size;
  /** Where across its node the lines of each sum arrive. */
  ports: number[];
  /** How far the labels reach past the node, along the flow. */
  overhang: number;
  /** From one unit to the next, at the least. */
  pitch: number;
  /** The reach of a unit with its labels, across the flow. */
  reach: Box;
}

/** A size on the page as a size along and across the flow, or the other way round. */
export function turned({ width, height }: Size, { isDown }: Style): Size {
  return isDown ? { width: height, height: width } : { width, height };
}

/** The sums come before the output, along the flow or, in a narrow node, from the top. */
function cellsOf(sums: Term[], output: Term, width: number, style: Style): Cell[] {
  const isStacked = sums.length > (style.isNarrow ? 0 : 1);
  const size = turned({ width, height: isStacked ? STACKED_HEIGHT : NODE_HEIGHT }, style);
  const across = (terms: Term[], x: number): Cell[] =>
    spread(terms.length, size.height).map((y, place) => ({ ...size, term: terms[place] as Term, x, y }));
  if (!sums.length || (style.isNarrow && !style.isDown)) return across([...sums, output], 0);
  const last = { ...size, term: output, x: size.width / 2, y: 0, height: sums.length * size.height };
  return [...across(sums, -size.width / 2), last];
}

type Tag = [term: Term, note?: string];

/** Above and below the node, or all on one `side` of it where values flow down the page. */
function labelsOf(above: Tag[], below: Tag[], node: Size, side: number, style: Style): Label[] {
  const sized = (tags: Tag[]): Label[] =>
    tags.map(([term, note]) => ({ term, note, x: 0, y: 0, ...turned(labelSize(term, style.isNarrow, note), style) }));
  const edge = node.height / 2 + MARGIN;
  if (style.isDown) {
    const labels = sized([...above, ...below]);
    const widths = labels.map(({ width }) => width);
    const places = stacked(widths, -total(widths) / 2);
    return labels.map((label, i) => ({ ...label, x: places[i] ?? 0, y: side * (edge + label.height / 2) }));
  }
  const pile = (labels: Label[], side: number): Label[] => {
    const heights = labels.map(({ height }) => height);
    const places = stacked(heights, side < 0 ? -edge - total(heights) : edge);
    return labels.map((label, i) => ({ ...label, y: places[i] ?? 0 }));
  };
  return [...pile(sized(above), -1), ...pile(sized(below), 1)];
}

interface Content {
  sums: Term[];
  output: Term;
  above: Tag[];
  below: Tag[];
}

function column(place: number, contents: Content[], style: Style): Column {
  const names = contents.flatMap(({ sums, output }) => [...sums, output]);
  const width = Math.max(CELL, ...names.map((term) => nameWidth(term) + 14));
  // Of two units side by side, each has its labels on the outside.
  const isPair = style.isDown && contents.length === 2;
  const units = contents.map(({ sums, output, above, below }, unit) => {
    const cells = cellsOf(sums, output, width, style);
    return { cells, labels: labelsOf(above, below, around(cells), isPair && unit === 0 ? -1 : 1, style) };
  });
  const cells = units[0]?.cells ?? [];
  const node = around(cells);
  const reach = around(units.flatMap((unit) => [...unit.cells, ...unit.labels]));
  const ports = cells.length > 2 ? cells.slice(0, -1).map(({ y }) => y) : [0];
  const overhang = (reach.width - node.width) / 2;
  const pitch = (isPair ? node : reach).height + UNIT_GAP;
  return { place, isRepeat: false, units, node, ports, overhang, pitch, reach };
}

const bare = (output: Term): Content => ({ sums: [], output, above: [], below: [] });

function contentsOf({ z, a, hubs, biases }: LayerTerms, sharedNote: string): Content[] {
  const pieces = hubs.length / a.length;
  const isShared = biases.length < hubs.length;
  return a.map((output, unit) => {
    const ofUnit = (terms: Term[]): Term[] => terms.slice(unit * pieces, (unit + 1) * pieces);
    const above = ofUnit(biases).map((bias): Tag => [bias, isShared ? sharedNote : undefined]);
    return { sums: ofUnit(z), output, above, below: ofUnit(hubs).map((hub): Tag => [hub]) };
  });
}

/** A bias that a layer shares goes by its first unit, with `sharedNote` before it. */
export function columnsOf(network: NetworkTerms, error: Term, sharedNote: string, style: Style): Column[] {
  const targets = network.targets.map((target): Tag => [target]);
  const half = Math.ceil(targets.length / 2);
  const contents = [
    network.inputs.map(bare),
    ...network.layers.map((layer) => contentsOf(layer, sharedNote)),
    [{ ...bare(error), above: targets.slice(0, half), below: targets.slice(half) }],
  ];
  return contents.map((units, place) => column(place, units, style));
}

export function repeatOf({ place, units }: Column, style: Style): Column {
  const outputs = units.map(({ cells }) => bare((cells.at(-1) as Cell).term));
  return { ...column(place, outputs, style), isRepeat: true };
}
