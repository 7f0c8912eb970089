// Worksheets for a class: problems, their worked keys, and a link from each to its own lab.
import { html, render, type TemplateResult } from "lit-html";
import { Trainer } from "../../api/trainer.js";
import { download } from "../../files/download.js";
import { linkTo } from "../../files/link.js";
import { escapeHtml } from "../../files/page.js";
import { asMarkdown, latexBody, latexDocument, type Section, workedSections } from "../../files/worked.js";
import { latexPen } from "../../formula/latex.js";
import { Printer } from "../../formula/printer.js";
import { type Activation, Input, type Sheet, worksheet } from "../../generated/core.js";
import { perLab } from "../../lab/lab.js";
import styles from "../../styles/paper.css";
import { short } from "../../wording/numbers.js";
import { named, numberField, select, textField } from "../controls/fields.js";
import type { Scene } from "../screen.js";

const MOST_SHEETS = 200;

const requestOf = perLab(() => ({ shape: "2-2-1", activation: "sigmoid" as Activation, seed: 1, count: 1 }));

interface Exercise {
  seed: number;
  sheet: Sheet;
  rate: number;
  link: string;
}

interface Page<T> {
  title: string;
  /** Only a problem has one. */
  link?: string;
  sections: Section<T>[];
}

/** One at a time, with a pause between, so that the page stays alive. */
async function exercises({ lab, overview }: Scene): Promise<Exercise[]> {
  const { shape, activation, seed: first, count } = requestOf(lab);
  const sizes = shape.normalize("NFKC").split(/\D+/).filter(Boolean).map(Number);
  const made: Exercise[] = [];
  for (let seed = first; seed < first + count; seed++) {
    const recipe = worksheet(new Input("worksheet", { shape: sizes, activation, seed }));
    const trainer = new Trainer({ ...recipe, practice: true });
    if (overview.notation === "threshold" && trainer.engine.overview().notations.includes("threshold"))
      trainer.configure({ notation: "threshold" });
    const [sheet, saved] = [trainer.engine.workedSheet(), trainer.save()];
    trainer.free();
    made.push({ seed, sheet, rate: recipe.rate ?? 0, link: (await linkTo(lab.host.element, saved)).address.href });
    await new Promise((resolve) => setTimeout(resolve));
  }
  return made;
}

function pages<T>(made: Exercise[], printer: Printer<T>): Page<T>[] {
  const { pen, words } = printer;
  const problem = ({ seed, sheet, rate, link }: Exercise): Page<T> => {
    const { inputs = [], targets = [], layers = [] } = sheet.network ?? {};
    const is = (name: T, value: number): T => pen.row([name, pen.operator("="), pen.number(short(value))]);
    const line = (parts: T[]): T[] => [
      pen.row([]),
      pen.row(parts.flatMap((part, i) => (i ? [pen.operator(";"), part] : [part]))),
    ];
    const units = layers.flatMap(({ weights, biases }) =>
      weights.map((row, unit) => [...row, ...biases.slice(unit, unit + 1)]),
    );
    const given = [[...inputs, ...targets], ...units].map((terms) =>
      line(terms.map((term) => is(printer.name(term), term.value))),
    );
    const network = [...sheet.forward, sheet.error].map((equation) => printer.equation(equation, false));
    return {
      title: words.worksheet.title(seed),
      link,
      sections: [
        [words.worksheet.network, network],
        [words.worksheet.given, [...given, line([is(printer.symbol("η"), rate)])]],
      ],
    };
  };
  return [
    ...made.map(problem),
    ...made.map(({ seed, sheet }) => ({ title: words.worksheet.key(seed), sections: workedSections(sheet, printer) })),
  ];
}

function asPage(made: Exercise[], { words, maths }: Scene): string {
  const formula = (pieces: TemplateResult[]): TemplateResult =>
    html`<li>${pieces.map((piece) => html`<math>${piece}</math>`)}</li>`;
  const page = ({ title, link, sections }: Page<TemplateResult>): TemplateResult =>
    html`<article><h1>${title}</h1>${link ? html`<p>${words.worksheet.task} <a href=${link}>${words.worksheet.link}</a></p>` : ""}
      ${sections.map(([heading, formulas]) => html`<h2>${heading}</h2><ul class="equations">${formulas.map(formula)}</ul>`)}</article>`;
  const body = document.createElement("main");
  render(pages(made, new Printer(maths.seen.pen, words, 4)).map(page), body);
  return `<!doctype html><html lang="${words.tag}"><meta charset="utf-8"><title>${escapeHtml(words.toolbar.worksheets)}</title><style>${styles}</style>${body.outerHTML.replace(/<!--.*?-->/g, "")}</html>`;
}

function asText(made: Exercise[], { words }: Scene, format: "tex" | "md"): string {
  const say = words.worksheet;
  const texts = pages(made, new Printer(latexPen, words, 4)).map(({ title, link, sections }) => {
    const address = link?.replace(/[\\{}()\s^~$<>]/g, (mark) => `%${mark.charCodeAt(0).toString(16).padStart(2, "0")}`);
    if (format === "md")
      return asMarkdown(address ? `${title}\n\n${say.task} [${say.link}](${address})` : title, sections);
    return `\\section*{${title}}\n${address ? `${say.task} \\href{${address.replace(/[%#&]/g, "\\$&")}}{${say.link}}\n` : ""}${latexBody(sections)}`;
  });
  return format === "md" ? texts.join("\n") : latexDocument(texts.join("\\newpage\n"), words);
}

/** Where a new window is refused, the page is downloaded instead, to be opened and printed. */
function print(page: string): void {
  const opened = open(URL.createObjectURL(new Blob([page], { type: "text/html" })));
  if (opened) opened.addEventListener("load", () => opened.print());
  else download("worksheets.html", page);
}

export function worksheetsDrawer(scene: Scene): TemplateResult {
  const { lab, words } = scene;
  const [request, say] = [requestOf(lab), words.worksheet];
  const button = (label: string, deliver: (made: Exercise[]) => void): TemplateResult =>
    html`<button @click=${() =>
      exercises(scene)
        .then(deliver)
        .then(
          () => lab.set(lab, {}),
          (error) => lab.set(lab, { error }),
        )}>${label}</button>`;
  return html`<div class="group">
      ${textField(say.shape, request.shape, (shape) => lab.set(request, { shape }))}
      ${select<Activation>(words.settings.activation, named(words.activations, ["sigmoid", "tanh", "relu"]), request.activation, (activation) => lab.set(request, { activation }))}
      ${numberField(lab, words.settings.seed, request.seed, (seed) => lab.set(request, { seed }))}
      ${numberField(lab, say.count, request.count, (count) => lab.set(request, { count: Math.max(1, Math.min(Math.round(count), MOST_SHEETS)) }))}
      ${button(say.print, (made) => print(asPage(made, scene)))}
      ${button("HTML", (made) => download("worksheets.html", asPage(made, scene)))}
      ${button("LaTeX", (made) => download("worksheets.tex", asText(made, scene, "tex")))}
      ${button("Markdown", (made) => download("worksheets.md", asText(made, scene, "md")))}
    </div><p class="quiet small">${say.note}</p>`;
}
