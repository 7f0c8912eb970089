// A network of one input, as a curve through its data. Points that were given as numbers can be dragged.
import { html, nothing, svg, type TemplateResult } from "lit";
import type { Fit, RowResult } from "../../generated/core.js";
import { rerun } from "../../lab/commands.js";
import { classStyle, type Drawn } from "../panels/parts.js";
import type { Screen } from "../screen.js";
import { Frame, type Point } from "./frame.js";
import { handle, heldWindow } from "./handle.js";
import { digits, symbol } from "./labels.js";
import { absent, caption } from "./marks.js";

/** Up to this many training rows, each shows its miss, and given ones can be dragged. */
const FEW_ROWS = 40;

type GivenRows = Record<"inputs" | "targets", number[][]>;

const pointOf = ({ at, target }: RowResult): Point => [at[0], target];

/** A column that is named by one letter is set as mathematics. */
const columnName = (name: string): unknown => (/^[a-z]$/i.test(name) ? symbol(name) : name);

function withPointAt({ inputs, targets }: GivenRows, row: number, [x, y]: Point): GivenRows {
  const moved = (rows: number[][], value: number): number[][] =>
    rows.map((numbers, place) => (place === row ? [value, ...numbers.slice(1)] : numbers));
  return { inputs: moved(inputs, x), targets: moved(targets, y) };
}

function handles(screen: Screen, frame: Frame, rows: RowResult[]): TemplateResult[] {
  const say = screen.words.pictures.curve;
  const data = screen.facts.config().data as GivenRows;
  return rows.map((row) =>
    handle(screen, frame, {
      picture: "curve",
      at: pointOf(row),
      name: say.point(screen.format.whole(row.number)),
      value: screen.format.list(pointOf(row).map((value) => screen.format.short(value))),
      radius: 4.5,
      move: (to) => rerun({ data: withPointAt(data, row.id, to) }, screen.overview.step),
    }),
  );
}

/** With one curve for each class, a row has its class's colour. */
function dots(frame: Frame, rows: RowResult[], curves: number): TemplateResult[] {
  const hasTestRows = rows.some(({ test }) => test);
  const kindOf = ({ test, classes }: RowResult): string =>
    `${test || !hasTestRows ? "solid" : "hollow"} ${test ? "test" : "train"} ${curves > 1 ? classStyle(classes?.actual ?? 0) : ""}`;
  return [...new Set(rows.map(kindOf))].reverse().map((kind) => {
    const points = rows.filter((row) => kindOf(row) === kind).map(pointOf);
    const isSmall = rows.length > 200 || kind.includes("test");
    return svg`<path class="points ${kind}" d=${frame.discs(points, isSmall ? 2.5 : 4)}/>`;
  });
}

function lineFormula({ format }: Screen, frame: Frame, { line, symbols }: Fit): Drawn {
  if (!line) return nothing;
  const [slope, intercept] = line;
  const number = (value: number): string => format.short(Math.abs(value) < 1e-12 ? 0 : value, 4);
  const rest = ` ${intercept < 0 ? "−" : "+"} ${number(Math.abs(intercept))}`;
  return svg`<text class="label corner forward" x=${frame.left + 12} y=${frame.top + 14}
    >${symbol(symbols[1])}${digits(` = ${number(slope)} `)}${symbol(symbols[0])}${digits(rest)}</text>`;
}

export function curve(screen: Screen, width: number): Drawn {
  const { words, facts, settings, overview, format } = screen;
  const say = words.pictures.curve;
  const picture = facts.pictures.fit(heldWindow(screen, "curve"));
  if (!picture) return absent(say.needs);
  const { rows, classes, axes, train, test } = facts.results;
  const frame = new Frame(format, picture.window, width);
  const isGiven = settings.data.kind === "given";
  const isFew = overview.trainingRows <= FEW_ROWS;
  const isDraggable = isGiven && isFew && classes.length === 0;
  const misses = rows
    .filter((row) => isFew && !row.test && frame.holds(pointOf(row)))
    .map((row) => frame.line([pointOf(row), [row.at[0], row.output]]));
  const curves = picture.curves.map((heights, place, all) => {
    const colour = all.length > 1 ? classStyle(place) : "forward";
    return svg`<path class="line graph ${colour}" d=${frame.line(frame.across(heights))}/>`;
  });
  const names: [unknown, unknown] = isGiven
    ? [
        svg`${words.pictures.input} ${symbol(picture.symbols[0])}`,
        svg`${words.pictures.output} ${symbol(picture.symbols[1])}`,
      ]
    : [columnName(axes[0].name), columnName(picture.target)];
  const summary = say.summary(format.whole(overview.rows), screen.fixed(train.cost), test && screen.fixed(test.cost));
  const drawing = frame.draw(
    { names, summary, hasControls: isDraggable },
    svg`<path class="misses" d=${misses.join("")}/>${curves}${lineFormula(screen, frame, picture)}
      ${isDraggable ? handles(screen, frame, rows) : dots(frame, rows, curves.length)}`,
  );
  const cost = html`${words.cost.cost} <b class="number forward">${screen.fixed(train.cost)}</b>`;
  const notes = [
    facts.has("landscape") || facts.has("train-test") ? null : cost,
    test && words.surface.key,
    isDraggable && say.drag,
  ].filter(Boolean);
  return html`${drawing}${caption(notes.map((note, place) => html`${place ? " · " : ""}${note}`))}`;
}
