// Lays a lab out: the toolbar, the panels in their columns, and below them what it has to say.
import { html, noChange, nothing, type TemplateResult } from "lit";
import type { Panel } from "../generated/core.js";
import type { Command } from "../lab/commands.js";
import type { Words } from "../wording/index.js";
import { caseSection } from "./case/index.js";
import { editor } from "./controls/editor.js";
import { figureBar } from "./controls/figure-bar.js";
import { drawer, toolbar, waitingToolbar } from "./controls/toolbar.js";
import { formSection, isOutdatedByForm } from "./form/index.js";
import { graphColumns, graphOffer } from "./graph/index.js";
import { errorLine, notices } from "./notices.js";
import { needsWidth } from "./panels/diagram.js";
import { PANELS } from "./panels/index.js";
import type { Drawn } from "./panels/parts.js";
import { presentation } from "./present/index.js";
import type { Screen } from "./screen.js";

/** Below this width, in pixels, the columns are stacked. */
const TWO_COLUMNS = 940;
const LEFT_SHARE = 0.576;
/** A figure's two columns are equal, and need less room. */
const TWO_FIGURE_COLUMNS = 640;

/** `failure` says why the lab is not as the page asked for it to be. */
export function labView(screen: Screen, width: number, failure: unknown): TemplateResult {
  const { graph, display } = screen;
  if (display.present && !screen.isPrinting) return presentation(screen);
  return html`
    ${display.title ? html`<p class="title">${display.title}</p>` : nothing}
    ${graph ? html`${toolbar(screen)}${drawer(screen)}${graphColumns(screen, graph, width)}` : runView(screen, width)}
    ${notices(screen, failure)}
    ${editor(screen)}`;
}

function runView(screen: Screen, width: number): TemplateResult {
  const isFigure = screen.display.layout === "figure";
  return html`
    ${isFigure ? nothing : [toolbar(screen), drawer(screen)]}
    ${formSection(screen)}
    ${columns(screen, width, isFigure)}
    ${isFigure ? [figureBar(screen, width), drawer(screen)] : caseSection(screen)}`;
}

/** A lab that has not yet been seen shows only its buttons. */
export function waitingView(words: Words, dispatch: (command: Command) => void, failure: unknown): TemplateResult {
  if (failure) return html`<div role="alert">${errorLine(failure, words)}</div>`;
  return html`${waitingToolbar(words, dispatch)}<div class="unstarted"></div>`;
}

function columns(screen: Screen, width: number, isFigure: boolean): TemplateResult {
  const { left, right, below } = screen.overview.columns;
  const isSplit = width >= (isFigure ? TWO_FIGURE_COLUMNS : TWO_COLUMNS) && left.length > 0 && right.length > 0;
  const leftShare = isFigure ? 0.5 : LEFT_SHARE;
  const padding = width < 500 ? 24 : 38;
  const room = (share: number): number => Math.floor((isSplit ? share : 1) * width - padding);
  const style = `--padding: ${padding / 2}px; --left: ${100 * leftShare}%`;
  const isOutdated = isOutdatedByForm(screen);
  // A diagram that is too long for its column goes across both, with the panels that lead up to it.
  const lead = left.indexOf("diagram") + 1;
  const isAcross = isSplit && lead > 0 && lead < left.length && needsWidth(screen, room(leftShare), room(1));
  const above = isAcross ? left.slice(0, lead) : [];
  return html`<div class="columns ${isSplit ? "split" : ""} ${isFigure ? "figure" : ""} ${isOutdated ? "stale" : ""}" .style=${style} ?inert=${isOutdated}>
    ${column(screen, above, room(1), "above")}
    ${column(screen, left.slice(above.length), room(leftShare), "left")}
    ${column(screen, right, room(1 - leftShare), "right")}
    ${column(screen, below, room(1), "below")}
  </div>`;
}

function column(screen: Screen, panels: Panel[], width: number, name: string): Drawn {
  const drawn = panels.map((panel) => {
    const isStale = screen.isHurried && panel !== "cost";
    return { panel, isStale, content: isStale ? noChange : PANELS[panel](screen, width) };
  });
  if (drawn.every(({ content }) => content === nothing)) return nothing;
  const sections = drawn.map(
    ({ panel, isStale, content }) =>
      html`<div class="panel ${panel} ${isStale ? "stale" : ""}" data-panel=${panel} ?inert=${isStale}>${content}</div>`,
  );
  return html`<div class="column ${name}">${sections}${name === "left" ? graphOffer(screen) : nothing}</div>`;
}
