// Runs that were kept for comparison, each labelled with what differed.
import { html, nothing, type TemplateResult } from "lit-html";
import type { Recipe } from "../../generated/core.js";
import type { KeptRun } from "../../lab/lab.js";
import type { Words } from "../../wording/index.js";
import { short, whole } from "../../wording/numbers.js";
import type { Scene } from "../screen.js";
import type { Line } from "./chart.js";
import { PLANE_INPUTS } from "./data.js";

type Run = Pick<KeptRun, "recipe" | "editedAt">;

/** Each has its own dash, so that colour is not the only sign. */
const styleOf = (place: number): { colour: string; dash: number } => ({
  colour: `class-${(place % 5) + 1}`,
  dash: [7, 2, 12, 4, 20][place % 5] ?? 0,
});

export function keptLines(kept: KeptRun[], byEpoch: boolean): Line[] {
  return kept.map((run, place) => ({ points: (byEpoch ? run.byEpoch : run.byUpdate).points, ...styleOf(place) }));
}

function describe(recipe: Recipe, words: Words): string[] {
  const { settings } = words;
  const numbers = (["rate", "l1", "l2", "seed"] as const).map((key) => `${settings[key]} ${short(recipe[key] ?? 0)}`);
  return [
    ...numbers,
    recipe.layers?.map(({ units }) => units).join("–") ?? "",
    [...new Set(recipe.layers?.map(({ activation }) => words.activations[activation]))].join(", "),
    words.losses[recipe.loss ?? "squared"],
    `${settings.batch} ${typeof recipe.batch === "number" ? whole(recipe.batch) : settings.all}`,
    words.optimizers[recipe.optimizer ?? "sgd"],
    recipe.features?.map((input) => PLANE_INPUTS[input]).join(" ") ?? "",
    words.init(recipe.init ?? "scaled"),
    `${settings.scale} ${words.scales[recipe.scale ?? "none"]}`,
    ...(["shuffle", "trainBiases"] as const).map((key) => `${settings[key]} ${recipe[key] ? "✓" : "✕"}`),
  ];
}

function labels(runs: Run[], words: Words): string[] {
  const facts = runs.map((run) => describe(run.recipe, words));
  return runs.map(({ editedAt }, i) => {
    const own = (facts[i] ?? []).filter((fact, key) => facts.some((other) => other[key] !== fact));
    return [...own, ...(editedAt ? [words.kept.edited(whole(editedAt + 1))] : [])].join(", ") || words.kept.run(i + 1);
  });
}

export function keptLegend({ lab, words, recipe, overview }: Scene): TemplateResult {
  const runs = [...lab.kept, { recipe, editedAt: overview.editedAt }];
  const entry = (label: string, place: number): TemplateResult => {
    const { colour, dash } = place < lab.kept.length ? styleOf(place) : { colour: "forward", dash: 0 };
    return html`<span class="key"><svg width="30" height="6" aria-hidden="true">
      <path d="M0 3h30" stroke-dasharray=${dash} .style=${`stroke: var(--${colour}); stroke-width: 2`}/></svg> ${label}</span>`;
  };
  const forget = (): void => lab.set(lab, { kept: [] });
  return html`<div class="legend">
      <button class="link" aria-disabled=${overview.span[1] === 0} @click=${() => overview.span[1] && lab.keep()}>${words.kept.keep}</button>
      ${lab.kept.length ? [labels(runs, words).map(entry), html`<button class="link" @click=${forget}>${words.kept.forget}</button>`] : nothing}
    </div>
    ${runs.some((run) => run.recipe.loss !== recipe.loss) ? html`<p class="quiet small">${words.kept.unlikeLosses}</p>` : nothing}`;
}
