// "Try a case": a new row in the data's own units, and what the network on screen makes of it.
import { html, noChange, nothing, type TemplateResult } from "lit";
import { messageOf } from "../../api/errors.js";
import type { Case, CaseForm, CaseReport } from "../../generated/core.js";
import type { Drawn } from "../panels/parts.js";
import type { Screen } from "../screen.js";
import { caseChain } from "./chain.js";
import { caseFields, caseOf, reviseCase } from "./form.js";

/** Of more outputs than this, only the largest are listed. */
const LISTED_OUTPUTS = 6;

/** Built-in data offers it only in a lesson that shows chains. */
function isOffered(screen: Screen): boolean {
  const { kind } = screen.settings.data;
  const suitsData = kind === "table" || (kind === "built-in" && screen.facts.has("chain"));
  return suitsData && screen.shows("case") && !screen.facts.has("practice");
}

function outputList(screen: Screen, { classes }: CaseForm, { outputs }: CaseReport): TemplateResult[] {
  const say = screen.words.case;
  const largest = [...outputs.entries()].sort(([, one], [, other]) => other - one).slice(0, LISTED_OUTPUTS);
  return largest.map(([place, output]) => {
    const name = outputs.length > 1 ? screen.name(classes[place] ?? "") : say.output;
    return html`<span>${name} <span class="number forward">${screen.fixed(output)}</span></span>`;
  });
}

function prediction(screen: Screen, form: CaseForm, report: CaseReport): TemplateResult {
  const say = screen.words.case;
  const { outputs } = report;
  const value =
    report.class === null
      ? screen.format.short(outputs[0] ?? 0, screen.display.digits + 2)
      : screen.name(form.classes[report.class] ?? "");
  return html`<p class="prediction">${say.predicted(screen.name(form.target), html`<b>${value}</b>`)}
      <span class="quiet">${say.weights(screen.format.whole(report.step))}</span></p>
    ${report.class === null ? nothing : html`<p class="legend">${outputList(screen, form, report)}</p>`}`;
}

/** The names of the columns in which the case lies beyond every training row. */
function outside(screen: Screen, { columns }: CaseForm, { values }: Case): string[] {
  const beyond = columns.filter(({ range }, place) => {
    const value = values[place] ?? null;
    return range && value !== null && (value < range.least || value > range.greatest);
  });
  return beyond.map(({ name }) => screen.name(name));
}

function result(screen: Screen, form: CaseForm): Drawn {
  const say = screen.words.case;
  const { isChainOpen } = screen.ui.case;
  const tried = caseOf(screen, form);
  if (!tried) return nothing;
  let report: CaseReport;
  try {
    report = screen.facts.caseReport(tried);
  } catch (error) {
    return html`<p class="wrong" role="alert">${messageOf(error, screen.words)}</p>`;
  }
  const missing = tried.values.filter((value) => value === null).length;
  const beyond = outside(screen, form, tried);
  const flip = (): void => reviseCase(screen, { isChainOpen: !isChainOpen });
  return html`<div aria-live=${screen.isPlaying ? "off" : "polite"}>${prediction(screen, form, report)}</div>
    <p class="quiet">${missing ? say.filled(missing) : nothing}
      ${beyond.length ? say.outside(beyond) : nothing}
      <button class="link" aria-expanded=${isChainOpen} @click=${flip}>${say.openChain}</button></p>
    ${isChainOpen ? caseChain(screen.revealed(), form, report) : nothing}`;
}

function content(screen: Screen): unknown {
  if (screen.isHurried) return noChange;
  const form = screen.facts.caseForm;
  return html`${caseFields(screen, form)}${result(screen, form)}`;
}

export function caseSection(screen: Screen): Drawn {
  const { isOpen } = screen.ui.case;
  if (!isOffered(screen) || (screen.isPrinting && !isOpen)) return nothing;
  const say = screen.words.case;
  const { isHurried } = screen;
  return html`<div class="case" role="group" aria-label=${say.title}>
    <p><button class="link" aria-expanded=${isOpen} @click=${() => reviseCase(screen, { isOpen: !isOpen })}>${say.title}</button>
      <span class="quiet">${say.note(screen.noun.any)}</span></p>
    ${isOpen ? html`<div class="case-body ${isHurried ? "stale" : ""}" ?inert=${isHurried}>${content(screen)}</div>` : nothing}</div>`;
}
