// The parts of a grid that lie above a level, as path data. The grid runs from corner to corner of a frame.
import { contours } from "d3-contour";
import { type Frame, pixels } from "./frame.js";

/** Where a shape meets the edge of the grid it closes half a cell outside the frame, so that edge is not seen. */
export function above(frame: Frame, values: number[], columns: number, level: number): string {
  const rows = values.length / columns;
  const across = (frame.right - frame.left) / (columns - 1);
  const down = (frame.bottom - frame.top) / (rows - 1);
  const place = ([x = 0, y = 0]: number[]): string =>
    pixels([frame.left + (x - 0.5) * across, frame.top + (y - 0.5) * down]);
  const rings = contours().size([columns, rows]).contour(values, level).coordinates.flat();
  return rings.map((ring) => `M${ring.map(place).join("L")}z`).join("");
}
