// Brings into sight what a press has opened, if that is off the screen.
import type { Screen } from "../screen.js";

export function showWhenDrawn({ page }: Screen, selector: string): void {
  requestAnimationFrame(() => page.element.shadowRoot?.querySelector(selector)?.scrollIntoView({ block: "nearest" }));
}
