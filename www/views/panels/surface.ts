// The network's output over the plane, with the data on it.
import { html, nothing } from "lit";
import { type PlaneWindow, type RowResult, ticksOf } from "../../generated/core.js";
import { adjust, type Command, restart, show } from "../../lab/commands.js";
import type { Ui } from "../../lab/ui.js";
import { numberField, select, toggle } from "../controls/fields.js";
import { curve } from "../pictures/curve.js";
import type { Screen } from "../screen.js";
import { type Colours, canvas, shareOf } from "./canvas.js";
import { generatedIn } from "./data.js";
import { classShape, type Drawn, heading } from "./parts.js";
import { picture } from "./picture.js";
import { predictions } from "./rows.js";

/** Room for the ticks, left and below. */
const MARGIN = 34;
/** A click removes a point within this share of the picture's side. */
const NEAR = 0.05;

type Tool = Ui["surface"]["tool"];

/** The plane, drawn in a square of `side` pixels. */
interface Square extends PlaneWindow {
  side: number;
}

function toolsOf({ facts, words, format }: Screen): [Tool, string][] {
  const say = words.surface;
  const { classes } = facts.results;
  const adders = classes.length
    ? classes.map((name, label): [Tool, string] => [label, say.add(name)])
    : [-1, 1].map((value): [Tool, string] => [value, say.add(format.short(value))]);
  return [["trace", say.trace], ...adders, ["remove", say.remove]];
}

/** A tool that other data offered may not be on offer now. */
function toolOf(screen: Screen): Tool {
  const { tool } = screen.ui.surface;
  return toolsOf(screen).some(([offered]) => offered === tool) ? tool : "trace";
}

function act(screen: Screen, { left, right, bottom, top }: PlaneWindow, x: number, y: number): void {
  const { dispatch, facts } = screen;
  const generated = generatedIn(screen);
  const tool = toolOf(screen);
  const distance = ({ at }: RowResult): number =>
    at.includes(NaN) ? Infinity : Math.hypot((at[0] - x) / (right - left), (at[1] - y) / (top - bottom));
  const nearest = facts.results.rows.reduce((best, row) => (distance(row) < distance(best) ? row : best));
  if (!generated || tool === "trace") {
    dispatch(show({ row: nearest.id }));
  } else if (tool !== "remove") {
    dispatch(restart({ data: { ...generated, added: [...(generated.added ?? []), [x, y, tool]] } }));
  } else if (distance(nearest) < NEAR) {
    dispatch(restart({ data: { ...generated, removed: [...(generated.removed ?? []), nearest.number] } }));
  }
}

function tools(screen: Screen, window: PlaneWindow): Drawn {
  const { surface } = screen.ui;
  const say = screen.words.surface;
  const tool = toolOf(screen);
  const set = (changes: Partial<Ui["surface"]>): Command => adjust({ surface: { ...surface, ...changes } });
  const typed = html`
    ${numberField(screen, { id: "x", name: "x₁", content: `${say.at} x₁` }, surface.x, (x) => set({ x }))}
    ${numberField(screen, { id: "y", name: "x₂" }, surface.y, (y) => set({ y }))}
    <button @click=${() => screen.ui.refused.x || screen.ui.refused.y || act(screen, window, surface.x, surface.y)}>${say.apply}</button>`;
  return html`<div class="group">
    ${select(say.click, toolsOf(screen), tool, (tool) => screen.dispatch(set({ tool })))}
    ${tool === "trace" ? nothing : typed}
  </div>`;
}

function paintOutput(screen: Screen, { side }: Square, context: CanvasRenderingContext2D, colour: Colours): void {
  const work = screen.isPlaying ? 2e6 : 2e7;
  const affordable = Math.floor(Math.sqrt(work / screen.overview.parameterCount));
  const cells = Math.max(12, Math.min(screen.isPlaying ? 56 : 160, affordable));
  // A class and how sure the network is, for each cell.
  const values = screen.facts.surface(cells);
  const image = picture(cells, cells, colour, (index) => ({
    label: values[2 * index] ?? 0,
    strength: 0.42 * (screen.display.cut ? 0.8 : Math.min(1, values[2 * index + 1] ?? 0)),
  }));
  context.drawImage(image, MARGIN, 0, side, side);
}

