// The network's output over the plane, and the same in small inside each hidden unit.
import { html, nothing } from "lit-html";
import { type RowResult, ticksOf } from "../../generated/core.js";
import { perLab, typedNumber } from "../../lab/lab.js";
import { short } from "../../wording/numbers.js";
import { rgba } from "../colours.js";
import { select, textField, toggle } from "../controls/fields.js";
import { type Overlay, outline } from "../diagram/outline.js";
import type { Scene } from "../screen.js";
import { type Colours, canvas, shareOf } from "./canvas.js";
import { generatedIn } from "./data.js";
import { diagram } from "./diagram.js";
import type { Drawn } from "./index.js";
import { classShape, heading } from "./parts.js";
import { predictions } from "./rows.js";

/** Room for the ticks, left and below. */
const MARGIN = 34;
const MAP_CELLS = 20;
const MOST_MAPS = 64;

/** What a click does: a number adds a point with that target. */
const toolOf = perLab<{ tool: "trace" | "remove" | number; x: string; y: string }>(() => ({
  tool: "trace",
  x: "0",
  y: "0",
}));

/** `cell` gives a class and a strength from 0 to 1. The browser smooths the pixels as it enlarges them. */
function picture(
  width: number,
  height: number,
  colour: Colours,
  cell: (index: number) => [number, number],
): HTMLCanvasElement {
  const [image, tints] = [
    new ImageData(width, height),
    [0, 1, 2, 3, 4, 5].map((label) => rgba(colour(`class-${label}`))),
  ];
  const pixels = new DataView(image.data.buffer);
  for (let index = 0; index < width * height; index++) {
    const [label, strength] = cell(index);
    pixels.setUint32(4 * index, ((tints[label % 6] ?? 0) & ~255) | (255 * Math.max(0, Math.min(1, strength))));
  }
  const source = Object.assign(document.createElement("canvas"), { width, height });
  source.getContext("2d")?.putImageData(image, 0, 0);
  return source;
}

function act(scene: Scene, x: number, y: number): void {
  const { lab, survey, overview } = scene;
  const [generated, { tool }] = [generatedIn(scene), toolOf(lab)];
  const [[left, right], [bottom, top]] = overview.window ?? [
    [0, 1],
    [0, 1],
  ];
  const distance = ({ at }: RowResult): number =>
    Math.hypot((at[0] - x) / (right - left), (at[1] - y) / (top - bottom)) || Number(at.includes(NaN));
  const nearest = survey.rows.reduce((best, row) => (distance(row) < distance(best) ? row : best));
  if (!generated || tool === "trace") lab.show({ row: nearest.id });
  else if (tool !== "remove")
    lab.restart({ data: { ...generated, added: [...(generated.added ?? []), [x, y, tool]] } });
  else if (distance(nearest) < 0.05)
    lab.restart({ data: { ...generated, removed: [...(generated.removed ?? []), nearest.number] } });
}

function tools(scene: Scene): Drawn {
  const { lab, survey, words } = scene;
  const [state, say] = [toolOf(lab), words.surface];
  const targets = survey.classes.length
    ? survey.classes.map((name, label): [number, string] => [label, say.add(name)])
    : [-1, 1].map((value): [number, string] => [value, say.add(short(value))]);
  const options: [typeof state.tool, string][] = [["trace", say.trace], ...targets, ["remove", say.remove]];
  if (!options.some(([tool]) => tool === state.tool)) state.tool = "trace";
  const atTyped = (): void => {
    let point: [number, number] = [0, 0];
    if (lab.attempt(() => (point = [typedNumber(state.x), typedNumber(state.y)]))) act(scene, ...point);
  };
  return html`<div class="group">${select(say.click, options, state.tool, (tool) => lab.set(state, { tool }))}
    ${
      state.tool === "trace"
        ? nothing
        : html`${textField(`${say.at} x₁`, state.x, (x) => lab.set(state, { x }))}${textField("x₂", state.y, (y) => lab.set(state, { y }))}
          <button @click=${atTyped}>${say.apply}</button>`
    }</div>`;
}

