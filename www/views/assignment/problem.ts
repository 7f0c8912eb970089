// The problem as a student is given it, on the page and on paper.
import { html, nothing, type TemplateResult } from "lit";
import type { StudentSheet } from "../../api/assignment.js";
import { definitionsOf, givenOf, givenTerm } from "../../files/assignment/content.js";
import type { Words } from "../../wording/index.js";
import type { Maths } from "../maths.js";
import { sheetDiagram } from "./diagram.js";

export function givenNumbers(own: StudentSheet, words: Words, maths: Maths): TemplateResult {
  const lines = givenOf(own, words).map(
    ({ label, terms }) => html`<p class="flowing given">${label ? html`<span class="quiet">${label}</span>` : nothing}
      ${terms.map((term) => maths.both((printer) => givenTerm(printer, term)))}</p>`,
  );
  return html`<div class="givens"><h2>${words.assignment.given}</h2>${lines}</div>`;
}

export function problem(own: StudentSheet, words: Words, maths: Maths, width: number): TemplateResult {
  return html`${sheetDiagram(own, words, width)}
    <p class="flowing">${definitionsOf(own).map((equation) => maths.equation(equation, false))}</p>
    ${givenNumbers(own, words, maths)}`;
}
