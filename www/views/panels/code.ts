// Check my code: a starter script to fill in, a box for what it prints, and what is right and wrong in that.
import { html, nothing, type TemplateResult } from "lit";
import { live } from "lit/directives/live.js";
import { activationsIn, definitionOf, definitions } from "../../api/catalogue.js";
import { LabError, messageOf } from "../../api/errors.js";
import { gradientSentences, labelText } from "../../api/gradient-message.js";
import { starterScript } from "../../files/export/starter.js";
import type { Activation, ArrayMark, CodeReport, MarkedArray } from "../../generated/core.js";
import { type CodeChoices, choicesOf } from "../../lab/code-choices.js";
import { type Command, show } from "../../lab/commands.js";
import { readShape } from "../../lab/form/fields.js";
import { named, numberField, select, textField, textOf } from "../controls/fields.js";
import { keystroke } from "../controls/keystroke.js";
import { scriptBox } from "../drawers/copy.js";
import type { Screen } from "../screen.js";
import { type Drawn, heading, scroller } from "./parts.js";

const SIGNS: Record<ArrayMark, string> = { right: "✓", wrong: "✕", missing: "?", "too-few-digits": "≈" };
const TONES: Record<ArrayMark, string> = { right: "new", wrong: "wrong", missing: "quiet", "too-few-digits": "" };

function choices(screen: Screen): TemplateResult {
  const { words, display, dispatch } = screen;
  const say = words.code;
  const now = choicesOf(screen.overview);
  const choose = (changes: Partial<CodeChoices>): Command => ({ type: "choose-code", choices: { ...now, ...changes } });
  const reshape = (text: string): Command => {
    const shape = readShape(text);
    if (!shape)
      throw new LabError({ code: "bad-value", key: "", got: text, takes: { kind: "forms", forms: ["2-3-3-1"] } });
    return choose({ shape });
  };
  const hidden = named(words.activations, activationsIn("hidden"));
  const suits = (output: Activation): boolean => {
    const { losses, mixesUnits } = definitionOf(output);
    return losses.includes(now.loss) && !(mixesUnits && now.shape.at(-1) === 1);
  };
  const outputs = named(words.activations, activationsIn("output").filter(suits));
  const losses = named(words.losses, definitions().losses);
  return html`<div class="group">
    ${textField(screen, { id: "code shape", name: say.shape }, now.shape.join("-"), reshape)}
    ${now.shape.length > 2 ? select(say.hidden, hidden, now.activation, (activation) => dispatch(choose({ activation }))) : nothing}
    ${select(say.output, outputs, now.output, (output) => dispatch(choose({ output })))}
    ${select(words.settings.loss, losses, now.loss, (loss) => dispatch(choose({ loss })))}
    ${numberField(screen, { id: "code l2", name: words.settings.l2 }, now.l2, (l2) => choose({ l2 }))}
    ${select(say.layout, named(say.layouts), display.arrays ?? "ng", (arrays) => dispatch(show({ arrays })))}
  </div>`;
}

function script(screen: Screen): TemplateResult {
  const { words, facts, settings, display } = screen;
  const layout = display.arrays ?? "ng";
  try {
    return scriptBox(
      screen,
      words.code.starter,
      "starter.py",
      starterScript(facts.starter(layout), settings, layout, words),
    );
  } catch (error) {
    return html`<p class="wrong">${messageOf(error, words)}</p>`;
  }
}

export function starter(screen: Screen): Drawn {
  const say = screen.words.code;
  return html`${heading(say.starterTitle, say.starterNote)}${choices(screen)}${script(screen)}`;
}

function marked({ words }: Screen, { label, mark }: MarkedArray): TemplateResult {
  return html`<li class=${TONES[mark]}><code>${labelText(label)}</code>
    <span role="img" aria-label=${words.code.marks[mark]}>${SIGNS[mark]}</span></li>`;
}

function findings(screen: Screen, report: CodeReport): TemplateResult {
  const { words, maths, display } = screen;
  const say = words.code;
  const lines = report.lines.map((line) => html`<li>${maths.equation(line, false)}</li>`);
  const title = say.rightLines(lines.length, say.layouts[report.layout]);
  const hasOtherLayout = report.correct && report.layout !== (display.arrays ?? "ng");
  return html`<ul class="array-marks">${report.arrays.map((array) => marked(screen, array))}</ul>
    ${gradientSentences(words, report).map((sentence) => html`<p>${sentence}</p>`)}
    ${hasOtherLayout ? html`<p class="wrong">${say.otherLayout(say.layouts[report.layout])}</p>` : nothing}
    ${lines.length ? html`<p class="quiet">${title}</p>${scroller(title, html`<ul class="equations">${lines}</ul>`)}<p class="quiet small">${say.key}</p>` : nothing}`;
}

function verdict(screen: Screen): Drawn {
  if (screen.facts.printed.trim() === "") return nothing;
  try {
    return findings(screen, screen.facts.codeReport);
  } catch (error) {
    return html`<p class="wrong">${messageOf(error, screen.words, screen.words.code.printed)}</p>`;
  }
}

export function code(screen: Screen): Drawn {
  const { words, facts, overview, dispatch, format } = screen;
  const say = words.code;
  const onInput = (event: Event): void => dispatch(keystroke(event, { type: "print", text: textOf(event) }));
  return html`${heading(say.pasteTitle, overview.step > 0 ? say.forUpdate(format.whole(overview.step + 1)) : say.pasteNote)}
    <textarea class="printed" rows="9" wrap="off" spellcheck="false" autocapitalize="off" aria-label=${say.printed}
      placeholder=${"dW1 = [[ … ]]\ndb1 = [ … ]\n…"} .value=${live(facts.printed)} @input=${onInput}></textarea>
    <div class="code-verdict" aria-live="polite">${verdict(screen)}</div>`;
}
