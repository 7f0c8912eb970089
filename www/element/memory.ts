// Keeps a student's edits in this browser, for a lab that has the `remember` attribute.
import { linkOptions } from "./options.js";

/**
 * Edits to a lab that a link opened last only as long as the tab, and leave the student's own lab alone.
 * Storage is refused in a sandbox, and may be full. The lab then works without it.
 */
function withStorage<T>(element: HTMLElement, use: (storage: Storage, key: string) => T): T | null {
  const [name, link] = [element.getAttribute("remember"), linkOptions(element).get("state")?.slice(-16)];
  const key = `backprop-lab ${location.pathname} ${name || element.id || element.getAttribute("lesson")}`;
  try {
    return name === null ? null : link ? use(sessionStorage, `${key} ${link}`) : use(localStorage, key);
  } catch {
    return null;
  }
}

export function recall(element: HTMLElement): string | null {
  return withStorage(element, (storage, key) => storage.getItem(key));
}

export function forget(element: HTMLElement): void {
  withStorage(element, (storage, key) => storage.removeItem(key));
}

export function remember(element: HTMLElement, save: () => string): void {
  // If the new state does not fit, an older one must not come back in its place.
  forget(element);
  withStorage(element, (storage, key) => storage.setItem(key, save()));
}
