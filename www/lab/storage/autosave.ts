// Decides when a lab's document is written: at once after an edit, soon after a move, and never on a frame.
import { adjust } from "../commands.js";
import { isSame } from "../difference.js";
import type { LabDocument } from "../document.js";
import type { Change, Lab } from "../lab.js";
import type { Home } from "./home.js";

/** Moves that come faster than this, in milliseconds, are written together. */
const MOVE_INTERVAL = 250;

export class Autosave {
  /** The document, if it has changed since it was last written. */
  #unwritten: LabDocument | null = null;
  #timer: ReturnType<typeof setTimeout> | undefined;
  #lastWrite = -Infinity;
  readonly #writes = new Set<Promise<void>>();

  constructor(readonly lab: Lab) {}

  note(change: Change): void {
    const { document } = this.lab;
    if (this.#unwritten && this.#unwritten.home !== document.home) this.flush();
    if (change === "arrival") this.findOffers();
    if (this.#unwritten || change === "edit" || change === "move") this.#unwritten = document;
    if (change === "edit") document.home?.markEdited();
    // A script may make many changes in one go, so even an urgent write waits for it to finish.
    if (change === "edit" || (change === "move" && performance.now() > this.#lastWrite + MOVE_INTERVAL)) {
      queueMicrotask(() => this.flush());
    } else if (change === "move") {
      this.#timer ??= setTimeout(() => this.flush(), MOVE_INTERVAL);
    }
  }

  /** Begins to write what is unwritten. Resolves when every write has ended, well or not. */
  flush(): Promise<unknown> {
    const document = this.#unwritten;
    clearTimeout(this.#timer);
    this.#timer = undefined;
    this.#unwritten = null;
    if (document?.home && !this.lab.isClosed) {
      const write = this.#write(document, document.home).finally(() => this.#writes.delete(write));
      this.#writes.add(write);
      this.#lastWrite = performance.now();
    }
    return Promise.all(this.#writes);
  }

  async #write(document: LabDocument, home: Home): Promise<void> {
    let hasSavingFailed = false;
    try {
      const isWhole = await home.write(document);
      if (!isWhole && !this.lab.isClosed && this.lab.document.home === home) await home.write(this.lab.document);
    } catch {
      hasSavingFailed = home.identity.isPromised;
    }
    if (hasSavingFailed !== this.lab.ui.hasSavingFailed) this.lab.execute(adjust({ hasSavingFailed }));
    this.#showOffers();
  }

  async findOffers(): Promise<void> {
    await this.lab.document.home?.readVersions().catch(() => {});
    this.#showOffers();
  }

  #showOffers(): void {
    const offers = this.lab.document.home?.offers ?? [];
    if (!isSame(offers, this.lab.ui.offers)) this.lab.execute(adjust({ offers }));
  }
}
