// Share: a link to this moment, snippets for course notes, and files to take away.
import { html, nothing, type TemplateResult } from "lit";
import { until } from "lit/directives/until.js";
import { messageOf, tooLarge } from "../../api/errors.js";
import { loadState } from "../../api/state.js";
import { pictureFile, picturesIn, pictureType } from "../../files/images.js";
import { type Link, LONGEST_ADDRESS, linkTo } from "../../files/link.js";
import { escapeHtml, inlineJson, labPage } from "../../files/page.js";
import { asLatex, asMarkdown, graphSections, type Section, workedSections } from "../../files/worked.js";
import { latexPen } from "../../formula/latex.js";
import { Printer } from "../../formula/printer.js";
import { limitOf, type Panel } from "../../generated/core.js";
import { adjust } from "../../lab/commands.js";
import type { Facts } from "../../lab/facts.js";
import { linkButton } from "../controls/fields.js";
import { downloadButton, fileButton, fileStem, ownScript } from "../download.js";
import type { Screen } from "../screen.js";
import { copyField } from "./copy.js";
import { exportButtons } from "./exports.js";

/** Mail and chat programs may cut a link longer than this. */
const LONG_LINK = 8000;

interface Texts {
  snippet: string;
  link: Promise<Link>;
  /** The link, once it is there. */
  made?: Link;
}

/** The texts of a large lab are slow to write, so they are written once for each state of it. */
const written = new WeakMap<Facts, Texts>();

function textsOf({ facts, page }: Screen): Texts {
  const known = written.get(facts);
  if (known) return known;
  const texts: Texts = {
    snippet: elementSnippet(facts),
    link: linkTo(page.element, page.linkName(), facts.save()),
  };
  texts.link.then((link) => Object.assign(texts, { made: link })).catch(() => {});
  written.set(facts, texts);
  return texts;
}

function titleOf({ display, words }: Screen): string {
  return display.title ?? words.title;
}

function linkFields(screen: Screen, { address, state, isOwnPage, isLocal }: Link): TemplateResult {
  const say = screen.words.share;
  const { length } = address.href;
  if (length > LONGEST_ADDRESS) return html`<p>${say.noLink(screen.format.whole(length), say.page)}</p>`;
  const notes = [isLocal && say.local, length > LONG_LINK && say.long(screen.format.whole(length))]
    .filter(Boolean)
    .join(" ");
  const source = escapeHtml(isOwnPage && !isLocal ? address.href : `embed.html#${state}`);
  const iframe = `<iframe src="${source}" title="${escapeHtml(titleOf(screen))}" width="100%" height="760" style="border: 0"></iframe>`;
  return html`${copyField(screen, say.link, address.href, notes)}${copyField(screen, say.iframe, iframe)}`;
}

function elementSnippet(facts: Facts): string {
  const { lesson, ...rest } = facts.leastConfig();
  const json = Object.keys(rest).length ? `\n  ${inlineJson(JSON.stringify(rest))}\n` : "";
  const attribute = lesson ? ` lesson="${escapeHtml(lesson)}"` : "";
  return `<script src="backprop-lab.js"></script>\n<backprop-lab${attribute}>${json}</backprop-lab>`;
}

async function openStateFile({ dispatch }: Screen, file: File): Promise<void> {
  try {
    if (file.size > limitOf("saved-bytes")) throw tooLarge(file.name, "saved-bytes");
    dispatch({ type: "open", state: loadState(await file.text()), origin: "file" });
  } catch (error) {
    dispatch(adjust({ error }));
  }
}

