// The drawer that makes worksheets, and the page that they are printed from.
import { html, nothing, render, type TemplateResult } from "lit";
import { activationsIn } from "../../api/catalogue.js";
import { wholeNumber } from "../../api/errors.js";
import { download } from "../../files/download.js";
import { linkTo } from "../../files/link.js";
import { escapeHtml } from "../../files/page.js";
import {
  type Exercise,
  latexSheets,
  makeExercises,
  markdownSheets,
  type Sheet,
  sheetsOf,
} from "../../files/worksheets.js";
import { mathsFontRules } from "../../formula/font.js";
import { Printer } from "../../formula/printer.js";
import { adjust, type Command } from "../../lab/commands.js";
import type { Ui } from "../../lab/ui.js";
import styles from "../../styles/paper.css";
import { named, numberField, refusedField, select, textField } from "../controls/fields.js";
import { downloadButton } from "../download.js";
import type { Screen } from "../screen.js";

const MOST_SHEETS = 200;
const LARGEST_SEED = 1e9;

function exercises({ ui, overview, page }: Screen): Promise<Exercise[]> {
  const shape = ui.worksheets.shape
    .normalize("NFKC")
    .split(/[^\d.]+/)
    .filter(Boolean)
    .map(Number);
  const request = { ...ui.worksheets, shape, hasThresholds: overview.notation === "threshold" };
  return makeExercises(request, async (saved) => (await linkTo(page.element, page.linkName(), saved)).address.href);
}

function asPage(made: Exercise[], { words, maths }: Screen): string {
  const say = words.worksheet;
  const formula = (pieces: TemplateResult[]): TemplateResult =>
    html`<li>${pieces.map((piece) => html`<math>${piece}</math>`)}</li>`;
  const article = ({ title, link, sections }: Sheet<TemplateResult>): TemplateResult =>
    html`<article><h1>${title}</h1>
      ${link ? html`<p>${say.task} <a href=${link}>${say.link}</a></p>` : nothing}
      ${sections.map(([heading, formulas]) => html`<h2>${heading}</h2><ul class="equations">${formulas.map(formula)}</ul>`)}
    </article>`;
  const main = document.createElement("main");
  render(sheetsOf(made, new Printer(maths.seen.pen, words, 4)).map(article), main);
  const head = `<meta charset="utf-8"><title>${escapeHtml(words.toolbar.worksheets)}</title><style>${mathsFontRules()}${styles}</style>`;
  return `<!doctype html><html lang="${words.tag}">${head}${main.outerHTML.replace(/<!--.*?-->/g, "")}</html>`;
}

/** Where a new window is refused, the page is downloaded instead, to be opened and printed. */
async function print(screen: Screen): Promise<void> {
  try {
    const page = asPage(await exercises(screen), screen);
    const opened = open(URL.createObjectURL(new Blob([page], { type: "text/html" })));
    opened?.addEventListener("load", () => opened.print());
    if (opened) return;
    download("worksheets.html", page);
    screen.dispatch(adjust({ notice: { kind: "no-window" } }));
  } catch (error) {
    screen.dispatch(adjust({ error }));
  }
}

/** Sheets are not made with a number other than the one that a field shows. */
function stopIfRefused(event: Event): void {
  const refused = refusedField((event.currentTarget as Element).parentElement as Element);
  if (refused) event.stopPropagation();
  refused?.focus();
}

export function worksheetsDrawer(screen: Screen): TemplateResult {
  const { words, dispatch } = screen;
  const request = screen.ui.worksheets;
  const say = words.worksheet;
  const set = (changes: Partial<Ui["worksheets"]>): Command => adjust({ worksheets: { ...request, ...changes } });
  const button = (label: string, type: string, write: (made: Exercise[]) => string): TemplateResult =>
    downloadButton(screen, label, `worksheets.${type}`, async () => write(await exercises(screen)));
  const activations = named(words.activations, activationsIn("worksheet"));
  const seedLabel = { id: "worksheet seed", name: words.settings.seed };
  const countLabel = { id: "worksheet count", name: say.count };
  return html`<div class="group">
      ${textField(screen, { id: "worksheet shape", name: say.shape }, request.shape, (shape) => set({ shape }))}
      ${select(words.settings.activation, activations, request.activation, (activation) => dispatch(set({ activation })))}
      ${numberField(screen, seedLabel, request.seed, (seed) => set({ seed: wholeNumber(seed, 0, LARGEST_SEED) }))}
      ${numberField(screen, countLabel, request.count, (count) => set({ count: wholeNumber(count, 1, MOST_SHEETS) }))}
      <span class="group" @click=${{ handleEvent: stopIfRefused, capture: true }}>
        <button @click=${() => print(screen)}>${say.print}</button>
        ${button("HTML", "html", (made) => asPage(made, screen))}
        ${button("LaTeX", "tex", (made) => latexSheets(made, words))}
        ${button("Markdown", "md", (made) => markdownSheets(made, words))}
      </span>
    </div>
    <p class="quiet small">${say.note}</p>`;
}
