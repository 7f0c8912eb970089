// Share: a link to this moment, snippets for course notes, and files to take away.
import { html, nothing, type TemplateResult } from "lit-html";
import { guard } from "lit-html/directives/guard.js";
import { until } from "lit-html/directives/until.js";
import { messageOf, tooLarge } from "../../api/errors.js";
import { Trainer } from "../../api/trainer.js";
import { download, fileButton } from "../../files/download.js";
import { pictureFile, picturesIn } from "../../files/images.js";
import { linkTo } from "../../files/link.js";
import { classicScript, escapeHtml, inlineJson, labPage } from "../../files/page.js";
import { asLatex, asMarkdown, workedSections } from "../../files/worked.js";
import { latexPen } from "../../formula/latex.js";
import { Printer } from "../../formula/printer.js";
import { limitOf, type Panel } from "../../generated/core.js";
import { whole } from "../../wording/numbers.js";
import type { Scene } from "../screen.js";
import { exportButtons } from "./exports.js";

/** Mail and chat programs may cut a link longer than this. */
const LONG_LINK = 8000;

function copyField(scene: Scene, label: string, text: string, note: unknown = nothing): TemplateResult {
  const copy = (event: Event): void => {
    const button = event.target as HTMLElement;
    button.parentElement?.querySelector("textarea")?.select();
    // Where the clipboard is refused, the text is left selected for the keyboard to copy.
    navigator.clipboard?.writeText(text).then(
      () => button.setAttribute("data-done", ""),
      () => {},
    );
  };
  return html`<div class="copy"><label><span>${label}</span><textarea readonly rows=${Math.min(3, text.split("\n").length)} .value=${text}></textarea></label>
    <button @click=${copy} @blur=${(event: Event) => (event.target as HTMLElement).removeAttribute("data-done")}>${scene.words.share.copy}</button></div>
    ${note === nothing ? nothing : html`<p class="quiet small">${note}</p>`}`;
}

async function links(scene: Scene): Promise<TemplateResult> {
  const say = scene.words.share;
  const { address, state, isOwnPage, isLocal } = await linkTo(scene.lab.host.element, scene.lab.trainer.save());
  const notes = [isLocal ? say.local : "", address.href.length > LONG_LINK ? say.long(whole(address.href.length)) : ""]
    .join(" ")
    .trim();
  const source = isOwnPage && !isLocal ? address.href : `embed.html#${state}`;
  const iframe = `<iframe src="${escapeHtml(source)}" title="${escapeHtml(titleOf(scene))}" width="100%" height="760" style="border: 0"></iframe>`;
  return html`${copyField(scene, say.link, address.href, notes || nothing)}${copyField(scene, say.iframe, iframe)}`;
}

function titleOf({ look, words }: Scene): string {
  return look.title ?? words.title;
}

function elementSnippet({ engine }: Scene): string {
  const { recipe, look } = engine.startingConfig();
  const { lesson, ...rest } = { ...recipe, ...look };
  const json = Object.keys(rest).length ? `\n  ${inlineJson(JSON.stringify(rest))}\n` : "";
  return `<script src="backprop-lab.js"></script>\n<backprop-lab${lesson ? ` lesson="${escapeHtml(lesson)}"` : ""}>${json}</backprop-lab>`;
}

function files(scene: Scene): TemplateResult {
  const { lab, words } = scene;
  const say = words.share;
  const root = lab.host.element.shadowRoot as ShadowRoot;
  const name = (scene.look.lesson ?? "lab").replace(/[^\w-]/g, "");
  const script = (): string => classicScript(backpropLabBundle.toString());
  const page = (saved?: string): string =>
    labPage(script(), { title: titleOf(scene), saved, lang: saved && words.tag, noScript: words.noScript });
  const worked = (): Parameters<typeof asMarkdown> => [
    `${words.toolbar.update} ${scene.sheet.update}`,
    workedSections(scene.engine.workedSheet(), new Printer(latexPen, words, scene.digits)),
  ];
  const button = (label: string, file: string, content: () => string): TemplateResult =>
    html`<button @click=${() => lab.attempt(() => download(file, content()))}>${label}</button>`;
  const open = async (file: File): Promise<void> => {
    const text = file.size > limitOf("saved-bytes") ? null : await file.text();
    lab.attempt(() => {
      if (text === null) throw tooLarge(file.name, "saved-bytes");
      lab.host.replace(Trainer.load(text));
    });
  };
  const pictures = picturesIn(root).map((picture) => {
    const panel = picture.closest<HTMLElement>(".panel")?.dataset.panel as Panel;
    const save = (): Promise<void> =>
      pictureFile(picture).then(([blob, type]) => download(`${name}-${panel}.${type}`, blob));
    return html`<button @click=${save}>${(say.pictures as Partial<Record<Panel, string>>)[panel] ?? say.picture}</button>`;
  });
  return html`<div class="group"><span class="quiet">${say.forNotes}</span>
      ${button("backprop-lab.js", "backprop-lab.js", script)}${button("embed.html", "embed.html", () => page())}</div>
    <div class="group"><span class="quiet">${say.thisLab}</span>
      ${button(say.page, `${name}.html`, () => page(lab.trainer.save()))}
      ${button(say.state, `${name}.json`, () => lab.trainer.save())}${fileButton(say.open, open)}</div>
    <div class="group"><span class="quiet">${say.thisUpdate}</span>
      ${button("LaTeX", `${name}.tex`, () => asLatex(...worked(), words))}${button("Markdown", `${name}.md`, () => asMarkdown(...worked()))}</div>
    ${exportButtons(scene, (label, ending, content) => button(label, name + ending, content))}
    ${pictures.length ? html`<div class="group"><span class="quiet">${say.images}</span>${pictures}</div>` : nothing}`;
}

export function shareDrawer(scene: Scene): TemplateResult {
  const { lab, words } = scene;
  if (lab.player.isPlaying) return html`<p class="quiet">${words.share.pauseFirst}</p>`;
  const refused = (error: unknown): TemplateResult => html`<p class="quiet">${messageOf(error, words)}</p>`;
  return html`${guard([scene], () => [until(links(scene).catch(refused)), copyField(scene, words.share.element, elementSnippet(scene))])}${files(scene)}`;
}
