// The documents that Undo and Redo go back and forth between.
import { type Display, limitOf } from "../generated/core.js";
import { withDifference } from "./difference.js";
import type { LabDocument } from "./document.js";

const MOST_EDITS = 250;

interface Entry {
  document: LabDocument;
  /**
   * The display on the other side of the edit. Changes of display are no edits, so going back changes only
   * the keys that the edit changed. Null when a whole document took this one's place.
   */
  otherDisplay: Display | null;
  /** What it holds beyond the document after it. */
  bytes: number;
}

export class UndoHistory {
  readonly #past: Entry[] = [];
  readonly #future: Entry[] = [];
  readonly #mostBytes: number;

  constructor(mostBytes = limitOf("undo-bytes")) {
    this.#mostBytes = mostBytes;
  }

  get canUndo(): boolean {
    return this.#past.length > 0;
  }

  get canRedo(): boolean {
    return this.#future.length > 0;
  }

  /** Takes over `before`. */
  record(before: LabDocument, after: LabDocument, isReplaced: boolean): void {
    free(this.#future.splice(0));
    // The run may have moved on since the last edit, and so share less with it than it did.
    const last = this.#past.at(-1);
    if (last) last.bytes = last.document.run.bytesBeyond(before.run);
    this.#past.push(entryOf(before, after, isReplaced));
    let bytes = this.#past.reduce((sum, entry) => sum + entry.bytes, 0);
    while (this.#past.length > MOST_EDITS || (this.#past.length > 1 && bytes > this.#mostBytes)) {
      bytes -= this.#past[0]?.bytes ?? 0;
      free(this.#past.splice(0, 1));
    }
  }

  /** Takes over `current`, and gives the document from before the last edit. */
  undo(current: LabDocument): LabDocument {
    return exchange(current, this.#past, this.#future);
  }

  redo(current: LabDocument): LabDocument {
    return exchange(current, this.#future, this.#past);
  }

  free(): void {
    free([...this.#past.splice(0), ...this.#future.splice(0)]);
  }
}

function entryOf(document: LabDocument, other: LabDocument, isReplaced: boolean): Entry {
  const otherDisplay = isReplaced ? null : other.notes.display;
  return { document, otherDisplay, bytes: document.run.bytesBeyond(other.run) };
}

function exchange(current: LabDocument, from: Entry[], to: Entry[]): LabDocument {
  const entry = from.pop();
  if (!entry) return current;
  const { document, otherDisplay } = entry;
  const own = document.notes.display;
  const display = otherDisplay ? withDifference(current.notes.display, otherDisplay, own) : own;
  const next = { ...document, notes: { ...document.notes, display } };
  to.push(entryOf(current, next, !otherDisplay));
  return next;
}

function free(entries: Entry[]): void {
  for (const { document } of entries) document.run.free();
}
