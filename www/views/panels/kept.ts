// Runs that were kept for comparison, each labelled with what differed.
import { html, nothing, type TemplateResult } from "lit";
import { biasKindOf } from "../../api/catalogue.js";
import type { DataSummary, KeptRun, Settings, TimeAxis } from "../../generated/core.js";
import type { Words } from "../../wording/index.js";
import { linkButton } from "../controls/fields.js";
import type { Screen } from "../screen.js";
import type { Line } from "./chart.js";
import { PLANE_INPUTS } from "./data.js";

interface Run extends Pick<KeptRun, "settings" | "lastEdit"> {
  /** Its starting weights in words, where they are few enough. */
  start?: string;
}

/** Each has its own dash, so that colour is not the only sign. */
export function styleOf(place: number): { colour: string; dash: number } {
  return { colour: `class-${(place % 5) + 1}`, dash: [7, 2, 12, 4, 20][place % 5] ?? 0 };
}

export function keptLines(kept: readonly KeptRun[], axis: TimeAxis): Line[] {
  return kept.map((run, place) => ({ points: axis === "epochs" ? run.byEpoch : run.byUpdate, ...styleOf(place) }));
}

/** Given numbers have no name, so each different set of them gets a number. `ids` are those of all the runs. */
function ordinal(id: string | null, ids: (string | null)[]): number {
  return [...new Set(ids)].filter(Boolean).indexOf(id) + 1;
}

function dataId(data: DataSummary): string | null {
  return data.kind === "given" || data.kind === "table" ? data.id : null;
}

function describeData(data: DataSummary, all: Settings[], words: Words): string[] {
  const say = words.kept;
  if (data.kind === "built-in") return [say.builtIn[data.name]];
  if (data.kind !== "generated")
    return [
      say.ownData(
        ordinal(
          data.id,
          all.map((other) => dataId(other.data)),
        ),
      ),
    ];
  const { shape, noise = 0, points = 0, added = [], removed = [] } = data.generated;
  return [
    words.data.shapes[shape],
    `${words.data.noise} ${words.format.percent(noise, 0)}`,
    words.nouns.point.many(words.format.whole(points)),
    added.length + removed.length ? say.editedPoints(added.length, removed.length) : "",
  ];
}

/** Every setting that can change the curve. The data's facts come last, because their number varies. */
function describe({ settings, start }: Run, all: Settings[], words: Words): string[] {
  const names = words.settings;
  const { layers, batch, givenStart } = settings;
  const starts = all.map((other) => other.givenStart);
  return [
    ...(["rate", "l1", "l2", "seed"] as const).map((key) => `${names[key]} ${words.format.short(settings[key])}`),
    layers.map(({ units }) => units).join("–"),
    layers
      .map(({ activation }) => words.activations[activation])
      .filter((name, i, names) => name !== names[i - 1])
      .join(", "),
    words.kept.setting(names.bias, [...new Set(layers.map((layer) => words.biases[biasKindOf(layer)]))].join(" / ")),
    words.losses[settings.loss],
    words.kept.setting(names.reduction, words.reductions[settings.reduction]),
    words.kept.setting(names.batch, batch === "all" ? names.all : words.format.whole(batch)),
    words.optimizers[settings.optimizer] +
      (settings.optimizer === "momentum" ? ` ${words.format.short(settings.momentum)}` : ""),
    settings.features.map((input) => PLANE_INPUTS[input]).join(" "),
    givenStart ? (start ?? words.kept.givenWeights(ordinal(givenStart, starts))) : words.init(settings.init),
    words.kept.setting(names.scale, words.scales[settings.scale]),
    ...(["shuffle", "trainBiases"] as const).map((key) => `${names[key]} ${settings[key] ? "✓" : "✕"}`),
    `${words.data.testShare} ${words.format.percent(settings.testShare, 0)}`,
    `${words.data.seed} ${settings.dataSeed}`,
    ...describeData(settings.data, all, words),
  ];
}

function labels(runs: Run[], words: Words): string[] {
  const all = runs.map((run) => run.settings);
  const described = runs.map((run) => describe(run, all, words));
  return runs.map(({ lastEdit }, place) => {
    const facts = described[place] ?? [];
    const own = facts.filter((fact, key) => fact && described.some((other) => other[key] !== fact));
    // The data matters most, so it leads.
    const data = own.filter((fact) => describeData((all[place] as Settings).data, all, words).includes(fact));
    const edited = lastEdit ? [words.kept.edited(words.format.whole(lastEdit + 1))] : [];
    return words.format.list([...new Set([...data, ...own, ...edited])]) || words.kept.run(place + 1);
  });
}

/** A sample of the line of each kept run and then of the present one, with its label. `starts` is in that order. */
export function runKeys(
  { kept, words, settings, overview }: Screen,
  ownColour: string,
  starts: (string | undefined)[] = [],
): TemplateResult[] {
  const runs = [...kept, { settings, lastEdit: overview.lastEdit }].map((run, place) => ({
    ...run,
    start: starts[place],
  }));
  return labels(runs, words).map((label, place) => {
    const { colour, dash } = place < kept.length ? styleOf(place) : { colour: ownColour, dash: 0 };
    return html`<span class="key"><svg width="30" height="6" aria-hidden="true">
      <path d="M0 3h30" stroke-dasharray=${dash} .style=${`stroke: var(--${colour}); stroke-width: 2`}/></svg> ${label}</span>`;
  });
}

export function keptLegend(screen: Screen, ownColour = "forward", starts?: (string | undefined)[]): TemplateResult {
  const { kept, words, settings, overview, dispatch } = screen;
  const hasRun = overview.span.last > 0;
  const keep = (): unknown => hasRun && dispatch({ type: "keep-run" });
  const clear = linkButton(words.kept.forget, () => dispatch({ type: "clear-kept-runs" }));
  const hasUnlikeLosses = kept.some(
    (run) => run.settings.loss !== settings.loss || run.settings.reduction !== settings.reduction,
  );
  return html`<div class="legend">
      <button class="link" aria-disabled=${!hasRun} @click=${keep}>${words.kept.keep}</button>
      ${kept.length ? [runKeys(screen, ownColour, starts), clear] : nothing}
    </div>
    ${hasUnlikeLosses ? html`<p class="quiet small">${words.kept.unlikeLosses}</p>` : nothing}`;
}
