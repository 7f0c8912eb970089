// Points and boxes. The detailed diagram is laid out with x along the flow of values and y across it.

export type Point = [x: number, y: number];

export interface Size {
  width: number;
  height: number;
}

/** By its centre. */
export interface Box extends Size {
  x: number;
  y: number;
}

export function clamp(value: number, least: number, most: number): number {
  return Math.max(least, Math.min(most, value));
}

export function total(numbers: number[]): number {
  return numbers.reduce((sum, number) => sum + number, 0);
}

/** The middles of pieces that lie end to end from `start`. */
export function stacked(lengths: number[], start: number): number[] {
  return lengths.map((length, place) => start + total(lengths.slice(0, place)) + length / 2);
}

/** Evenly about 0. */
export function spread(count: number, pitch: number): number[] {
  return Array.from({ length: count }, (_, place) => (place - (count - 1) / 2) * pitch);
}

export function moved<T extends Box>(box: T, [x, y]: Point): T {
  return { ...box, x: box.x + x, y: box.y + y };
}

export function around(boxes: Box[]): Box {
  const left = Math.min(...boxes.map(({ x, width }) => x - width / 2));
  const right = Math.max(...boxes.map(({ x, width }) => x + width / 2));
  const top = Math.min(...boxes.map(({ y, height }) => y - height / 2));
  const bottom = Math.max(...boxes.map(({ y, height }) => y + height / 2));
  return { x: (left + right) / 2, y: (top + bottom) / 2, width: right - left, height: bottom - top };
}
