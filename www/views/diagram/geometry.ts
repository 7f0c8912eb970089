// Boxes and segments, for placing labels where they touch nothing.

export type Point = [x: number, y: number];
export type Segment = [from: Point, to: Point];

/** By its centre. */
export interface Box {
  x: number;
  y: number;
  width: number;
  height: number;
}

export function overlap(a: Box, b: Box): boolean {
  return Math.abs(a.x - b.x) < (a.width + b.width) / 2 + 1 && Math.abs(a.y - b.y) < (a.height + b.height) / 2 + 1;
}

/** How far a box is from the line through a segment. */
function clearance(box: Box, [[x1, y1], [x2, y2]]: Segment): number {
  const [dx, dy] = [x2 - x1, y2 - y1];
  const reach = (Math.abs(dy) * box.width + Math.abs(dx) * box.height) / 2;
  return (Math.abs((box.x - x1) * dy - (box.y - y1) * dx) - reach) / Math.hypot(dx, dy);
}

/** A lower bound on the gap between a box and a segment; negative when they cross. */
export function gap(box: Box, segment: Segment): number {
  const [[x1, y1], [x2, y2]] = segment;
  const across = Math.abs(box.x - (x1 + x2) / 2) - (box.width + Math.abs(x2 - x1)) / 2;
  const down = Math.abs(box.y - (y1 + y2) / 2) - (box.height + Math.abs(y2 - y1)) / 2;
  return Math.max(across, down, clearance(box, segment));
}

/** A box of this size beside a segment, a share of the way along it and `space` clear of it. */
export function beside(
  [[x1, y1], [x2, y2]]: Segment,
  along: number,
  side: number,
  width: number,
  height: number,
  space: number,
): Box {
  const length = Math.hypot(x2 - x1, y2 - y1);
  const [nx, ny] = [(side * (y2 - y1)) / length, (side * (x1 - x2)) / length];
  const offset = (Math.abs(nx) * width + Math.abs(ny) * height) / 2 + space;
  return { x: x1 + along * (x2 - x1) + nx * offset, y: y1 + along * (y2 - y1) + ny * offset, width, height };
}
