// A lab's height is unknown until it starts. This keeps the text below it still while it grows above the reader.
import type { LitElement, ReactiveController } from "lit";

export class Foothold implements ReactiveController {
  #isReleased = false;
  /** Where the lab's foot was in the window, before the drawing that is under way. */
  #foot: number | null = null;

  constructor(readonly host: LitElement) {}

  /** Once the lab is in use, it is the lab that the reader looks at. */
  release(): void {
    this.#isReleased = true;
  }

  hostUpdate(): void {
    const mayMove = !this.#isReleased && this.host.hasUpdated && scrollY > 0;
    const box = mayMove ? this.host.getBoundingClientRect() : null;
    this.#foot = box && box.top < 0 && box.bottom < innerHeight ? box.bottom : null;
  }

  /** Browsers do this themselves only for a lab that is wholly out of sight, and not all of them do. */
  hostUpdated(): void {
    const shift = this.#foot === null ? 0 : this.host.getBoundingClientRect().bottom - this.#foot;
    if (Math.abs(shift) >= 1) scrollBy({ top: shift, behavior: "instant" });
  }
}
