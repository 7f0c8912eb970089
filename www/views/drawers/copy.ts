// A text with a button that copies it.
import { html, nothing, type TemplateResult } from "lit";
import { adjust } from "../../lab/commands.js";
import { downloadButton } from "../download.js";
import type { Screen } from "../screen.js";

/** A box takes seconds to lay out megabytes, so of a text longer than this it shows only the start. */
const LONGEST_SHOWN = 100_000;

const shown = (text: string): string => (text.length > LONGEST_SHOWN ? `${text.slice(0, 300)}…` : text);

/** A frame from another site, or a page on plain http, has no clipboard, but may still copy what is selected. */
async function copy(area: HTMLTextAreaElement, text: string): Promise<boolean> {
  area.focus({ preventScroll: true });
  area.select();
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    area.value = text;
    area.select();
    return document.execCommand("copy");
  }
}

/** It copies from the text box that is beside it, and says so if it cannot. */
function copyButton({ words, ui, dispatch }: Screen, label: string, text: string): TemplateResult {
  const onClick = async (event: Event): Promise<void> => {
    const area = (event.target as Element).parentElement?.querySelector("textarea");
    if (area) dispatch(adjust({ copied: { label, text, isDone: await copy(area, text) } }));
  };
  const copied = ui.copied?.label === label && ui.copied.text === text ? ui.copied : null;
  return html`<button ?data-done=${copied?.isDone} @click=${onClick}>${words.share.copy}</button>
    ${copied?.isDone === false ? html`<p class="wrong small" role="alert">${words.share.copyByHand}</p>` : nothing}`;
}

export function copyField(screen: Screen, label: string, text: string, note = ""): TemplateResult {
  const start = shown(text);
  const notes = [note, start !== text && screen.words.share.onlyStart].filter(Boolean).join(" ");
  return html`<div class="copy">
      <label><span>${label}</span><textarea readonly rows=${Math.min(3, start.split("\n").length)} .value=${start}></textarea></label>
      ${copyButton(screen, label, text)}
    </div>
    ${notes ? html`<p class="quiet small">${notes}</p>` : nothing}`;
}

/** A script to read, copy or download. */
export function scriptBox(screen: Screen, label: string, fileName: string, script: string): TemplateResult {
  const rows = Math.min(script.split("\n").length, 18);
  return html`<div class="script-box">
    <textarea readonly wrap="off" aria-label=${label} rows=${rows} .value=${script}></textarea>
    ${downloadButton(screen, screen.words.share.download, fileName, () => script)}${copyButton(screen, label, script)}
  </div>`;
}
