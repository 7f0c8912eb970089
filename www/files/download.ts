// Handing a file to the user, and taking one from them. Nothing leaves the browser.
import { html, type TemplateResult } from "lit-html";

export function download(name: string, content: Blob | string): void {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([content], { type: "application/octet-stream" }));
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

export function fileButton(label: string, take: (file: File) => void): TemplateResult {
  const onChange = (event: Event): void => {
    const input = event.target as HTMLInputElement;
    const file = input.files?.[0];
    input.value = "";
    if (file) take(file);
  };
  return html`<label class="file">${label}<input type="file" class="spoken" @change=${onChange}></label>`;
}