function paintRows(screen: Screen, square: Square, context: CanvasRenderingContext2D, colour: Colours): void {
  const { left, right, bottom, top, side } = square;
  const { rows } = screen.facts.results;
  const middle = generatedIn(screen) ? 0 : rows.reduce((sum, row) => sum + row.target / rows.length, 0);
  const place = ({ at }: RowResult): [number, number] => [
    MARGIN + (side * (at[0] - left)) / (right - left),
    (side * (top - at[1])) / (top - bottom),
  ];
  // One path for each kind of mark keeps hundreds of them cheap.
  const paths: string[] = [];
  for (const row of rows.filter(({ at }) => !at.includes(NaN))) {
    const label = row.classes?.actual ?? Number(row.target > middle);
    const kind = 2 * label + Number(row.test);
    paths[kind] = (paths[kind] ?? "") + classShape(label, ...place(row));
  }
  paths.forEach((path, kind) => {
    const shape = new Path2D(path);
    context.strokeStyle = colour(`class-${Math.floor(kind / 2) % 6}`);
    context.fillStyle = kind % 2 ? context.strokeStyle : colour("paper");
    context.fill(shape);
    context.stroke(shape);
  });
  const chosen = rows.find(({ id }) => id === screen.display.row);
  if (!chosen) return;
  const [x, y] = place(chosen);
  context.strokeStyle = colour("backward");
  context.lineWidth = 2.5;
  context.strokeRect(x - 9, y - 9, 18, 18);
}

function paintAxes(screen: Screen, square: Square, context: CanvasRenderingContext2D, colour: Colours): void {
  const { left, right, bottom, top, side } = square;
  const [xAxis, yAxis] = screen.facts.results.axes;
  context.fillStyle = colour("quiet");
  context.textAlign = "center";
  for (const { value, at } of ticksOf(Float64Array.of(left, right), MARGIN, MARGIN + side).ticks) {
    context.fillText(screen.format.short(value, 3), Math.min(at, MARGIN + side - 5), side + 10);
  }
  for (const { value, at } of ticksOf(Float64Array.of(bottom, top), side, 0).ticks) {
    context.fillText(screen.format.short(value, 3), MARGIN - 11, Math.max(at, 6), 20);
  }
  context.fillText(screen.name(xAxis.name), MARGIN + side / 2, side + 24);
  context.rotate(-Math.PI / 2);
  context.fillText(screen.name(yAxis.name), -side / 2, 6);
}

export function surface(screen: Screen, width: number): Drawn {
  const { display, overview, facts, dispatch } = screen;
  const say = screen.words.surface;
  const { window } = overview;
  if (!window) return facts.pictures.fit() ? html`${curve(screen, width)}${predictions(screen)}` : predictions(screen);
  const size = Math.min(width, 470);
  const square = { ...window, side: size - MARGIN };
  const drawing = canvas({ width: size, height: size }, say.summary, (context, colour) => {
    for (const paint of [paintOutput, paintRows, paintAxes]) paint(screen, square, context, colour);
  });
  const onClick = (event: MouseEvent): void => {
    const share = shareOf(event, event.target as Element);
    const across = (share.across * size - MARGIN) / square.side;
    const down = (share.down * size) / square.side;
    if (across < 0 || down > 1) return;
    act(
      screen,
      window,
      window.left + across * (window.right - window.left),
      window.top - down * (window.top - window.bottom),
    );
  };
  const cut = toggle(say.cut, display.cut, () => dispatch(show({ cut: !display.cut })));
  return html`${heading(say.title, nothing, cut)}
    <div class="clickable" @click=${onClick}>${drawing}</div>
    <p class="quiet small">${say.key}${facts.results.classes.length ? nothing : ` · ${say.regression(!generatedIn(screen))}`}</p>
    ${generatedIn(screen) ? tools(screen, window) : nothing}`;
}
