// The network: with all its numbers where they fit, and otherwise in outline.
import { html } from "lit-html";
import { detailed } from "../diagram/detailed.js";
import { layOut } from "../diagram/layout.js";
import { outline } from "../diagram/outline.js";
import type { Scene } from "../screen.js";
import type { Drawn } from "./index.js";
import { heading } from "./parts.js";

export function diagram(scene: Scene, width: number): Drawn {
  const { words, overview, recipe } = scene;
  const network = overview.whole ? scene.sheet.network : null;
  const layout = network && layOut(scene.sheet, network, width);
  if (!network || !layout) {
    const sizes = [overview.inputs.length, ...(recipe.layers ?? []).map(({ units }) => units)];
    return html`${heading(words.diagram.title, `${sizes.join(" – ")} · ${words.diagram.note}`)}${outline(scene, width)}`;
  }
  return html`${detailed(scene, network, layout, width)}
    <div class="legend"><span class="forward">● ${words.diagram.forward}</span><span class="backward">● ${words.diagram.backward}</span>
      <span class="quiet small hint">${words.diagram.key}</span></div>`;
}
