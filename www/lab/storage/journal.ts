// The browser drops a write to IndexedDB that is unfinished when the page goes. Such writes wait in
// localStorage, which is written at once, until the next page takes them up.
import { add, type Contents, type Version } from "./database.js";

const PREFIX = "backprop-lab-unfinished:";

interface Write {
  version: Version;
  contents: Contents;
}

interface Entry {
  version: Version;
  text: string;
  parts: [id: string, part: string][];
}

const unfinished = new Map<string, Write>();
const noted = new Set<string>();

export async function addTracked(version: Version, contents: Contents): Promise<void> {
  const { id } = version;
  unfinished.set(id, { version, contents });
  try {
    await add(version, contents);
    if (noted.delete(id)) localStorage.removeItem(PREFIX + id);
  } finally {
    unfinished.delete(id);
  }
}

/** For when the page may be about to go. */
export function noteUnfinished(): void {
  const writes = [...unfinished.values()];
  const replaced = new Set(writes.flatMap(({ version }) => version.replaces));
  const newParts = new Map(writes.flatMap(({ contents }) => [...contents.parts]));
  for (const { version, contents } of writes) {
    if (replaced.has(version.id) || noted.has(version.id)) continue;
    const parts = [...newParts].filter(([id]) => version.parts.includes(id));
    const entry: Entry = { version, text: contents.text, parts };
    try {
      localStorage.setItem(PREFIX + version.id, JSON.stringify(entry));
      noted.add(version.id);
    } catch {
      // There is no room, and the write to IndexedDB is still under way.
    }
  }
}

/** Makes the writes to this lab that an earlier page left unfinished. */
export async function finishNoted(lab: string): Promise<void> {
  for (const key of Object.keys(localStorage).filter((key) => key.startsWith(PREFIX))) {
    const entry: Entry | null = JSON.parse(localStorage.getItem(key) ?? "null");
    if (entry?.version.lab !== lab) continue;
    await add(entry.version, { text: entry.text, parts: new Map(entry.parts) });
    localStorage.removeItem(key);
  }
}
