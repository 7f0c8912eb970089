// Watches the page around a lab. Everything attached here leaves when the lab does.

export interface Watcher {
  /** The lab came near the screen, or left it. */
  onSeen(isSeen: boolean): void;
  /** Its attributes, its inline JSON or the address changed. */
  onOptions(): void;
  /** Its width, or the page's language or theme, may have changed. */
  onLook(): void;
  onPrint(isPrinting: boolean): void;
  onLeave(): void;
}

/** Returns the function that stops watching. */
export function watch(element: HTMLElement, watcher: Watcher): () => void {
  const seen = new IntersectionObserver((entries) => watcher.onSeen(entries.at(-1)?.isIntersecting ?? false));
  const size = new ResizeObserver(() => watcher.onLook());
  const options = new MutationObserver(() => watcher.onOptions());
  const page = new MutationObserver(() => watcher.onLook());
  seen.observe(element);
  size.observe(element);
  options.observe(element, { attributes: true, childList: true, characterData: true, subtree: true });
  for (let outer = element.parentElement; outer; outer = outer.parentElement) page.observe(outer, { attributes: true });

  const listeners = new AbortController();
  const on = (target: EventTarget, type: string, listener: () => void): void =>
    target.addEventListener(type, listener, { signal: listeners.signal });
  on(matchMedia("(prefers-color-scheme: dark)"), "change", watcher.onLook);
  // A host may fade from one theme to the other, so its colours are only known at the end.
  on(document.body ?? document, "transitionend", watcher.onLook);
  on(window, "hashchange", watcher.onOptions);
  on(window, "beforeprint", () => watcher.onPrint(true));
  on(window, "afterprint", () => watcher.onPrint(false));
  on(window, "pagehide", watcher.onLeave);
  return () => {
    listeners.abort();
    for (const observer of [seen, size, options, page]) observer.disconnect();
  };
}

/** For a lab that is a whole page in an iframe. The second message is the one that Canvas listens for. */
export function reportHeight(): void {
  const height = Math.ceil(document.documentElement.getBoundingClientRect().height);
  if (parent === window) return;
  parent.postMessage({ type: "backprop-lab:height", height }, "*");
  parent.postMessage({ subject: "lti.frameResize", height }, "*");
}
