// The contours of the cost over two parameters, with the run's path, kept paths, and a start to drag.
import { html, nothing, svg, type TemplateResult } from "lit";
import { guard } from "lit/directives/guard.js";
import { parameterOf } from "../../api/quantity.js";
import { UPDATE } from "../../api/state.js";
import type { Landscape, LayerParameters, Term } from "../../generated/core.js";
import { rerun } from "../../lab/commands.js";
import { keptLegend, styleOf } from "../panels/kept.js";
import type { Drawn } from "../panels/parts.js";
import type { Screen } from "../screen.js";
import { above } from "./contours.js";
import { Frame, type Point } from "./frame.js";
import { handle, heldWindow } from "./handle.js";
import { Labels, plain, symbol } from "./labels.js";
import { absent, caption, exitArrow } from "./marks.js";

/** Of a path that has left the map, this many more updates are drawn. The rest would only scribble over it. */
const STRAYS = 2;
/** Labels keep off this many updates of each path. By then it has settled. */
const AVOIDED = 24;

/** The ground is tinted all over, and each contour takes some of the tint from what lies above it. */
function ground({ facts }: Screen, frame: Frame, isMoving: boolean): TemplateResult {
  const { costs = [], columns = 1, levels = [] } = facts.pictures.ground(frame.window, isMoving) ?? {};
  const contour = (level: number): TemplateResult =>
    svg`<path class="contour" data-cost=${level} d=${above(frame, costs, columns, level)}/>`;
  return svg`<rect class="valley" width=${frame.width} height=${frame.height}/>${levels.map(contour)}`;
}

function seenPart(frame: Frame, path: readonly Point[]): readonly Point[] {
  const lastSeen = path.findLastIndex((point) => frame.holds(point));
  return path.slice(0, lastSeen + 1 + STRAYS);
}

/** With the signs that the notation gives the parameters. */
function keptPaths({ kept }: Screen, { signs }: Landscape): Point[][] {
  return kept.map(({ path = [] }) => path.map(([x, y]): Point => [signs[0] * x, signs[1] * y]));
}

function keptLine(frame: Frame, path: Point[], place: number): TemplateResult {
  const { colour, dash } = styleOf(place);
  return svg`<path class="line kept ${colour}" stroke-dasharray=${dash} d=${frame.line(seenPart(frame, path))}/>`;
}

function placeInWords({ format }: Screen, { axes }: Landscape, point: Point): string {
  return format.list(axes.map((axis, place) => `${plain(axis.symbol)} = ${format.short(point[place] as number, 4)}`));
}

/** The start's parameters, with the two on the axes at this point. */
function startingAt({ axes, signs }: Landscape, start: LayerParameters[], point: Point): LayerParameters[] {
  const moved = structuredClone(start);
  for (const [place, axis] of axes.entries()) {
    const { layer = 0, sum = 0, input = null } = parameterOf(axis) ?? {};
    const list = input === null ? moved[layer]?.biases : moved[layer]?.weights[sum];
    if (list) list[input ?? sum] = (signs[place] as number) * (point[place] as number);
  }
  return moved;
}

function startHandle(screen: Screen, frame: Frame, labels: Labels, picture: Landscape): Drawn {
  const say = screen.words.pictures.landscape;
  const { start, path } = picture;
  const [at] = path;
  if (!start || !at) return nothing;
  const grip = handle(screen, frame, {
    picture: "landscape",
    at,
    name: say.start,
    value: placeInWords(screen, picture, at),
    move: (to) => rerun({ parameters: startingAt(picture, start, to) }, screen.overview.step),
  });
  return svg`${labels.add(at, "quiet", say.drag, say.drag, [[0, 1]])}${grip}`;
}

function offTheMap(screen: Screen, frame: Frame, labels: Labels, here: Point): TemplateResult {
  const { left, right, bottom, top } = frame.window;
  const { at, arrow } = exitArrow(frame, [(left + right) / 2, (bottom + top) / 2], here, "forward");
  const text = screen.words.pictures.landscape.offMap;
  return svg`${arrow}${labels.avoid([at], 12).add(at, "forward", text)}`;
}

export function landscape(screen: Screen, width: number): Drawn {
  const { words, facts, overview, format } = screen;
  const say = words.pictures.landscape;
  const picture = facts.pictures.landscape(heldWindow(screen, "landscape"));
  if (!picture) return absent(say.needs);
  const { axes, path } = picture;
  const frame = new Frame(format, picture.window, width);
  const here: Point = [axes[0].value, axes[1].value];
  const stepped = screen.phase >= UPDATE && !facts.isAtEnd && frame.holds(here) ? picture.stepped : null;
  const kept = keptPaths(screen, picture);
  const starts = [...kept, path].map(([start]) => start && words.kept.from(placeInWords(screen, picture, start)));
  const labels = new Labels(frame).avoid([here, stepped ?? here], 8);
  for (const points of [...kept, path]) labels.avoidLine(points.slice(0, AVOIDED));
  const next =
    stepped &&
    svg`<path class="line next new" d=${frame.line([here, stepped])}/>${frame.dot(stepped, "new stepped", 4)}`;
  const nameOf = (axis: Term): TemplateResult =>
    svg`${parameterOf(axis)?.input === null ? words.pictures.bias : words.pictures.weight} ${symbol(axis.symbol)}`;
  const cost = screen.fixed(picture.cost);
  const isGroundMoving = screen.ui.drag?.picture === "curve" || (screen.isPlaying && path.length === 0);
  const drawing = frame.draw(
    {
      names: [nameOf(axes[0]), nameOf(axes[1])],
      summary: say.summary(
        format.whole(overview.update - 1),
        placeInWords(screen, picture, here),
        cost,
        frame.holds(here),
      ),
      hasControls: !!picture.start,
      ground: guard([picture.groundId, frame.width, isGroundMoving], () => ground(screen, frame, isGroundMoving)),
    },
    svg`${kept.map((points, place) => keptLine(frame, points, place))}
      <path class="line trail" d=${frame.line(seenPart(frame, path))}/>
      <path class="footprints" d=${frame.discs(path.slice(1, -1), 2.2)}/>
      ${next}
      ${frame.holds(here) ? frame.dot(here, "forward here") : offTheMap(screen, frame, labels, here)}
      ${startHandle(screen, frame, labels, picture)}`,
  );
  const place = frame.holds(here)
    ? nothing
    : html` · <span class="place">${placeInWords(screen, picture, here)}</span>`;
  const note = path.length ? say.key : say.othersHeld;
  return html`${drawing}
    ${caption(html`${words.cost.cost} <b class="number forward">${cost}</b>${place}<br>${note}`)}
    ${path.length ? keptLegend(screen, "ink", starts) : nothing}`;
}
