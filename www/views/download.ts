// Handing a file to the user, and taking one from them. Nothing leaves the browser.
import { html, type TemplateResult } from "lit";
import { download } from "../files/download.js";
import { classicScript } from "../files/page.js";
import { adjust } from "../lab/commands.js";
import type { Screen } from "./screen.js";

export type Content = () => string | Blob | Promise<string | Blob>;

/** The start of the names of a lab's files. */
export function fileStem({ settings, graph }: Screen): string {
  return (graph ? "graph" : (settings.lesson ?? "lab")).replace(/[^\w-]/g, "");
}

async function offerFile({ dispatch }: Screen, name: string, content: Content): Promise<void> {
  try {
    download(name, await content());
    // A sandboxed frame may drop a download, and gives no sign of it.
    if (parent !== window && origin === "null") dispatch(adjust({ notice: { kind: "download-in-frame" } }));
  } catch (error) {
    dispatch(adjust({ error }));
  }
}

/** The script that is running, as a file. */
export function ownScript(): string {
  return classicScript(backpropLabBundle.toString());
}

export function downloadState(screen: Screen): void {
  offerFile(screen, `${fileStem(screen)}.json`, () => screen.facts.save());
}

export function downloadButton(screen: Screen, label: string, name: string, content: Content): TemplateResult {
  return html`<button @click=${() => offerFile(screen, name, content)}>${label}</button>`;
}

export function fileButton(
  label: string,
  take: (...files: [File, ...File[]]) => void,
  takesMany = false,
): TemplateResult {
  const onChange = (event: Event): void => {
    const input = event.target as HTMLInputElement;
    const [first, ...others] = Array.from(input.files ?? []);
    input.value = "";
    if (first) take(first, ...others);
  };
  return html`<label class="file">${label}<input type="file" ?multiple=${takesMany} class="spoken" @change=${onChange}></label>`;
}
