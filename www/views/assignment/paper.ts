// Sheets and keys as a page to print.
import { html, nothing, render, type TemplateResult } from "lit";
import type { StudentSheet } from "../../api/assignment.js";
import { answerTo, costsOf, DECIMALS, groupsOf, instructionsOf, linkFor } from "../../files/assignment/content.js";
import type { Paper } from "../../files/assignment/latex.js";
import { titleOf } from "../../files/assignment/package.js";
import { escapeHtml } from "../../files/page.js";
import { mathsFontRules } from "../../formula/font.js";
import type { SheetLine } from "../../generated/core.js";
import styles from "../../styles/paper.css";
import type { Words } from "../../wording/index.js";
import { Maths } from "../maths.js";
import { PAPER_WIDTH } from "./diagram.js";
import { givenNumbers, problem } from "./problem.js";

function boxes(own: StudentSheet, { isKey, words }: Paper, maths: Maths): TemplateResult[] {
  const box = (line: SheetLine): TemplateResult =>
    html`<span class="answer">${maths.name(line.equation.left)} =
      <span class="box number">${isKey ? answerTo(line, words) : nothing}</span></span>`;
  return groupsOf(own, own.asked, words).map(
    ({ heading, lines }) => html`<section><h2>${heading}</h2><div class="boxes">${lines.map(box)}</div></section>`,
  );
}

function sheet(own: StudentSheet, paper: Paper, maths: Maths): TemplateResult {
  const { words } = paper;
  const say = words.assignment;
  const link = linkFor(own, paper.address);
  return html`<header><h1>${titleOf(own.task, words)}</h1>
    <p class="student"><span>${say.id}: <b>${own.student}</b></span><span class="name-line">${say.name}:</span></p></header>
    <p>${instructionsOf(own, words)}</p>
    ${link ? html`<p>${say.link}: <a href=${link}>${link}</a></p>` : nothing}
    ${problem(own, words, maths, PAPER_WIDTH)}${boxes(own, paper, maths)}`;
}

function key(own: StudentSheet, paper: Paper, maths: Maths): TemplateResult {
  const { words } = paper;
  const say = words.assignment;
  return html`<header><h1>${say.keyTo(titleOf(own.task, words))}</h1>
    <p class="student"><span>${say.id}: <b>${own.student}</b></span></p></header>
    ${givenNumbers(own, words, maths)}${boxes(own, paper, maths)}<p>${costsOf(own, words)}</p>
    ${groupsOf(own, own.sheet.lines, words).map(
      ({ heading, lines }) => html`<h2>${heading}</h2>
        <ul class="equations">${lines.map(({ equation }) => html`<li>${maths.equation(equation)}</li>`)}</ul>`,
    )}`;
}

export function htmlSheet(own: StudentSheet, paper: Paper): string {
  const article = document.createElement("article");
  render((paper.isKey ? key : sheet)(own, paper, new Maths(paper.words, DECIMALS)), article);
  return article.outerHTML.replace(/<!--(\?lit\$\d+\$)?-->/g, "");
}

export function htmlSheets(sheets: string[], title: string, words: Words): string {
  const head = `<meta charset="utf-8"><title>${escapeHtml(title)}</title><style>${mathsFontRules()}${styles}</style>`;
  return `<!doctype html><html lang="${words.tag}">${head}<main>${sheets.join("")}</main></html>`;
}
