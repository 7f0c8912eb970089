// The box that the formula is typed in. The place of a syntax error is marked in it.
import { html, nothing } from "lit";
import { live } from "lit/directives/live.js";
import type { Problem } from "../../generated/core.js";
import { onGraph } from "../../lab/graph-commands.js";
import type { GraphFacts } from "../../lab/graph-facts.js";
import { textOf } from "../controls/fields.js";
import { keystroke } from "../controls/keystroke.js";
import type { Drawn } from "../panels/parts.js";
import type { Screen } from "../screen.js";

/** The text, with a mark on the place at fault. At the end of a line, the mark is on a space. */
function marked(text: string, refusal: Problem | null): unknown {
  if (refusal?.code !== "syntax") return text;
  const lines = text.split("\n");
  const letters = Array.from(lines[refusal.line - 1] ?? "");
  const start = refusal.column - 1;
  const end = start + Array.from(refusal.found).length;
  const before = [...lines.slice(0, refusal.line - 1), letters.slice(0, start).join("")].join("\n");
  const after = [letters.slice(end).join(""), ...lines.slice(refusal.line)].join("\n");
  return html`${before}<mark>${letters.slice(start, end).join("") || " "}</mark>${after}`;
}

/** A copy of the text lies under the box. It carries the mark, and gives the box its height. */
export function formulaField(screen: Screen, { notes, report }: GraphFacts): Drawn {
  if (!screen.shows("formula")) return nothing;
  const { words, dispatch } = screen;
  const text = notes.draft ?? notes.formula;
  const onInput = (event: Event): void => dispatch(keystroke(event, onGraph({ kind: "type", text: textOf(event) })));
  return html`<label class="formula-field"><span class="quiet">${words.graph.formula}</span>
    <span class="formula-box">
      <span class="formula-copy" aria-hidden="true">${marked(text, report.refusal)}${"\n"}</span>
      <textarea rows="1" spellcheck="false" autocapitalize="off" autocomplete="off" autocorrect="off"
        aria-label=${words.graph.formula} aria-invalid=${!!report.refusal} aria-describedby="graph-sentence"
        .value=${live(text)} @input=${onInput}></textarea>
    </span></label>`;
}
