// What the homework form says: what is still missing, and what became of a paste.
import { html, nothing, type TemplateResult } from "lit";
import { messageOf } from "../../api/errors.js";
import type { Gap } from "../../lab/form/form.js";
import type { Fit, PasteProblem } from "../../lab/form/paste.js";
import { linkButton } from "../controls/fields.js";
import type { Drawn } from "../panels/parts.js";
import type { Screen } from "../screen.js";
import { fill } from "./boxes.js";
import { cellName } from "./grids.js";

function fieldName({ words }: Screen, field: string): string | undefined {
  const names: Record<string, string> = {
    shape: words.form.shape,
    rate: words.form.rate,
    momentum: words.settings.momentum,
    "activation output": words.layer(0, true),
  };
  return names[field];
}

export function gapText(screen: Screen, gap: Gap): unknown {
  const { words, facts, format } = screen;
  const say = words.form;
  const { cells, source } = facts.form;
  const name = fieldName(screen, gap.field);
  switch (gap.kind) {
    case "shape":
      return say.badShape;
    case "shape-of-data":
      return say.shapeOfData(source.numbers.inputs[0]?.length ?? 0, source.numbers.targets[0]?.length ?? 0);
    case "rows":
      return say.badRows(format.whole(gap.most));
    case "unreadable": {
      const text = words.format.fromPlain(gap.cell.text.slice(0, 40));
      const reason = words.errors["not-a-number"]({ code: "not-a-number", text });
      return say.at(name ?? cellName(screen, gap.cell, screen.maths.symbol(gap.cell.symbol)), reason);
    }
    case "blank":
      return name ? say.blankField(name) : say.blanks(cells.filter(({ text }) => text === "").length);
    case "refused":
      return messageOf(gap.error, words, name);
  }
}

function gapLine(screen: Screen, gap: Gap): TemplateResult {
  const blanks = screen.facts.form.cells.filter(({ text }) => text === "");
  const zero = (): void => fill(screen, Object.fromEntries(blanks.map(({ field }) => [field, "0"])));
  return html`<p class=${gap.kind === "blank" ? "" : "wrong"}>${gapText(screen, gap)}
    ${gap.kind === "blank" && blanks.length ? linkButton(screen.words.form.zeros, zero) : nothing}</p>`;
}

function problemText({ words, format }: Screen, problem: PasteProblem): string {
  const say = words.form;
  switch (problem.kind) {
    case "no-numbers":
      return say.noNumbers;
    case "not-a-number":
      return say.notANumber(problem.text, problem.row + 1, problem.column + 1);
    case "ragged":
      return say.ragged(problem.row + 1, problem.length, problem.first);
    case "unknown-symbol":
      return say.unknownSymbol(problem.name);
    case "repeated-symbol":
      return say.repeatedSymbol(problem.name);
    case "bad-value":
      return say.badValue(problem.name, problem.text);
    case "two-readings":
      return say.twoReadings;
    case "wrong-size":
      return say.wrongSize(problem.got, problem.wanted);
    case "wrong-width":
      return say.wrongWidth(problem.got, problem.inputs, problem.targets);
    case "too-many-rows":
      return say.tooManyRows(format.whole(problem.most));
  }
}

function pasteLine(screen: Screen, outcome: Fit | PasteProblem): TemplateResult {
  const say = screen.words.form;
  if (outcome.kind !== "fit") return html`<p class="wrong">${say.notPasted(problemText(screen, outcome))}</p>`;
  const { otherWay, how } = outcome;
  return html`<p>${say.pasted[how]} ${otherWay ? linkButton(say.transpose, () => fill(screen, otherWay)) : nothing}</p>`;
}

function untypedLine({ words, facts }: Screen): Drawn {
  const { cells, rate, momentum } = facts.form;
  const count = [...cells, rate, momentum].filter((cell) => cell?.isUntyped).length;
  return count ? html`<p class="quiet">${words.form.untypedCount(count)}</p>` : nothing;
}

function runLine({ words, facts, overview, format }: Screen): Drawn {
  // A form that is waiting holds other numbers than the run has.
  if (overview.span.last === 0 || facts.isFormWaiting) return nothing;
  const isStart = facts.form.step === overview.span.first;
  return html`<p class="quiet">${isStart ? words.form.atStart : words.form.atUpdate(format.whole(overview.update))}</p>`;
}

/** Where the numbers come from. */
export function remarks(screen: Screen): TemplateResult {
  return html`<div class="form-remarks">${untypedLine(screen)}${runLine(screen)}</div>`;
}

export function status(screen: Screen): TemplateResult {
  const { notice } = screen.ui;
  const gap = screen.facts.formGap;
  return html`<div class="form-status" role="status">
    ${notice?.kind === "pasted" ? pasteLine(screen, notice.outcome) : nothing}
    ${gap ? gapLine(screen, gap) : nothing}
  </div>`;
}
