// The <backprop-lab> element: when a lab starts, restarts and is freed, and what a script can ask of it.

import { init, isStarted } from "../api/engine.js";
import { asError, messageOf, Refusal } from "../api/errors.js";
import { Trainer } from "../api/trainer.js";
import type { BackpropLabElement, Config } from "../api/types.js";
import { unpackState } from "../files/link.js";
import { Lab, type LabHost } from "../lab/lab.js";
import { forget, recall, remember } from "./memory.js";
import { linkOptions, readOptions } from "./options.js";
import { reportHeight, watch } from "./surroundings.js";
import { View } from "./view.js";

/** A function, because Node has no HTMLElement to extend. */
export function defineElement(): void {
  class Element extends HTMLElement implements BackpropLabElement {
    readonly #view = new View(
      this,
      () => this.#running,
      (command) => this[command](),
    );
    readonly #host: LabHost = {
      element: this,
      redraw: () => this.#redraw(),
      restore: () => this.#restore(),
      replace: (trainer) => Object.assign(this.#replace(trainer), { edits: 1 }),
    };
    #lab: Lab | undefined;
    #ready: Promise<void> | undefined;
    #failure: unknown = null;
    #stopWatching: (() => void) | undefined;
    /** The options, the recipe and the link that the present lab was made from. */
    #made = { options: "", recipe: "", link: "" };
    /** The state of a lab that was taken off the page, in case it is put back. */
    #parked: string | null = null;
    #isDrawDue = false;
    #announced = "";
    #rememberTimer = 0;

    connectedCallback(): void {
      this.#stopWatching = watch(this, {
        onSeen: (isSeen) => (isSeen ? void this.ready : this.#running?.pause()),
        onOptions: () => this.#onOptions(),
        onLook: () => this.#onLook(),
        onPrint: (isPrinting) => this.#onPrint(isPrinting),
        onLeave: () => this.#remember(),
      });
      // Reading the width would force a layout for each lab, so it waits for the first resize.
      this.#redraw();
    }

    /** A move is a removal and an insertion in one task, so the lab is freed only after that. */
    disconnectedCallback(): void {
      this.#stopWatching?.();
      setTimeout(() => {
        if (this.isConnected) return;
        this.#remember();
        this.#parked = this.#running?.trainer.save() ?? this.#parked;
        this.#lab?.free();
        [this.#lab, this.#ready] = [undefined, undefined];
        this.#view.draw(null);
      });
    }

    get ready(): Promise<void> {
      return this.#ready ?? this.#begin();
    }

    get trainer(): Trainer {
      if (!this.#running) throw this.#failure ? asError(this.#failure) : new Refusal({ code: "not-started" });
      return this.#running.trainer;
    }

    get #running(): Lab | undefined {
      return this.#lab?.trainer.isFreed ? undefined : this.#lab;
    }

    step(): void {
      this.#whenRunning((lab) => lab.step());
    }

    back(): void {
      this.#whenRunning((lab) => lab.back());
    }

    play(): void {
      this.#whenRunning((lab) => lab.play());
    }

    pause(): void {
      this.#whenRunning((lab) => lab.pause());
    }

    reset(): void {
      this.#whenRunning((lab) => lab.reset());
    }

    save(): string {
      return this.trainer.save();
    }

    load(text: string): void {
      this.#host.replace(Trainer.load(text));
    }

    #whenRunning(command: (lab: Lab) => void): void {
      if (this.#running) command(this.#running);
      else
        this.ready.then(
          () => this.#running && command(this.#running),
          () => {},
        );
    }

    #begin(): Promise<void> {
      const isRestart = !!this.#ready && !!this.#running;
      this.#ready = this.#open().finally(() => this.#draw());
      this.#ready.then(
        () => this.#running && !isRestart && this.#emit("backprop-ready", this.trainer.status()),
        (error) => this.#fail(error),
      );
      return this.#ready;
    }

    async #open(): Promise<void> {
      await init();
      // The parser may not yet have reached the inline JSON.
      if (document.readyState === "loading" && !this.nextSibling) {
        await new Promise((resolve) => document.addEventListener("DOMContentLoaded", resolve, { once: true }));
      }
      this.#view.look();
      this.#failure = null;
      const link = linkOptions(this).get("state") ?? "";
      const isNewLink = link !== "" && link !== this.#made.link;
      this.#made.link = link;
      this.#followOptions();
      if (isNewLink)
        await Promise.resolve(recall(this) ?? unpackState(link))
          .then((text) => this.#replace(Trainer.load(text)))
          .catch((error) => this.#fail(error));
    }

    /** A change that only concerns the look keeps the run. */
    #followOptions(): void {
      const options = readOptions(this);
      if (this.#running && JSON.stringify(options) === this.#made.options) return;
      const isFirst = !this.#made.options;
      const fresh = newTrainer(options);
      const made = {
        ...this.#made,
        options: JSON.stringify(options),
        recipe: options.saved ?? JSON.stringify(fresh.engine.config().recipe),
      };
      const isSameRun = made.recipe === this.#made.recipe;
      const isSameLook = made.options === this.#made.options;
      const earlier = isFirst ? recall(this) : isSameRun ? this.#parked : null;
      [this.#made, this.#parked] = [made, null];
      try {
        if (earlier) this.load(earlier);
      } catch (error) {
        this.#fail(error);
      }
      if (!this.#running || !(isSameRun || isFirst)) return void this.#replace(fresh);
      if (!isFirst && !isSameLook) this.#running.trainer.engine.adoptLook(fresh.engine);
      this.#running.version++;
      fresh.free();
    }

    #replace(trainer: Trainer): Lab {
      const drawer = this.#lab?.drawer ?? null;
      this.#lab?.free();
      this.#lab = Object.assign(new Lab(trainer, this.#host), { drawer });
      this.#announced = "";
      this.#redraw();
      return this.#lab;
    }

    #restore(): void {
      this.#running?.attempt(() => this.#replace(newTrainer(readOptions(this))));
      this.#failure = null;
      forget(this);
    }

    #onOptions(): void {
      if (this.#ready) this.#begin();
      else this.#onLook();
    }

    #onLook(): void {
      if (this.#view.look()) this.#redraw();
      if (this.hasAttribute("page")) reportHeight();
    }

    /** Printing cannot wait for a promise, so a lab that has not been seen is started on the spot. */
    #onPrint(isPrinting: boolean): void {
      this.#view.look(isPrinting);
      try {
        if (isStarted() && !this.#ready) this.#followOptions();
      } catch (error) {
        this.#failure = error;
      }
      this.#running?.reveal.finish();
      this.#draw();
    }

    #fail(error: unknown): void {
      this.#failure = error;
      this.#draw();
      this.#emit("backprop-error", { message: messageOf(error, this.#view.words) });
    }

    #remember(): void {
      const lab = this.#running;
      if (lab?.edits) remember(this, () => lab.trainer.save());
    }

    /** Drawing in a microtask lets a click, or a frame of Play, paint in the very next frame. */
    #redraw(): void {
      if (this.#isDrawDue) return;
      this.#isDrawDue = true;
      queueMicrotask(() => {
        if (this.#isDrawDue && (this.#running?.player.mayDraw() ?? true)) this.#draw();
        this.#isDrawDue = false;
      });
    }

    #draw(): void {
      this.#isDrawDue = false;
      const [lab, start] = [this.#running, performance.now()];
      this.#view.draw(this.#failure);
      lab?.player.drew(start);
      const status = lab?.trainer.status();
      const [last, state] = [this.#announced, `${status?.step} ${lab?.edits}`];
      if (!lab || state === last) return;
      this.#announced = state;
      clearTimeout(this.#rememberTimer);
      if (lab.edits) this.#rememberTimer = window.setTimeout(() => this.#remember(), 300);
      if (last || lab.edits) this.#emit("backprop-change", status);
    }

    #emit(type: string, detail: unknown): void {
      this.dispatchEvent(new CustomEvent(type, { detail, bubbles: true }));
    }
  }
  customElements.define("backprop-lab", Element);
}

function newTrainer({ config, saved }: { config: Config; saved: string | null }): Trainer {
  if (!saved) return new Trainer(config);
  const trainer = Trainer.load(saved);
  trainer.configure(config);
  return trainer;
}
