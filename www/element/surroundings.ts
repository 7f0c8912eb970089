// Watches the page around a lab. Everything attached here leaves when the lab does.
import type { ReactiveController } from "lit";

export interface Watcher {
  /** The lab came on to the screen, or left it. */
  onSeen(isSeen: boolean): void;
  /** The reader has scrolled to within a window's height of it. */
  onNear(): void;
  /** Its attributes or its inline JSON changed. */
  onOptions(): void;
  /** The hash changed, or a link on the page to this very hash was clicked. */
  onAddress(isClicked: boolean): void;
  /** Its width, or the page's language or theme, may have changed. */
  onAppearance(): void;
  onPrint(isPrinting: boolean): void;
  /** The page is hidden, and may never be seen again. */
  onHide(): void;
  onLeave(event: BeforeUnloadEvent): void;
}

/** The address of the link on this page that a click is about to follow. */
export function followedLink(event: MouseEvent): string | undefined {
  const link = event.composedPath().find((target) => target instanceof HTMLAnchorElement);
  const isPlain = !(event.ctrlKey || event.metaKey || event.shiftKey || event.altKey);
  return isPlain && !link?.target.replace("_self", "") ? link?.href : undefined;
}

export class Surroundings implements ReactiveController {
  #listeners = new AbortController();
  #observers: { disconnect(): void }[] = [];

  constructor(
    readonly element: HTMLElement,
    readonly watcher: Watcher,
  ) {}

  hostConnected(): void {
    this.#listeners = new AbortController();
    this.#observe();
    this.#listen();
  }

  hostDisconnected(): void {
    this.#listeners.abort();
    for (const observer of this.#observers) observer.disconnect();
  }

  #observe(): void {
    const { element, watcher } = this;
    const seen = new IntersectionObserver((entries) => watcher.onSeen(entries.at(-1)?.isIntersecting ?? false));
    const onNear = (entries: IntersectionObserverEntry[]): unknown =>
      entries.at(-1)?.isIntersecting && watcher.onNear();
    const near = new IntersectionObserver(onNear, { rootMargin: "100% 0px" });
    const size = new ResizeObserver(watcher.onAppearance);
    const options = new MutationObserver(watcher.onOptions);
    const page = new MutationObserver(watcher.onAppearance);
    seen.observe(element);
    // A page that has only just opened has the labs in sight to start, and no others.
    const { signal } = this.#listeners;
    addEventListener("scroll", () => near.observe(element), { once: true, signal });
    // It may have scrolled to an anchor before this script ran.
    requestAnimationFrame(() => scrollY > 0 && !signal.aborted && near.observe(element));
    size.observe(element);
    options.observe(element, { attributes: true, childList: true, characterData: true, subtree: true });
    for (let outer = element.parentElement; outer; outer = outer.parentElement)
      page.observe(outer, { attributes: true });
    this.#observers = [seen, near, size, options, page];
  }

  #listen(): void {
    const { watcher } = this;
    const options = { signal: this.#listeners.signal };
    matchMedia("(prefers-color-scheme: dark)").addEventListener("change", watcher.onAppearance, options);
    // A host may fade from one theme to the other, so its colours are only known at the end.
    document.addEventListener("transitionend", watcher.onAppearance, options);
    addEventListener("beforeprint", () => watcher.onPrint(true), options);
    addEventListener("afterprint", () => watcher.onPrint(false), options);
    addEventListener("beforeunload", watcher.onLeave, options);
    addEventListener("pagehide", watcher.onHide, options);
    document.addEventListener("visibilitychange", () => document.hidden && watcher.onHide(), options);

    // A link to the address that the page already has changes no hash, so clicks are watched too.
    let clicked: string | undefined;
    const onClick = (event: MouseEvent): void => {
      clicked = followedLink(event);
      if (clicked === location.href) onHash();
    };
    const onHash = (): void => {
      watcher.onAddress(clicked === location.href);
      clicked = undefined;
    };
    addEventListener("click", onClick, { ...options, capture: true });
    addEventListener("hashchange", onHash, options);
  }
}

/** For a lab that is a whole page in an iframe. The second message is the one that Canvas listens for. */
export function reportHeight(): void {
  if (parent === window) return;
  const height = Math.ceil(document.documentElement.getBoundingClientRect().height);
  parent.postMessage({ type: "backprop-lab:height", height }, "*");
  parent.postMessage({ subject: "lti.frameResize", height }, "*");
}
