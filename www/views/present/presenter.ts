// Opens the stage that a lab has drawn, keeps its text within the screen, and gives it the keyboard until it goes.
import type { LitElement, ReactiveController } from "lit";
import type { Slide, Stage } from "./stage.js";

const KEYS: Record<string, keyof Pick<Slide, "next" | "previous" | "leave">> = {
  PageDown: "next",
  ArrowRight: "next",
  ArrowDown: "next",
  PageUp: "previous",
  ArrowLeft: "previous",
  ArrowUp: "previous",
  Escape: "leave",
};
/** Milliseconds between looks at a lab that the page hides, as a deck does its other slides. */
const HIDDEN_DELAY = 250;
const SHRINK = 0.92;
const MOST_SHRINKS = 10;

function actionOf(slide: Slide, { key, shiftKey, ctrlKey, metaKey, altKey }: KeyboardEvent): (() => void) | undefined {
  if (ctrlKey || metaKey || altKey) return undefined;
  if (key === " ") return shiftKey ? slide.previous : (slide.toggle ?? slide.next);
  const name = KEYS[key];
  return name && slide[name];
}

/** A modal that cannot be seen would leave the whole page dead. */
function isShown(host: Element): boolean {
  const isPainted = host.checkVisibility?.({ checkOpacity: true, checkVisibilityCSS: true }) ?? true;
  return isPainted && host.getClientRects().length > 0 && !host.closest("[hidden], [inert]");
}

function fit(stage: Stage): void {
  for (const text of stage.querySelectorAll<HTMLElement>(".fitted")) {
    const room = text.parentElement as HTMLElement;
    const overflows = (): boolean => text.offsetHeight > room.clientHeight || text.scrollWidth > room.clientWidth;
    for (let shrinks = 0; shrinks <= MOST_SHRINKS; shrinks++) {
      text.style.setProperty("--fit", String(SHRINK ** shrinks));
      if (!overflows()) break;
    }
  }
  for (const figure of stage.querySelectorAll<HTMLElement>(".enlarged")) {
    const room = figure.parentElement as HTMLElement;
    figure.style.scale = String(
      Math.min(room.clientWidth / figure.offsetWidth, room.clientHeight / figure.offsetHeight),
    );
  }
}

export class Presenter implements ReactiveController {
  #stage: Stage | null = null;
  #listeners = new AbortController();
  #retry: ReturnType<typeof setTimeout> | undefined;
  #pageOverflow = "";

  constructor(readonly host: LitElement) {}

  hostConnected(): void {
    this.host.requestUpdate();
  }

  hostUpdated(): void {
    const stage = this.host.renderRoot.querySelector<Stage>("dialog.stage");
    if (this.#stage && stage !== this.#stage) {
      this.#close();
      this.host.renderRoot.querySelector<HTMLElement>("button.present")?.focus();
    }
    clearTimeout(this.#retry);
    if (!stage || !this.host.isConnected) return;
    if (!this.#stage && isShown(this.host)) this.#open(stage);
    if (this.#stage) fit(stage);
    else this.#retry = setTimeout(() => this.hostUpdated(), HIDDEN_DELAY);
  }

  hostDisconnected(): void {
    clearTimeout(this.#retry);
    if (this.#stage) this.#close();
  }

  /** As a modal it lies over everything, and is free of the scale that a deck gives its slides. */
  #open(stage: Stage): void {
    const slide = stage.firstElementChild as HTMLElement;
    const page = document.documentElement.style;
    this.#stage = stage;
    this.#pageOverflow = page.overflow;
    page.overflow = "hidden";
    stage.showModal();
    slide.focus();
    this.#listen(stage);
    // Where the whole screen is refused, the window is filled all the same.
    const mayAsk = navigator.userActivation?.isActive && document.fullscreenEnabled && !document.fullscreenElement;
    if (mayAsk) slide.requestFullscreen().catch(() => {});
  }

  #listen(stage: Stage): void {
    this.#listeners = new AbortController();
    const { signal } = this.#listeners;
    const onKey = (event: KeyboardEvent): void => {
      const action = actionOf(stage.slide, event);
      // The page under the stage must hear no key. The lab's own handler stops Enter.
      if (event.key !== "Enter") event.stopImmediatePropagation();
      if (action) event.preventDefault();
      if (event.type === "keydown") action?.();
    };
    for (const type of ["keydown", "keyup"] as const) addEventListener(type, onKey, { signal, capture: true });
    for (const type of ["dblclick", "pointerdown", "touchstart", "wheel"])
      stage.addEventListener(type, (event) => event.stopPropagation(), { signal, passive: true });
    addEventListener("resize", () => this.host.requestUpdate(), { signal });
    stage.addEventListener("close", () => stage.open || stage.slide.leave(), { signal });
    // On the whole screen, the browser keeps Escape for itself.
    stage.addEventListener("fullscreenchange", () => document.fullscreenElement || stage.slide.leave(), { signal });
  }

  #close(): void {
    this.#listeners.abort();
    this.#stage?.close();
    this.#stage = null;
    document.documentElement.style.overflow = this.#pageOverflow;
  }
}
