// Practice on a graph: its values, its derivatives and the parameters' new values are blanks.
import { html, type TemplateResult } from "lit";
import type { Role } from "../../generated/core.js";
import { show } from "../../lab/commands.js";
import type { GraphFacts } from "../../lab/graph-facts.js";
import { linkButton } from "../controls/fields.js";
import { heading } from "../panels/parts.js";
import { clearButton, group, rightCount } from "../panels/practice.js";
import type { Screen } from "../screen.js";

export function practice(
  screen: Screen,
  { exercise, notes, report, canDescend }: GraphFacts,
  width: number,
): TemplateResult {
  const { words, maths, dispatch, format } = screen;
  const say = words.graph;
  const stop = linkButton(words.practice.stop, () => dispatch(show({ practice: false })));
  if (exercise.length === 0)
    return html`${heading(say.practice.title, "", stop)}<p>${report.fault ? say.practice.fails : say.practice.tooLarge}</p>`;
  const right = rightCount(exercise);
  const score = html`<span aria-live="polite">${words.practice.done(right, exercise.length)}</span>`;
  const ofRole = (role: Role, title: unknown): unknown =>
    group(
      screen,
      title,
      exercise.filter(({ equation }) => equation.left.role === role),
      width,
    );
  const finished = canDescend ? words.practice.finished : say.practice.finished;
  return html`${heading(say.practice.title, score, stop)}
    <p class="quiet small">${say.practice.note}</p>
    ${ofRole("forward", say.forward)}
    ${ofRole("backward", say.backward)}
    ${ofRole("new", html`${words.phases[4]} · ${words.settings.rate} ${maths.symbol("η")} = ${format.short(notes.rate)}`)}
    ${right === exercise.length ? html`<p class="new">${finished}</p>` : ""}
    ${clearButton(screen, exercise)}`;
}