export function surface(scene: Scene, width: number): Drawn {
  const { lab, look, words, overview, survey } = scene;
  if (!overview.window) return predictions(scene);
  const [[left, right], [bottom, top]] = overview.window;
  const side = Math.min(width, 470) - MARGIN;
  const cells = Math.max(
    16,
    Math.min(
      lab.player.isPlaying ? 56 : 160,
      Math.floor(Math.sqrt((lab.player.isPlaying ? 2e6 : 2e7) / overview.parameterCount)),
    ),
  );
  const values = scene.engine.surface(cells);
  const middle = survey.rows.reduce((sum, row) => sum + row.target / survey.rows.length, 0);
  const place = ({ at }: RowResult): [number, number] => [
    MARGIN + (side * (at[0] - left)) / (right - left),
    (side * (top - at[1])) / (top - bottom),
  ];
  const paint = (context: CanvasRenderingContext2D, colour: Colours): void => {
    const strength = (index: number): number => 0.42 * (look.cut ? 0.8 : Math.min(1, values[2 * index + 1] ?? 0));
    context.drawImage(
      picture(cells, cells, colour, (index) => [values[2 * index] ?? 0, strength(index)]),
      MARGIN,
      0,
      side,
      side,
    );
    // One path for each kind of mark keeps hundreds of them cheap.
    const paths: string[] = [];
    for (const row of survey.rows) {
      const label = row.classes?.[0] ?? Number(row.target > (generatedIn(scene) ? 0 : middle));
      const kind = 2 * label + Number(row.test);
      if (!row.at.includes(NaN)) paths[kind] = (paths[kind] ?? "") + classShape(label, ...place(row));
    }
    paths.forEach((path, kind) => {
      const [shape, tint] = [new Path2D(path), colour(`class-${(kind >> 1) % 6}`)];
      Object.assign(context, { strokeStyle: tint, fillStyle: kind % 2 ? tint : colour("paper") });
      context.fill(shape);
      context.stroke(shape);
    });
    for (const [x, y] of survey.rows.filter(({ id }) => id === look.row).map(place)) {
      Object.assign(context, { strokeStyle: colour("backward"), lineWidth: 2.5 });
      context.strokeRect(x - 9, y - 9, 18, 18);
    }
    Object.assign(context, { fillStyle: colour("quiet"), textAlign: "center" });
    for (const { value, at } of ticksOf(Float64Array.of(left, right), MARGIN, MARGIN + side).ticks)
      context.fillText(short(value, 3), Math.min(at, MARGIN + side - 5), side + 10);
    for (const { value, at } of ticksOf(Float64Array.of(bottom, top), side, 0).ticks)
      context.fillText(short(value, 3), MARGIN - 11, Math.max(at, 6), 20);
    context.fillText(scene.name(survey.axes[0][0]), MARGIN + side / 2, side + 24);
    context.rotate(-Math.PI / 2);
    context.fillText(scene.name(survey.axes[1][0]), -side / 2, 6);
  };
  const onClick = (event: MouseEvent): void => {
    const [across = 0, down = 0] = shareOf(event, event.target as Element).map(
      (share) => (share * (side + MARGIN)) / side,
    );
    const x = across - MARGIN / side;
    if (x >= 0 && down <= 1) act(scene, left + x * (right - left), top - down * (top - bottom));
  };
  return html`${heading(
    words.surface.title,
    nothing,
    toggle(words.surface.cut, !!look.cut, () => lab.show({ cut: !look.cut })),
  )}
    <div class="clickable" @click=${onClick}>${canvas({ width: side + MARGIN, height: side + MARGIN }, words.surface.summary, paint)}</div>
    <p class="quiet small">${words.surface.key}${survey.classes.length ? nothing : ` · ${words.surface.regression}`}</p>
    ${generatedIn(scene) ? tools(scene) : nothing}`;
}

export function maps(scene: Scene, width: number): Drawn {
  const { overview, words, recipe } = scene;
  const hidden = (recipe.layers ?? []).slice(0, -1).map(({ units }) => units);
  if (!overview.window || !hidden.length || Math.max(...hidden) > 32 || hidden.reduce((a, b) => a + b) > MOST_MAPS)
    return diagram(scene, width);
  const values = scene.engine.unitMaps(MAP_CELLS);
  const overlay: Overlay = (centres, size, height) =>
    canvas({ width, height }, "", (context, colour) => {
      const strip = picture(MAP_CELLS, MAP_CELLS * centres.length, colour, (index) => [
        Number((values[index] ?? 0) > 0),
        0.75 * Math.abs(values[index] ?? 0),
      ]);
      context.beginPath();
      for (const [x, y] of centres) context.roundRect(x - size / 2, y - size / 2, size, size, size / 2);
      context.clip();
      for (const [unit, [x, y]] of centres.entries())
        context.drawImage(strip, 0, unit * MAP_CELLS, MAP_CELLS, MAP_CELLS, x - size / 2, y - size / 2, size, size);
    });
  return html`${heading(words.diagram.title, `${words.surface.maps} · ${words.diagram.note}`)}${outline(scene, width, overlay)}`;
}
