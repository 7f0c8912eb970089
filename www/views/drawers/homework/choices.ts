// What the lecturer chooses: the title, the lines that are asked for, and what students are shown.
import { html, nothing, type TemplateResult } from "lit";
import { live } from "lit/directives/live.js";
import { type Assignment, LONGEST_NAME } from "../../../api/assignment.js";
import { groupsOf, type LineGroup } from "../../../files/assignment/content.js";
import { checkbox, linkButton, textOf } from "../../controls/fields.js";
import { typedText } from "../../controls/typed-text.js";
import type { Screen } from "../../screen.js";
import { drafted, draftOf, sampleOf } from "./draft.js";

export function draftField(screen: Screen, key: "title" | "address", label: string, example: string): TemplateResult {
  const value = draftOf(screen)[key];
  const onChange = (event: Event): unknown =>
    textOf(event).trim() !== value && screen.dispatch(drafted(screen, { [key]: textOf(event).trim() }));
  return html`<label class="field long"><span>${label}</span><input type="text" autocomplete="off" placeholder=${example}
    maxlength=${key === "title" ? LONGEST_NAME : 500} ${typedText(value)} @change=${onChange}></label>`;
}

function lineChoices(screen: Screen, assignment: Assignment): TemplateResult {
  const { words, maths, dispatch } = screen;
  const say = words.setting;
  const sample = sampleOf(assignment.lab);
  const asked = assignment.asked ?? [];
  const choose = (ids: string[], isOn: boolean): void => {
    const others = asked.filter((id) => !ids.includes(id));
    dispatch(drafted(screen, { asked: isOn ? [...others, ...ids] : others }));
  };
  const group = ({ heading, lines }: LineGroup): TemplateResult => {
    const ids = lines.map(({ id }) => id);
    const isWhole = ids.every((id) => asked.includes(id));
    return html`<div class="group" role="group" aria-label=${heading}>
      <label class="field phase"><input type="checkbox" .checked=${live(isWhole)} @change=${() => choose(ids, !isWhole)}
        .indeterminate=${live(!isWhole && ids.some((id) => asked.includes(id)))}><b>${heading}</b></label>
      ${lines.map(({ id, equation }) => checkbox(maths.name(equation.left), asked.includes(id), (isOn) => choose([id], isOn)))}
    </div>`;
  };
  return html`<details class="lines"><summary>${say.asked(asked.length, sample.asked.length)}</summary>
    <div class="group">${linkButton(say.all, () => dispatch(drafted(screen, { asked: null })))}
      ${linkButton(say.none, () => dispatch(drafted(screen, { asked: [] })))}</div>
    ${groupsOf(sample, sample.asked, words).map(group)}</details>`;
}

export function choices(screen: Screen, assignment: Assignment): TemplateResult {
  const { words, dispatch, format } = screen;
  const say = words.setting;
  const { lab, showsHints, showsMarks } = assignment;
  const shape = [lab.inputs, ...lab.layers.map(({ units }) => units)].join("-");
  const summary = say.summary(shape, words.losses[lab.loss], format.short(lab.rate), lab.rows);
  const useLab = linkButton(say.useLab, () => dispatch(drafted(screen, { lab: null })));
  const opened = html`<p class="opened"><b>${say.fromFile}</b> ${say.fromFileNote} ${useLab}</p>`;
  return html`${draftOf(screen).lab ? opened : nothing}<p>${summary}</p>
    <div class="group">${draftField(screen, "title", say.title, words.assignment.untitled)}
      ${checkbox(say.hints, showsHints, (showsHints) => dispatch(drafted(screen, { showsHints })))}
      ${checkbox(say.marks, showsMarks, (showsMarks) => dispatch(drafted(screen, { showsMarks })))}</div>
    ${lineChoices(screen, assignment)}`;
}
