// Keeps a redrawing from taking the focus out of the lab, or moving what was just clicked from under the pointer.
import type { LitElement, ReactiveController } from "lit";

export class Steadiness implements ReactiveController {
  #hadFocus = false;
  #clicked: { element: Element; top: number } | undefined;

  constructor(readonly host: LitElement) {
    host.addEventListener("click", (event) => this.#onClick(event), true);
  }

  #onClick(event: MouseEvent): void {
    const [target] = event.composedPath();
    const element = target instanceof Element && event.isTrusted ? target.closest("[data-quantity], [data-row]") : null;
    this.#clicked = element ? { element, top: element.getBoundingClientRect().top } : undefined;
    setTimeout(() => {
      this.#clicked = undefined;
    });
  }

  hostUpdate(): void {
    this.#hadFocus = !!this.host.shadowRoot?.activeElement;
  }

  hostUpdated(): void {
    const root = this.host.shadowRoot;
    if (this.#hadFocus && !root?.activeElement)
      root?.querySelector<HTMLElement>(".lab")?.focus({ preventScroll: true });
    if (!this.#clicked?.element.isConnected) return;
    const shift = this.#clicked.element.getBoundingClientRect().top - this.#clicked.top;
    if (Math.abs(shift) > 2) scrollBy({ top: shift, behavior: "instant" });
  }
}
