// A text with a button that copies it.
import { html, nothing, type TemplateResult } from "lit";
import { adjust } from "../../lab/commands.js";
import type { Screen } from "../screen.js";

/** A frame from another site, or a page on plain http, has no clipboard, but may still copy what is selected. */
async function copy(area: HTMLTextAreaElement): Promise<boolean> {
  area.focus({ preventScroll: true });
  area.select();
  try {
    await navigator.clipboard.writeText(area.value);
    return true;
  } catch {
    return document.execCommand("copy");
  }
}

export function copyField({ words, ui, dispatch }: Screen, label: string, text: string, note = ""): TemplateResult {
  const onClick = async (event: Event): Promise<void> => {
    const area = (event.target as Element).parentElement?.querySelector("textarea");
    if (area) dispatch(adjust({ copied: { label, text, isDone: await copy(area) } }));
  };
  const copied = ui.copied?.label === label && ui.copied.text === text ? ui.copied : null;
  return html`<div class="copy">
      <label><span>${label}</span><textarea readonly rows=${Math.min(3, text.split("\n").length)} .value=${text}></textarea></label>
      <button ?data-done=${copied?.isDone} @click=${onClick}>${words.share.copy}</button>
    </div>
    ${copied?.isDone === false ? html`<p class="wrong small" role="alert">${words.share.copyByHand}</p>` : nothing}
    ${note ? html`<p class="quiet small">${note}</p>` : nothing}`;
}
