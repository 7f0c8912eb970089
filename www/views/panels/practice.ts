// Practice: the coming update's numbers are blanks, which the student fills in, in order.
import { html, nothing, type TemplateResult } from "lit-html";
import { keyed } from "lit-html/directives/keyed.js";
import { type ExerciseLine, Input } from "../../generated/core.js";
import { perLab } from "../../lab/lab.js";
import { whole } from "../../wording/numbers.js";
import { verdictText } from "../../wording/verdict.js";
import { textOf } from "../controls/fields.js";
import type { Scene } from "../screen.js";
import type { Drawn } from "./index.js";
import { heading, scroller } from "./parts.js";

const SIGNS = { right: "✓", carried: "↪", wrong: "✕", unreadable: "?" };

interface Work {
  step: number;
  /** How many hints each line has had. */
  hints: Record<number, number>;
  current: number;
}

const lastWorkOf = perLab<{ work?: Work }>(() => ({}));

function workOf({ lab, overview: { step } }: Scene): Work {
  const last = lastWorkOf(lab);
  if (last.work?.step !== step) last.work = { step, hints: {}, current: 0 };
  return last.work;
}

/** The chain's symbols and formulas, with no numbers to give the answer away. */
function culprits({ maths, words }: Scene, { chain, verdict, phase }: ExerciseLine): Drawn {
  const path = (factors: ExerciseLine["equation"][], place: number): TemplateResult =>
    html`<div class="path">${place ? html`<span class="factor bare sign">+</span>` : nothing}${factors
      .slice(0, phase === 2 ? -1 : undefined)
      .map(
        ({ left, right }, i) => html`${i ? html`<span class="factor bare sign">×</span>` : nothing}
        <span class="factor bare ${verdict?.culprits.includes(i) ? "culprit" : ""}"><span>${maths.name(left, true)}</span><span>${maths.both((printer) => printer.factor(right))}</span></span>`,
      )}</div>`;
  return chain
    ? html`<p class="quiet small">${words.practice.culprit}</p>${scroller(
        words.chain.label,
        chain.paths.map(({ factors }, place) => path(factors, place)),
      )}`
    : nothing;
}

function feedback(scene: Scene, work: Work, line: ExerciseLine): TemplateResult {
  const { maths, words, lab } = scene;
  const { verdict, equation } = line;
  const hints = work.hints[work.current] ?? 0;
  const shown = [
    nothing,
    maths.equation(equation, false),
    html`${maths.equation(equation, false)} = ${maths.formula(equation.right, "numbers")}`,
    maths.equation(equation),
  ][hints];
  const hint = words.practice.hints[hints];
  return html`<div class="feedback">
    ${verdict ? html`<p class=${verdict.mark === "right" ? "" : "wrong"}>${maths.name(equation.left)}: ${verdictText(words, verdict.mark, verdict.mistakes)}</p>` : nothing}
    ${culprits(scene, line)}
    ${hints ? scroller(words.practice.hints[0] ?? "", shown) : nothing}
    ${hint && verdict?.mark !== "right" ? html`<button class="link" @click=${() => lab.set(work.hints, { [work.current]: hints + 1 })}>${hint}</button>` : nothing}
  </div>`;
}

export function practice(scene: Scene): Drawn {
  const { lab, words, maths, sheet, engine } = scene;
  const [work, say] = [workOf(scene), words.practice];
  // The answers are part of the look, so a reload or a link keeps them.
  const answers = scene.look.answeredAt === work.step ? (scene.look.answers ?? []) : [];
  const mark = (): ExerciseLine[] => engine.exercise(new Input("answers", answers));
  const lines = mark();
  const field = (line: ExerciseLine, place: number): TemplateResult => {
    const answer = (event: Event): void => {
      answers[place] = textOf(event);
      lab.edits++;
      lab.show({ answers: Array.from(answers, (text = "") => text), answeredAt: work.step });
    };
    const onKey = (event: KeyboardEvent): void => {
      if (event.key !== "Enter" || event.isComposing) return;
      answer(event);
      const inputs = (event.target as Element).closest(".panel")?.querySelectorAll("input");
      if (mark()[place]?.verdict?.mark === "right") inputs?.[place + 1]?.focus({ preventScroll: true });
    };
    const { verdict, equation } = line;
    return html`<label class="blank-line">${maths.name(equation.left)}
      <input type="text" autocomplete="off" maxlength="40" .value=${answers[place] ?? ""} aria-invalid=${!!verdict && verdict.mark !== "right"}
        @change=${answer} @keydown=${onKey} @focus=${() => lab.set(work, { current: place })}>
      <span aria-hidden="true" class=${verdict?.mark === "right" ? "new" : "wrong"}>${verdict ? SIGNS[verdict.mark] : ""}</span></label>`;
  };
  const current = lines[work.current];
  const group = (name: string, phase: number): Drawn => {
    const fields = lines.flatMap((line, place) => (line.phase === phase ? [field(line, place)] : []));
    return fields.length
      ? html`<fieldset><legend>${phase + 1} ${name}</legend><div class="blanks">${fields}</div>
          <div aria-live="polite">${current?.phase === phase ? feedback(scene, work, current) : nothing}</div></fieldset>`
      : nothing;
  };
  const right = lines.filter((line) => line.verdict?.mark === "right").length;
  const stop = html`<button class="link" @click=${() => lab.show({ practice: false })}>${say.stop}</button>`;
  const row = scene.overview.rows > 1 ? words.forRow(scene.noun.one(whole(sheet.rowNumber))) : "";
  return html`${heading(say.title(whole(sheet.update)), html`${row} · <span aria-live="polite">${say.done(right, lines.length)}</span>`, stop)}
    <p class="quiet small">${say.note}</p>
    ${keyed(work, html`${words.phases.map(group)}`)}
    ${right === lines.length ? html`<p class="new">${say.finished}</p>` : nothing}`;
}
