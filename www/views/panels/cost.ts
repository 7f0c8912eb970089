// The cost over the run, with any runs that were kept; or the derivatives over the run.
import { html, nothing, type TemplateResult } from "lit";
import { isSameParameter } from "../../api/quantity.js";
import { DERIVATIVES, ERROR, UPDATE } from "../../api/state.js";
import type { ChartKind, Curve, TimeAxis, Trend } from "../../generated/core.js";
import { show } from "../../lab/commands.js";
import { checkbox } from "../controls/fields.js";
import type { Screen } from "../screen.js";
import { type Axis, chart, type Line, type Size } from "./chart.js";
import { keptLegend, keptLines } from "./kept.js";
import { type Drawn, heading } from "./parts.js";
import { slope } from "./slope.js";

/** Up to this many points, each has a dot. */
const DOTTED = 40;
/** With more lines than this, only the chosen one is named. */
const NAMED_LINES = 9;
/** Until this many epochs are made, the cost of each small batch can still be told apart. */
const FEW_EPOCHS = 5;
/** More marks than this would hide the curve. */
const MARKED_EDITS = 20;

export function cost(screen: Screen, width: number): Drawn {
  const { display, words, overview, facts, dispatch } = screen;
  // The slope is measured by some twenty passes over the batch.
  const hasSlope = screen.shows("slope") && !overview.isUpdateSlow;
  const kinds: ChartKind[] = hasSlope ? ["cost", "derivatives", "slope"] : ["cost", "derivatives"];
  const kind = kinds.includes(display.chart) && !screen.isHurried ? display.chart : "cost";
  const isMain = overview.columns.left.includes("cost") || !facts.has("derivatives");
  const size = { width, height: isMain ? 270 : 196, isMoving: screen.isPlaying };
  const tab = (chart: ChartKind): TemplateResult =>
    html`<button class="tab" aria-pressed=${chart === kind} @click=${() => dispatch(show({ chart }))}>${words.cost[chart]}</button>`;
  // It keeps its room where it does not apply, so that the tabs stay under the pointer.
  const scale = html`<span class="scale ${kind === "slope" ? "unused" : ""}">
    ${checkbox(words.cost.log, display.log, (log) => dispatch(show({ log })))}</span>`;
  const tools = html`${kinds.map(tab)}${scale}`;
  if (kind === "slope") return slope(screen, size, tools);
  if (kind === "derivatives") return derivativeChart(screen, size, tools);
  return html`${costChart(screen, size, tools)}${isMain || screen.kept.length ? keptLegend(screen) : nothing}`;
}

/** The axis of a run with an end grows in tens, so that its first updates can be told apart. */
function reach(soFar: number, end: number | null): number {
  return end ? Math.min(end, 10 ** Math.ceil(Math.log10(soFar + 2))) : 10;
}

function timeAxis({ words, overview, display }: Screen, axis: TimeAxis): Axis {
  const { last } = overview.span;
  if (axis === "updates")
    return { name: words.cost.update, covers: [0, reach(last, overview.goal), last], whole: true };
  return { name: words.cost.epoch, covers: [0, reach(last / overview.batchesPerEpoch, display.epochs)], whole: true };
}

function axisFor({ overview, kept }: Screen): TimeAxis {
  // Updates of different sizes are not comparable, so such runs are set against epochs.
  if (kept.some((run) => run.batchesPerEpoch !== overview.batchesPerEpoch)) return "epochs";
  const isLong = overview.epoch >= FEW_EPOCHS || (overview.subject === "trained-network" && overview.goal !== null);
  return overview.batchesPerEpoch > 1 && isLong ? "epochs" : "updates";
}

/** The cost that the chart ends on, as far as the update is revealed. */
function present({ phase }: Screen, { before, after }: Curve): [number, number] | null {
  return (phase === UPDATE && after) || before;
}

/** For a screen reader, after each move. */
export function spokenCost(screen: Screen): string {
  const { overview, words, facts, format } = screen;
  if (screen.isPlaying || screen.isHurried || overview.step === 0 || facts.has("practice")) return "";
  const { before, after } = facts.curve(axisFor(screen));
  const point = after ?? before;
  return point ? words.announce(format.whole(overview.step), screen.fixed(point[1])) : "";
}

