// The rows of data: a few to choose between, or every prediction beside its label.
import { html, nothing, type TemplateResult } from "lit-html";
import type { RowResult } from "../../generated/core.js";
import { fixed, short, whole } from "../../wording/numbers.js";
import type { Scene } from "../screen.js";
import type { Drawn } from "./index.js";
import { heading, scroller } from "./parts.js";

/** With more rows than this, one is chosen by its number. */
export const FEW_ROWS = 8;

export function rows(scene: Scene): Drawn {
  const { words, overview } = scene;
  if (overview.rows === 1 || overview.rows > FEW_ROWS) return nothing;
  const canChoose = scene.has("chain");
  const card = ({ id, at, output, target }: RowResult): TemplateResult => {
    const inputs =
      at
        .slice(0, overview.inputs.length)
        .map((x) => short(x, 3))
        .join(", ") + (overview.inputs.length > 2 ? ", …" : "");
    const content = html`<span>(${inputs}) → ${short(target, 3)}</span><span class="number forward">${fixed(output)}</span>`;
    return canChoose
      ? html`<button class="card" data-row=${id} aria-pressed=${id === scene.sheet.row}>${content}</button>`
      : html`<span class="card">${content}</span>`;
  };
  return html`${heading(words.rows.title, words.rows.note)}<div class="cards">${scene.survey.rows.map(card)}</div>`;
}

export function predictions(scene: Scene): Drawn {
  const { survey, words, lab } = scene;
  const name = (label: number): string => scene.name(survey.classes[label] ?? "");
  const line = ({ id, number, test, classes, output, target }: RowResult): TemplateResult =>
    html`<tr data-row=${id} class=${id === scene.look.row ? "chosen" : ""}>
      <th scope="row">${whole(number)}${test ? html` <span class="quiet">${words.predictions.test}</span>` : nothing}</th>
      <td>${classes ? name(classes[0]) : fixed(target)}</td><td class="number forward">${fixed(output)}</td>
      ${classes ? html`<td>${name(classes[1])} <span class=${classes[0] === classes[1] ? "quiet" : "wrong"}>${classes[0] === classes[1] ? "✓" : "✕"}</span></td>` : nothing}</tr>`;
  const say = words.predictions;
  // Hundreds of changing rows cannot be read while the run plays, and would cost it frames.
  const listed = lab.player.isPlaying ? survey.rows.slice(0, 12) : survey.rows;
  const output = survey.cuts || !survey.classes.length ? say.output : say.ownOutput;
  const table = html`<table><thead><tr><th>${scene.noun.one("")}</th><th>${say.label}</th><th>${output}</th>
    ${survey.classes.length ? html`<th>${say.called}</th>` : nothing}</tr></thead><tbody>${listed.map(line)}</tbody></table>`;
  return html`${heading(say.title, survey.rows.length < scene.overview.rows ? say.sample : words.scatter.note)}<div class="long-list">${scroller(say.title, table)}</div>`;
}
