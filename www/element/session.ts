// The life of one element's lab: starting it, keeping it, and putting it away when the element leaves the page.
import { init, isStarted } from "../api/engine.js";
import { loadState } from "../api/state.js";
import { Trainer } from "../api/trainer.js";
import { loadMathsFont } from "../formula/font.js";
import { adjust } from "../lab/commands.js";
import type { LabDocument } from "../lab/document.js";
import type { TableOrigin } from "../lab/given-table.js";
import { type Change, Lab } from "../lab/lab.js";
import { LabOwner } from "../lab/owner.js";
import type { Animation } from "../lab/player.js";
import { Autosave } from "../lab/storage/autosave.js";
import { connect, hide } from "../lab/storage/database.js";
import { noteUnfinished } from "../lab/storage/journal.js";
import type { Origin } from "../lab/ui.js";
import type { Documents } from "../views/screen.js";
import { Opener } from "./opener.js";

const ANIMATION: Animation = {
  request: (onFrame) => requestAnimationFrame(onFrame),
  cancel: (request) => cancelAnimationFrame(request),
  prefersStill: () => matchMedia("(prefers-reduced-motion: reduce)").matches,
};

export interface SessionEvents {
  onChange(change: Change): void;
  /** The options or a link cannot be used. */
  onFailure(error: unknown): void;
}

interface Running {
  lab: Lab;
  trainer: Trainer;
  autosave: Autosave;
}

export class Session implements Documents {
  readonly #element: HTMLElement;
  readonly #events: SessionEvents;
  readonly #opener: Opener;
  #running: Running | undefined;
  /** The document of a lab that was taken off the page, in case it is put back. */
  #parked: (Omit<LabDocument, "run" | "notes"> & { text: string }) | undefined;
  /** Opening waits for storage, so one must end before the next begins. */
  #queue: Promise<unknown> = Promise.resolve();
  /** A lab that exists only to be printed. */
  #printed: Lab | undefined;

  constructor(element: HTMLElement, events: SessionEvents) {
    this.#element = element;
    this.#events = events;
    this.#opener = new Opener({
      element,
      lab: () => this.#running?.lab,
      show: (document, origin) => this.#show(document, origin),
      fail: events.onFailure,
    });
  }

  get lab(): Lab | undefined {
    return this.#running?.lab ?? this.#printed;
  }

  get trainer(): Trainer | undefined {
    return this.#running?.trainer;
  }

  get pageTable(): TableOrigin | undefined {
    return this.#opener.pageTable;
  }

  get isWritingTable(): boolean {
    return this.#running?.lab.document.home?.isWritingTable ?? false;
  }

  #inTurn(task: () => Promise<void>): Promise<void> {
    const done = this.#queue.then(task);
    this.#queue = done.catch(() => {});
    return done;
  }

  /** Begins what a lab will wait for when it is seen. If any of it fails, starting the lab says so. */
  warmUp(): void {
    void Promise.allSettled([init(), this.#element.hasAttribute("remember") && connect()]);
  }

  /** Starts the lab, or brings it into line with the page. */
  follow(isClicked = false): Promise<void> {
    return this.#inTurn(async () => {
      await Promise.all([init(), loadMathsFont()]);
      // The parser may not yet have reached the inline JSON.
      if (document.readyState === "loading" && !this.#element.nextSibling) await documentParsed();
      if (this.#parked) {
        const { text, ...rest } = this.#parked;
        this.#parked = undefined;
        this.#show({ ...loadState(text), ...rest }, "page");
      }
      // What is about to be read from storage may be what is still on its way there.
      await this.#running?.autosave.flush();
      await this.#opener.follow(isClicked);
    });
  }

  #show(document: LabDocument, origin: Origin): void {
    if (this.#running) {
      this.#running.lab.execute({ type: "open", state: document, origin, home: document.home });
      return;
    }
    const lab = new Lab(document, ANIMATION, (change) => {
      autosave.note(change);
      this.#events.onChange(change);
    });
    const autosave = new Autosave(lab);
    this.#running = { lab, autosave, trainer: new Trainer(new LabOwner(lab, () => this.#close())) };
    autosave.findOffers();
    this.#events.onChange("frame");
  }

  /** For when the page may be about to go. A run that is playing is written as it stands. */
  save(): void {
    if (!this.#running) return;
    const { lab, autosave } = this.#running;
    if (lab.player.isPlaying) autosave.note("move");
    autosave.flush();
    noteUnfinished();
  }

  #close(): void {
    this.save();
    this.#running?.lab.close();
    this.#running = undefined;
    this.#events.onChange("frame");
  }

  /** Frees the lab's memory, unless the element is back on the page by then. */
  park(): Promise<void> {
    return this.#inTurn(async () => {
      if (!this.#running || this.#element.isConnected) return;
      const { run, notes, ...rest } = this.#running.lab.document;
      this.#parked = { ...rest, text: run.save(notes) };
      this.#close();
    });
  }

  async readAheadForPrinting(): Promise<void> {
    if (isStarted() && !this.#running) await this.#opener.readAheadForPrinting().catch(() => {});
  }

  /** Printing cannot wait for a promise, so a lab that has not been seen is made on the spot. */
  setPrinting(isPrinting: boolean): void {
    this.#printed?.close();
    this.#printed = undefined;
    if (isPrinting && isStarted() && !this.#running) {
      this.#printed = new Lab(this.#opener.documentForPrinting(), ANIMATION, () => {});
    }
  }

  #attempt(task: () => Promise<unknown>): void {
    const attempt = async (): Promise<void> => {
      await this.#running?.autosave.flush();
      await task();
      await this.#running?.autosave.findOffers();
    };
    this.#inTurn(attempt).catch((error) => this.lab?.execute(adjust({ error })));
  }

  restore(): void {
    this.#opener.restore();
  }

  openOwn(): void {
    this.#attempt(() => this.#opener.openOwn("storage"));
  }

  reopenLink(): void {
    this.#attempt(() => this.#opener.reopenLink());
  }

  openOffer(id: string): void {
    this.#attempt(() => this.#opener.openOffer(id));
  }

  hideOffer(id: string): void {
    this.#attempt(() => hide(id));
  }
}

export function documentParsed(): Promise<unknown> {
  if (document.readyState !== "loading") return Promise.resolve();
  return new Promise((resolve) => document.addEventListener("DOMContentLoaded", resolve, { once: true }));
}