function labFiles(screen: Screen): TemplateResult {
  const { words, facts } = screen;
  const say = words.share;
  const stem = fileStem(screen);
  const page = (saved?: string): string =>
    labPage(ownScript(), { title: titleOf(screen), saved, lang: saved && words.tag, noScript: words.noScript });
  return html`<div class="group"><span class="quiet">${say.forNotes}</span>
      ${downloadButton(screen, "backprop-lab.js", "backprop-lab.js", ownScript)}
      ${downloadButton(screen, "embed.html", "embed.html", () => page())}
    </div>
    <div class="group"><span class="quiet">${say.thisLab}</span>
      ${downloadButton(screen, say.page, `${stem}.html`, () => page(facts.save()))}
      ${downloadButton(screen, say.state, `${stem}.json`, () => facts.save())}
      ${fileButton(say.open, (file) => openStateFile(screen, file))}
    </div>`;
}

function workedFiles(screen: Screen): TemplateResult {
  const { words, facts, display, overview, graph } = screen;
  const title = graph ? words.graph.drawing : `${words.toolbar.update} ${overview.update}`;
  const printer = new Printer(latexPen, words, display.digits, !!graph);
  const sections = (): Section[] =>
    graph ? graphSections(graph.report, printer) : workedSections(facts.workedReport, printer);
  return html`<div class="group"><span class="quiet">${graph ? words.graph.worked : words.share.thisUpdate}</span>
    ${downloadButton(screen, "LaTeX", `${fileStem(screen)}.tex`, () => asLatex(title, sections(), words))}
    ${downloadButton(screen, "Markdown", `${fileStem(screen)}.md`, () => asMarkdown(title, sections()))}
  </div>`;
}

function pictureFiles(screen: Screen): unknown {
  const say = screen.words.share;
  const names: Partial<Record<Panel, string>> = say.pictures;
  const buttons = picturesIn(screen.page.element.shadowRoot as ShadowRoot).map((picture) => {
    const panel = picture.closest<HTMLElement>(".panel")?.dataset.panel as Panel;
    const name = `${fileStem(screen)}-${panel}.${pictureType(picture)}`;
    return downloadButton(screen, names[panel] ?? say.picture, name, () => pictureFile(picture));
  });
  return buttons.length ? html`<div class="group"><span class="quiet">${say.images}</span>${buttons}</div>` : nothing;
}

function homeworkOffer(screen: Screen): unknown {
  const { words, graph, overview, facts, dispatch } = screen;
  if (graph || !overview.isSmall || facts.has("practice") || !screen.shows("worksheets")) return nothing;
  return html`<div class="group"><span class="quiet">${words.setting.offer}</span>
    <button @click=${() => dispatch(adjust({ drawer: "worksheets" }))}>${words.toolbar.worksheets}</button></div>`;
}

/** A lab with more numbers than this takes a noticeable time to write out, so that waits until it is asked for. */
const MANY_NUMBERS = 100_000;

function isLarge({ overview, settings }: Screen): boolean {
  const holdsData = settings.data.kind === "table" || settings.data.kind === "given";
  return overview.parameterCount + (holdsData ? overview.rows * overview.inputs.length : 0) > MANY_NUMBERS;
}

function textFields(screen: Screen): TemplateResult {
  const { words, facts, dispatch } = screen;
  if (isLarge(screen) && !written.has(facts)) {
    const write = (): void => {
      textsOf(screen);
      dispatch(adjust({}));
    };
    return html`<p class="quiet">${words.share.large} ${linkButton(words.share.write, write)}</p>`;
  }
  const { snippet, link, made } = textsOf(screen);
  const refused = (error: unknown): TemplateResult => html`<p class="quiet">${messageOf(error, words)}</p>`;
  return html`${until(made ? linkFields(screen, made) : link.then((made) => linkFields(screen, made), refused))}
    ${copyField(screen, words.share.element, snippet)}`;
}

export function shareDrawer(screen: Screen): TemplateResult {
  const { words, settings } = screen;
  if (screen.isPlaying) return html`<p class="quiet">${words.share.pauseFirst}</p>`;

  return html`${settings.data.kind === "table" ? html`<p>${words.share.holdsData}</p>` : nothing}
    ${textFields(screen)}
    ${labFiles(screen)}${workedFiles(screen)}${screen.graph ? nothing : exportButtons(screen)}${pictureFiles(screen)}
    ${homeworkOffer(screen)}`;
}
