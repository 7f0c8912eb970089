// The menu of formulas to start from.
import { html, type TemplateResult } from "lit";
import { exampleNames } from "../../generated/core.js";
import { adjust } from "../../lab/commands.js";
import { onGraph } from "../../lab/graph-commands.js";
import { otherWork, restoreButton } from "../controls/settings.js";
import type { Screen } from "../screen.js";

export function examplesDrawer(screen: Screen): TemplateResult {
  const { words, dispatch, graph } = screen;
  const choice = (name: string): TemplateResult => {
    const choose = (): void => {
      dispatch(onGraph({ kind: "example", name }));
      dispatch(adjust({ drawer: null }));
    };
    return html`<button aria-current=${graph?.report.example === name} @click=${choose}>${words.graph.examples[name]?.title ?? name}</button>`;
  };
  return html`<div class="group">${exampleNames().map(choice)}</div>
    <p class="quiet small">${words.graph.language}</p>
    <div class="group">${restoreButton(screen)}</div>${otherWork(screen)}`;
}
