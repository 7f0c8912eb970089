// Where things are, and the files that a check builds its site from.
import assert from "node:assert/strict";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { fileURLToPath } from "node:url";

export const REPO = resolve(fileURLToPath(new URL("../../..", import.meta.url)));
export const DIST = resolve(process.env.DIST ?? join(REPO, "dist"));
export const CACHE = join(process.env.XDG_CACHE_HOME ?? join(homedir(), ".cache"), "backprop-lab", "hosts");

export const built = (name) => readFileSync(join(DIST, name), "utf8");

export function write(folder, files) {
  for (const [name, text] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), text);
  }
}

/** The code blocks under a heading of the manual, so that what is tried is what is printed. */
export function recipe(heading) {
  const sections = readFileSync(join(REPO, "docs/embedding.md"), "utf8").split(/^##+ /m);
  const section = sections.find((text) => text.startsWith(`${heading}\n`));
  assert(section, `docs/embedding.md has no heading "${heading}"`);
  return Array.from(section.matchAll(/^(`{3,})\w+\n(.*?)^\1$/gms), (match) => match[2]);
}
