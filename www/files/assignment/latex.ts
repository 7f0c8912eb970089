// Sheets and keys as LaTeX and as Markdown.
import type { StudentSheet } from "../../api/assignment.js";
import { latexPen } from "../../formula/latex.js";
import { Printer } from "../../formula/printer.js";
import type { SheetLine } from "../../generated/core.js";
import { LANGUAGES, type Words } from "../../wording/index.js";
import { asMarkdown, latexBody, latexDocument, type Section } from "../worked.js";
import {
  answerTo,
  costsOf,
  DECIMALS,
  definitionsOf,
  givenOf,
  givenTerm,
  groupsOf,
  instructionsOf,
  linkFor,
  workingOf,
} from "./content.js";
import { titleOf } from "./package.js";

export interface Paper {
  isKey: boolean;
  /** Of the student's page, or empty. */
  address: string;
  words: Words;
}

const PREAMBLE = String.raw`\usepackage{tikz}
\geometry{a4paper,margin=1.6cm,headsep=4mm}
\setlength{\parindent}{0pt}
\pagestyle{myheadings}
\newcommand{\heading}[1]{\par\addvspace{1ex}\textbf{#1}\par\nopagebreak}
\newcommand{\answer}[2]{\makebox[0.249\linewidth][r]{$\displaystyle #1 =$
  \framebox[2.1cm]{\rule[-0.8ex]{0pt}{3ex}$#2$}\rule[-2.4ex]{0pt}{5.8ex}}\hspace{0pt}}
`;

const SPECIAL: Record<string, string> = {
  "\\": "\\textbackslash{}",
  "~": "\\textasciitilde{}",
  "^": "\\textasciicircum{}",
  "<": "\\textless{}",
  ">": "\\textgreater{}",
  "|": "\\textbar{}",
  "−": "$-$",
};

/** Whatever a title or an id holds stays text. */
export function latexText(text: string): string {
  return text.replace(/[\\~^<>|−#$%&_{}]/g, (mark) => SPECIAL[mark] ?? `\\${mark}`).replace(/\s+/g, " ");
}

function markdownText(text: string): string {
  return text.replace(/[\\`*_[\]<>#$&|~]/g, "\\$&").replace(/\s+/g, " ");
}

function headingOf({ task }: StudentSheet, { isKey, words }: Paper): string {
  return isKey ? words.assignment.keyTo(titleOf(task, words)) : titleOf(task, words);
}

/** `diagram` is a TikZ picture. */
export function latexSheet(own: StudentSheet, diagram: string, paper: Paper): string {
  const { isKey, words } = paper;
  const say = words.assignment;
  const printer = new Printer(latexPen, words, DECIMALS);
  const flowing = (formulas: string[]): string =>
    `{\\raggedright\\lineskiplimit=4pt\\lineskip=4pt ${formulas.map((formula) => `$${formula}$`).join("\\hspace{2em}\\linebreak[0]\n")}\\par}\n`;
  const given = givenOf(own, words).map(({ label, terms }) =>
    flowing([...(label ? [`\\text{${label}:}`] : []), ...terms.map((term) => `{${givenTerm(printer, term)}}`)]),
  );
  const box = (line: SheetLine): string =>
    `\\answer{${printer.name(line.equation.left)}}{${isKey ? latexPen.number(answerTo(line, words)) : ""}}%\n`;
  const boxes = groupsOf(own, own.asked, words).map(
    ({ heading, lines }) => `\\heading{${heading}}\n{\\raggedright\n${lines.map(box).join("")}\\par}\n`,
  );
  const id = `${say.id}: ${latexText(own.student)}`;
  // A sheet's later pages have the id in their heads, in case they come loose.
  const head = `\\setcounter{page}{1}\\thispagestyle{empty}\n\\section*{${latexText(headingOf(own, paper))}}\n\\markright{${id}}${id}`;
  const data = `\\heading{${say.given}}\n${given.join("")}`;
  if (isKey) {
    return `${head}\n${data}${boxes.join("")}\\medskip\n${costsOf(own, words)}\n${latexBody(workingOf(own, printer))}`;
  }
  const link = linkFor(own, paper.address).replace(/[%#&]/g, "\\$&");
  const definitions = definitionsOf(own).map((equation) => printer.equation(equation, false).join(" "));
  return [
    `${head}\\hfill ${say.name}: \\rule[-2pt]{7cm}{0.4pt}\\par\\medskip\n`,
    latexText(instructionsOf(own, words)),
    link && ` \\href{${link}}{\\underline{${say.link}}}`,
    `\n\\begin{center}\n${diagram}\n\\end{center}\n`,
    flowing(definitions.map((definition) => (definition.length < 200 ? `{${definition}}` : definition))),
    data,
    ...boxes,
  ].join("");
}

/** A Chinese name on an English sheet needs the Chinese preamble too. */
export function latexSheets(sheets: string[], words: Words): string {
  const body = sheets.join("\\clearpage\n");
  const needed = [words, ...LANGUAGES].find(({ share }) => share.latexLetters?.test(body));
  return latexDocument(body, needed ?? words, PREAMBLE);
}

/** Markdown has no way to draw, so this has no diagram. */
export function markdownSheet(own: StudentSheet, paper: Paper): string {
  const { isKey, words } = paper;
  const say = words.assignment;
  const printer = new Printer(latexPen, words, DECIMALS);
  const given = givenOf(own, words).map(({ label, terms }) => [
    label && `\\text{${label}:}\\quad`,
    ...terms.map((term) => `${givenTerm(printer, term)} \\qquad`),
  ]);
  const box = (line: SheetLine): string[] => [
    printer.name(line.equation.left),
    `= \\boxed{${isKey ? latexPen.number(answerTo(line, words)) : "\\phantom{-0.00000}"}}`,
  ];
  const boxes = groupsOf(own, own.asked, words).map(({ heading, lines }): Section => [heading, lines.map(box)]);
  const head = `${markdownText(headingOf(own, paper))}\n\n${say.id}: ${markdownText(own.student)}`;
  if (isKey) return asMarkdown(`${head}\n\n${costsOf(own, words)}`, [[say.given, given], ...workingOf(own, printer)]);
  const link = linkFor(own, paper.address);
  const task = `${instructionsOf(own, words)}${link && ` [${say.link}](${link})`}`;
  const definitions = definitionsOf(own).map((equation) => printer.equation(equation, false));
  return asMarkdown(`${head}\n\n${say.name}: ${"\\_".repeat(24)}\n\n${task}`, [
    [say.network, definitions],
    [say.given, given],
    ...boxes,
  ]);
}
