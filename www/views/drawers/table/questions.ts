// What stands in the way of using a table, with a button for each way out, and the questions already answered.
import { html, nothing, type TemplateResult } from "lit";
import { messageOf } from "../../../api/errors.js";
import type { Reading, TableChoice, TableQuestion } from "../../../generated/core.js";
import type { Drawn } from "../../panels/parts.js";
import type { Screen } from "../../screen.js";
import { isTaken, ownPart, withAnswer, withoutAnswer } from "./choices.js";
import { choose, draftOf, revise } from "./draft.js";

type Answerable = Extract<Reading["problem"], { choices: TableChoice[] }>;

function isAnswerable(problem: unknown): problem is Answerable {
  return typeof problem === "object" && problem !== null && "choices" in problem;
}

function isSame(one: TableQuestion, other: TableQuestion): boolean {
  const id = ({ doubt, file, line, column }: TableQuestion): string => JSON.stringify([doubt.kind, file, line, column]);
  return id(one) === id(other);
}

function answer(screen: Screen, question: TableQuestion, choice: TableChoice): void {
  const { choices, questions } = draftOf(screen);
  const isKnown = questions.includes(question);
  revise(screen, {
    choices: withAnswer(question.choices.reduce(withoutAnswer, choices), choice),
    questions: isKnown ? questions : [...questions.filter((other) => !isSame(other, question)), question],
  });
}

function questionLine(screen: Screen, question: TableQuestion, isOpen: boolean): TemplateResult {
  const { reader } = screen.words.table;
  const { choices } = draftOf(screen);
  const button = (choice: TableChoice): TemplateResult =>
    html`<button aria-pressed=${!isOpen && isTaken(choices, choice)} @click=${() => answer(screen, question, choice)}>${reader.answer(choice.answer)}</button>`;
  return html`<div class="group question ${isOpen ? "open" : ""}">
    <p>${reader.question(question)}</p>${question.choices.map(button)}</div>`;
}

export function problemLine(screen: Screen, problem: unknown): Drawn {
  const { words } = screen;
  if (!problem) return nothing;
  if (!isAnswerable(problem)) return html`<p class="wrong">${messageOf(problem, words)}</p>`;
  if (problem.code === "table-question") return questionLine(screen, ownPart(problem, draftOf(screen).choices), true);
  const button = (choice: TableChoice): TemplateResult =>
    html`<button @click=${() => choose(screen, (choices) => withAnswer(choices, choice))}>${words.table.reader.answer(choice.answer)}</button>`;
  return html`<div class="group"><p class="wrong">${messageOf({ ...problem, choices: [] }, words)}</p>
    ${problem.choices.map(button)}</div>`;
}

/** An answer that another field has overruled is not listed. */
export function answeredLines(screen: Screen): TemplateResult[] {
  const { choices, questions } = draftOf(screen);
  const standing = questions.filter((question) => question.choices.some((choice) => isTaken(choices, choice)));
  return standing.map((question) => questionLine(screen, question, false));
}
