// The network, with each hidden unit's output over the plane drawn inside it.
import { html } from "lit";
import { type Overlay, outline } from "../diagram/outline.js";
import type { Screen } from "../screen.js";
import { canvas } from "./canvas.js";
import { diagram } from "./diagram.js";
import { type Drawn, heading } from "./parts.js";
import { picture } from "./picture.js";

const CELLS = 20;
const MOST_MAPS = 64;
const MOST_IN_LAYER = 32;

export function maps(screen: Screen, width: number): Drawn {
  const { overview, words, settings, facts } = screen;
  const sizes = settings.layers.slice(0, -1).map(({ units }) => units);
  const count = sizes.reduce((sum, units) => sum + units, 0);
  const fits = count > 0 && count <= MOST_MAPS && Math.max(...sizes) <= MOST_IN_LAYER;
  if (!overview.window || !fits) return diagram(screen, width);
  const values = facts.unitMaps(CELLS);
  const overlay: Overlay = (centres, size, height) =>
    canvas({ width, height }, "", (context, colour) => {
      const strip = picture(CELLS, CELLS * count, colour, (index) => {
        const value = values[index] ?? 0;
        return { label: Number(value > 0), strength: 0.75 * Math.abs(value) };
      });
      context.beginPath();
      for (const [x, y] of centres) context.roundRect(x - size / 2, y - size / 2, size, size, size / 2);
      context.clip();
      for (const [unit, [x, y]] of centres.entries()) {
        context.drawImage(strip, 0, unit * CELLS, CELLS, CELLS, x - size / 2, y - size / 2, size, size);
      }
    });
  return html`${heading(words.diagram.title, `${words.surface.maps} · ${words.diagram.note}`)}${outline(screen, width, overlay)}`;
}
