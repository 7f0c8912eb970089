// The regions that a network parts the plane into; the same for a rival; and the plane as a hidden layer bends it.
import { html, nothing, svg, type TemplateResult } from "lit";
import { guard } from "lit/directives/guard.js";
import { messageOf } from "../../api/errors.js";
import type { Dot, Plane, Regions } from "../../generated/core.js";
import { classShape, classStyle, type Drawn } from "../panels/parts.js";
import { surface } from "../panels/surface.js";
import type { Screen } from "../screen.js";
import { above } from "./contours.js";
import { Frame, type Point } from "./frame.js";
import { plain, symbol } from "./labels.js";
import { absent, caption } from "./marks.js";

/** A region is darker where its class leads by this much: for a sigmoid output, beyond 0.1 or 0.9. */
const SURE = Math.log(9);
/** A smaller lead is rounding noise. Where no lead is larger, the network has drawn no boundary. */
const NOISE = 1e-12;

/** Points a side. A moving picture has fewer, and a small network's boundaries are simple. */
function sizeFor({ isPlaying, ui, overview }: Screen): number {
  if (!isPlaying && !ui.drag) return 97;
  return overview.isSmall ? 27 : 41;
}

const isFlat = ({ leads }: Regions): boolean => leads.every((lead) => lead <= NOISE);

function ground(frame: Frame, regions: Regions, grid: Point[][]): TemplateResult {
  const { size, classes, leads } = regions;
  const region = (label: number): TemplateResult => {
    const ahead = leads.map((lead, place) => (classes[place] === label ? lead : -lead));
    return svg`<g class=${classStyle(label)}><path class="region" d=${above(frame, ahead, size, 0)}/>
      <path class="sure" d=${above(frame, ahead, size, SURE)}/></g>`;
  };
  const lines = grid.map((line) => frame.line(line)).join("");
  const labels = isFlat(regions) ? [] : [...new Set(classes)].sort();
  return svg`${labels.map(region)}<path class="mesh" d=${lines}/>`;
}

function marks(frame: Frame, dots: Dot[]): TemplateResult[] {
  const hasTestRows = dots.some(({ test }) => test);
  const scale = dots.length <= 8 ? 1.6 : dots.length <= 100 ? 1 : 0.6;
  const paths = new Map<string, string>();
  for (const { at, label, test } of dots.filter(({ at }) => frame.holds(at))) {
    const kind = `${classStyle(label)} ${test || !hasTestRows ? "solid" : "hollow"}`;
    const [x, y] = frame.place(at);
    paths.set(kind, (paths.get(kind) ?? "") + classShape(label, x / scale, y / scale));
  }
  return [...paths].map(([kind, data]) => svg`<path class="points ${kind}" transform="scale(${scale})" d=${data}/>`);
}

function scoreText({ words, format }: Screen, { scores }: Plane): string {
  const { correct, rows } = scores.test ?? scores.train;
  return words.pictures.plane.right(format.whole(correct ?? 0), format.whole(rows), !!scores.test);
}

/** A plane with no regions would look as if it had not been drawn. */
function flatNote({ words, facts, format }: Screen, frame: Frame, { regions }: Plane): Drawn {
  if (!isFlat(regions)) return nothing;
  const say = words.pictures.plane;
  const [cut, ...others] = facts.results.cuts ?? [];
  const text = cut === undefined || others.length ? say.tied : say.flat(format.short(cut));
  return svg`<text class="label quiet" x=${(frame.left + frame.right) / 2} y=${(frame.top + frame.bottom) / 2}>${text}</text>`;
}

function planeOf(screen: Screen, picture: Plane, width: number): TemplateResult {
  const { words, facts, settings, format } = screen;
  const say = words.pictures.plane;
  const frame = new Frame(format, picture.regions.window, width, "square");
  const isTable = settings.data.kind === "table";
  const [across, up] = picture.names.map((name, place) => (isTable ? name : symbol(`x_${place + 1}`)));
  const hidden = picture.layers.slice(0, -1).map(({ units }) => units);
  const shape = say.shape(
    hidden.map((units) => screen.format.whole(units)),
    format.whole(picture.parameterCount),
  );
  const score = scoreText(screen, picture);
  const drawing = frame.draw(
    {
      names: [across, up],
      summary: say.summary(shape, score),
      ground: guard([picture, frame.width], () =>
        ground(frame, picture.regions, facts.has("hidden-space") ? picture.grid : []),
      ),
    },
    [marks(frame, picture.dots), flatNote(screen, frame, picture)],
  );
  const title = facts.has("rival") ? shape : facts.has("hidden-space") ? say.before : null;
  const key = picture.scores.test ? html` · ${words.surface.key}` : nothing;
  return html`${title ? html`<p class="picture-title">${title}</p>` : nothing}${drawing}
    ${caption(html`<b class="tally">${score}</b>${key}`)}`;
}

export function plane(screen: Screen, width: number): Drawn {
  const picture = screen.facts.pictures.plane(sizeFor(screen));
  if (picture) return planeOf(screen, picture, width);
  return screen.overview.window ? surface(screen, width) : nothing;
}

export function rival(screen: Screen, width: number): Drawn {
  const { words, facts } = screen;
  const say = words.pictures.plane;
  try {
    const picture = facts.pictures.rival(sizeFor(screen));
    return picture ? planeOf(screen, picture, width) : absent(say.noRival);
  } catch (error) {
    return absent(say.badRival(messageOf(error, words)));
  }
}

export function hiddenSpace(screen: Screen, width: number): Drawn {
  const say = screen.words.pictures.hiddenSpace;
  const picture = screen.facts.pictures.hiddenSpace();
  if (!picture) return absent(say.needs);
  const frame = new Frame(screen.format, picture.regions.window, width, "square");
  const [across, up] = picture.symbols;
  const drawing = frame.draw(
    {
      names: [symbol(across), symbol(up)],
      summary: say.summary(plain(across), plain(up)),
      ground: ground(frame, picture.regions, picture.grid),
    },
    marks(frame, picture.dots),
  );
  return html`<p class="picture-title">${say.title}</p>${drawing}${caption(say.key)}`;
}