function costChart(screen: Screen, size: Size, tools: TemplateResult): TemplateResult {
  const { words, overview, display, format } = screen;
  const say = words.cost;
  const axis = axisFor(screen);
  const curve = screen.facts.curve(axis, screen.isHurried);
  const hasBatches = overview.batchesPerEpoch > 1;
  const x = timeAxis(screen, axis);
  const name = !hasBatches ? say.cost : axis === "epochs" ? say.epochCost[screen.settings.reduction] : say.batchCost;
  const first = (curve.past[0] ?? curve.before)?.[1] ?? 0;
  const last = (present(screen, curve) ?? curve.past.at(-1))?.[1] ?? 0;
  const summary = say.summary(format.fixed(first), format.fixed(last), format.whole(overview.step));
  const isNew = overview.span.last === 0 && screen.kept.length === 0 && !screen.isPrinting;
  const hint = isNew ? say.start : undefined;
  const lines = [
    ...floor(screen, x),
    ...keptLines(screen.kept, axis),
    ...editMarks(screen, curve),
    ...run(screen, curve),
    ...testLine(screen, curve),
  ];
  return html`${heading(axis === "epochs" ? say.byEpoch : say.byUpdate, caption(screen, curve, axis), tools)}
    ${chart({ ...size, format: screen.format, x, y: { name, covers: [0], log: display.log }, summary, lines, hint })}`;
}

/** It has the numbers of the chart's last two dots. */
function caption(screen: Screen, { before, after }: Curve, axis: TimeAxis): TemplateResult | string {
  const { words, phase, settings, overview } = screen;
  if (!before || phase < ERROR) return "";
  const rows = overview.batchesPerEpoch === 1 ? "" : axis === "epochs" ? words.cost.ofAllRows : words.cost.ofBatch;
  const whose = [rows, screen.hasPenalty ? words.cost.withPenalty : ""].filter(Boolean);
  const text = screen.fixed(before[1]);
  if (!after) return words.notices.join([...whose, words.cost.now(words.losses[settings.loss], text)]);
  const result = html`→ <b class="number new">${screen.fixed(after[1])}</b>`;
  return html`${words.notices.join([...whose, text])} ${phase === UPDATE ? result : nothing}`;
}

/** What lies ahead of the present step is drawn faintly. */
function run(screen: Screen, curve: Curve): Line[] {
  const { phase, overview } = screen;
  const after = phase === UPDATE ? curve.after : null;
  const past = [...curve.past, curve.before, after].filter((point) => point !== null);
  const ahead = overview.span.last > overview.step ? [...past.slice(-1), ...curve.ahead] : [];
  const dot = past.length + ahead.length <= DOTTED ? 2.5 : 0;
  return [
    { points: ahead, colour: "faint" },
    { points: past, colour: "forward", width: past.length > 600 ? 1 : 2, dot },
    { points: past.slice(-1), colour: phase === UPDATE && overview.step > 0 ? "new" : "forward", dot: 4.5 },
  ];
}

/** An edit can move the cost, and that must not pass for the work of an update. */
function editMarks({ words }: Screen, { past, before, after, edits }: Curve): Line[] {
  const costs = [...past, before, after].flatMap((point) => (point ? [point[1]] : []));
  const highest = Math.max(...costs);
  const lowest = Math.min(...costs);
  // The word hangs from the line's last point: under the curve, if there is room above the axis.
  const ends = lowest > highest / 8 ? [highest, lowest] : [lowest, highest];
  return edits.slice(-MARKED_EDITS).map((at, place, marked) => ({
    points: ends.map((cost): [number, number] => [at, cost]),
    colour: "quiet",
    width: 1,
    dash: 2,
    note: place === marked.length - 1 ? words.cost.edited : undefined,
  }));
}

function testLine({ words, display }: Screen, { test }: Curve): Line[] {
  if (!display.testCurve || test.length === 0) return [];
  return [{ points: test, colour: "ink", width: 1.5, dash: 3, symbol: words.predictions.test }];
}

function floor({ facts, words, isHurried, format }: Screen, x: Axis): Line[] {
  const floor = isHurried ? 0 : facts.results.floor;
  if (floor <= 0) return [];
  const points = [0, Math.max(...x.covers)].map((at): [number, number] => [at, floor]);
  return [{ points, colour: "quiet", width: 1, dash: 4, note: words.cost.floor(format.fixed(floor)) }];
}

function derivativeChart(screen: Screen, size: Size, tools: TemplateResult): TemplateResult {
  const { words, display, facts } = screen;
  const line = ({ points, symbol, parameter }: Trend): Line => {
    const isChosen = isSameParameter(parameter, facts.report.chosen.parameter);
    return {
      points: screen.phase >= DERIVATIVES ? points : points.slice(0, -1),
      symbol: isChosen || facts.trends.length <= NAMED_LINES ? symbol : undefined,
      colour: isChosen ? "backward" : "quiet",
      width: isChosen ? 2.5 : 1,
      dot: points.length <= 2 ? 2 : 0,
    };
  };
  const lines = facts.trends.map(line).sort((a, b) => (a.width ?? 0) - (b.width ?? 0));
  const y = { name: display.log ? words.cost.size : words.columns.derivative, covers: [0], log: display.log };
  return html`${heading(words.cost.derivativesTitle, nothing, tools)}
    ${chart({ ...size, format: screen.format, x: timeAxis(screen, "updates"), y, lines, summary: words.cost.derivativesSummary })}`;
}
