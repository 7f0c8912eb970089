// The cost over the run, with any runs that were kept; or the derivatives over the run.
import { html, nothing, type TemplateResult } from "lit-html";
import type { Curve } from "../../generated/core.js";
import { ERROR, UPDATE } from "../../lab/phases.js";
import { fixed, whole } from "../../wording/numbers.js";
import { toggle } from "../controls/fields.js";
import type { Scene } from "../screen.js";
import { type Axis, chart, type Line } from "./chart.js";
import type { Drawn } from "./index.js";
import { keptLegend, keptLines } from "./kept.js";
import { heading } from "./parts.js";
import { slope } from "./slope.js";

/** Up to this many points, each has a dot. */
const DOTTED = 40;
/** With more lines than this, only the chosen one is named. */
const NAMED_LINES = 9;

/** The axis of a run with an end grows in tens, so that its first updates can be told apart. */
function reach(soFar: number, end: number | null | undefined): number {
  return end ? Math.min(end, 10 ** Math.ceil(Math.log10(soFar + 2))) : 10;
}

export function cost(scene: Scene, width: number): Drawn {
  const { lab, look, words, overview } = scene;
  const kinds = (["cost", "derivatives", "slope"] as const).filter((kind) => kind !== "slope" || scene.shows("slope"));
  const kind = (!scene.isHurried && kinds.find((kind) => kind === look.chart)) || "cost";
  const isMain = scene.panels[0]?.includes("cost") || !scene.has("derivatives");
  const size = { width, height: isMain ? 270 : 196, isMoving: lab.player.isPlaying };
  const tools = html`${kinds.map((chart) => toggle(words.cost[chart], chart === kind, () => lab.show({ chart })))}
    ${kind === "slope" ? nothing : toggle(words.cost.log, !!look.log, () => lab.show({ log: !look.log }))}`;
  if (kind === "slope") return slope(scene, size, tools);
  const updates: Axis = {
    name: words.cost.update,
    covers: [0, reach(overview.span[1], overview.goal), overview.span[1]],
    whole: true,
  };
  if (kind === "derivatives") {
    const y = { name: look.log ? words.cost.size : words.columns.derivative, covers: [0], log: look.log };
    return html`${heading(words.cost.derivativesTitle, nothing, tools)}${chart({ ...size, x: updates, y, lines: trends(scene), summary: words.cost.derivativesSummary })}`;
  }

  // Updates of different sizes are not comparable, so such runs are set against epochs.
  const batches = new Set([overview, ...lab.kept].map((run) => run.batchesPerEpoch));
  const byEpoch = batches.size > 1 || (overview.batchesPerEpoch > 1 && (!!overview.goal || overview.epoch >= 5));
  const curve = scene.curve(byEpoch);
  const x = byEpoch
    ? {
        name: words.cost.epoch,
        covers: [0, reach(overview.span[1] / overview.batchesPerEpoch, look.epochs)],
        whole: true,
      }
    : updates;
  const y = {
    name: curve.epochMeans
      ? words.cost.meanCost
      : overview.batchesPerEpoch > 1
        ? words.cost.batchCost
        : words.cost.cost,
    covers: [0],
    log: look.log,
  };
  const [first, last] = [curve.points[0]?.[1] ?? 0, curve.points.at(-1)?.[1] ?? 0];
  const summary = words.cost.summary(fixed(first), fixed(last), whole(overview.span[1]));
  return html`${heading(byEpoch ? words.cost.byEpoch : words.cost.byUpdate, caption(scene), tools)}
    ${chart({ ...size, x, y, summary, lines: [...floor(scene, x), ...keptLines(lab.kept, byEpoch), ...run(scene, curve), ...testLine(scene, curve)] })}
    ${isMain || lab.kept.length ? keptLegend(scene) : nothing}`;
}

function caption(scene: Scene): TemplateResult | string {
  const { words, digits, phase, recipe } = scene;
  if (scene.isHurried) return "";
  if (!scene.has("phases"))
    return words.cost.now(words.losses[recipe.loss ?? "squared"], fixed(scene.survey.train.cost, digits));
  const [before, after] = scene.sheet.cost;
  if (phase < ERROR) return "";
  return html`${fixed(before, digits)} ${phase >= UPDATE && after !== null ? html`→ <b class="number new">${fixed(after, digits)}</b>` : nothing}`;
}

/** What lies ahead of the present step is drawn faintly. */
function run(scene: Scene, { points, now }: Curve): Line[] {
  if (scene.phase === 0 && scene.overview.span[1] === 0) return [];
  const past = points.filter(([at]) => at < now || (at === now && scene.phase % UPDATE === 0));
  const ahead = scene.overview.span[1] > scene.overview.step ? points.slice(Math.max(0, past.length - 1)) : [];
  return [
    { points: ahead, colour: "faint" },
    { points: past, colour: "forward", width: past.length > 600 ? 1 : 2, dot: points.length <= DOTTED ? 2.5 : 0 },
    { points: past.slice(-1), colour: scene.phase === UPDATE && now > 0 ? "new" : "forward", dot: 4.5 },
  ];
}

function testLine({ words }: Scene, { test }: Curve): Line[] {
  return test.length ? [{ points: test, colour: "ink", width: 1.5, dash: 3, symbol: words.predictions.test }] : [];
}

function floor(scene: Scene, x: Axis): Line[] {
  const floor = scene.recipe.loss === "cross-entropy" && !scene.isHurried ? scene.survey.floor : 0;
  const points: [number, number][] = [
    [0, floor],
    [Math.max(...x.covers), floor],
  ];
  return floor > 0 ? [{ points, colour: "quiet", width: 1, dash: 4, note: scene.words.cost.floor(fixed(floor)) }] : [];
}

function trends(scene: Scene): Line[] {
  const trends = scene.engine.trends();
  const chosen = scene.sheet.chosen.parameter.spot;
  const lines = trends.map(({ points, symbol, spot }): Line => {
    const isChosen = spot === chosen;
    const name = isChosen || trends.length <= NAMED_LINES ? symbol : undefined;
    return {
      points,
      symbol: name,
      colour: isChosen ? "backward" : "quiet",
      width: isChosen ? 2.5 : 1,
      dot: points.length <= 2 ? 2 : 0,
    };
  });
  return lines.sort((a, b) => (a.width ?? 0) - (b.width ?? 0));
}

export function listing({ overview, words, recipe, digits }: Scene): Drawn {
  const every = recipe.listEvery;
  if (!every) return nothing;
  const costs = new Map(overview.listed.filter(([step]) => step <= overview.step));
  const steps = Array.from(
    { length: Math.min(21, Math.floor((overview.goal ?? 10 * every) / every) + 1) },
    (_, i) => i * every,
  );
  const entry = (step: number): TemplateResult => {
    const cost = costs.get(step);
    return html`<div><dt>${whole(step)}</dt><dd class="number">${cost === undefined ? "–" : fixed(cost, digits)}</dd></div>`;
  };
  return html`${heading(words.cost.listing(whole(every)))}<dl>${steps.map(entry)}</dl>`;
}
