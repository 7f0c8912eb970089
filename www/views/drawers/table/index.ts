// "Your table": take a file, show what was understood, and let the user change that before using it.
import { html, nothing, type TemplateResult } from "lit";
import { until } from "lit/directives/until.js";
import type { Reading } from "../../../generated/core.js";
import type { GivenTable } from "../../../lab/given-table.js";
import { linkButton, named, select, stopIfRefused } from "../../controls/fields.js";
import type { Drawn } from "../../panels/parts.js";
import type { Screen } from "../../screen.js";
import { withTarget } from "./choices.js";
import { columnFields } from "./column.js";
import { choose, draftOf, revise } from "./draft.js";
import { fileFields, hasTable } from "./files.js";
import { layoutFields } from "./layout.js";
import { leftOutRows } from "./left-out.js";
import { type Plan, planOf } from "./plan.js";
import { preview } from "./preview.js";
import { answeredLines, problemLine } from "./questions.js";
import { useTable } from "./use.js";

function guessAgain(screen: Screen, { choices }: GivenTable): Drawn {
  if (Object.values(choices).every((choice) => choice === undefined)) return nothing;
  return linkButton(screen.words.table.guessAgain, () => revise(screen, { choices: {}, questions: [] }));
}

function goalFields(screen: Screen, draft: GivenTable, { data, problem }: Plan, reading: Reading): TemplateResult {
  const say = screen.words.table;
  const names = reading.columns.map(({ name }, place): [number, string] => [place, name]);
  const recipes = screen.display.recipes.map((lesson): [string, string] => [lesson, say.recipeOf(lesson)]);
  const setTarget = (place: number): void =>
    choose(screen, (choices) => withTarget(choices, place, reading.columns[place]?.name ?? ""));
  const recipe = select(say.recipe, [["", say.suited], ...recipes], draft.recipe, (recipe) =>
    revise(screen, { recipe }),
  );
  const use = (): unknown => data && !problem && useTable(screen, draft, data, reading);
  return html`${select(say.target, names, reading.target, setTarget)}
    ${select(say.task, named(say.tasks), reading.task, (task) => choose(screen, (choices) => ({ ...choices, task })))}
    ${recipes.length ? recipe : nothing}
    <span @click=${stopIfRefused}><button class="main" aria-disabled=${!!problem} @click=${use}>${say.use}</button></span>`;
}

function planView(screen: Screen, draft: GivenTable, plan: Plan): TemplateResult {
  const { reading } = plan;
  return html`${layoutFields(screen, plan)}
    ${reading ? html`${preview(screen, reading)}${columnFields(screen, reading)}${leftOutRows(screen, reading)}` : nothing}
    ${answeredLines(screen)}
    <div role="alert">${problemLine(screen, plan.problem)}</div>
    <div class="group">${reading ? goalFields(screen, draft, plan, reading) : nothing}${guessAgain(screen, draft)}</div>`;
}

function planWhenRead(screen: Screen, draft: GivenTable): unknown {
  const plan = planOf(draft);
  if (!(plan instanceof Promise)) return until(planView(screen, draft, plan));
  const waiting = html`<p class="quiet" role="status">${screen.words.table.reading}</p>`;
  return until(
    plan.then((plan) => planView(screen, draft, plan)),
    waiting,
  );
}

export function tableDrawer(screen: Screen): TemplateResult {
  const say = screen.words.table;
  const draft = draftOf(screen);
  const lacksFile = screen.settings.data.kind === "table" && !screen.tableOrigin;
  const invitation = html`<p class="quiet">${lacksFile ? say.noFile : nothing} ${say.invite}</p>`;
  return html`${draft.file ? nothing : invitation}${fileFields(screen, draft)}
    ${hasTable(draft) ? planWhenRead(screen, draft) : nothing}`;
}
