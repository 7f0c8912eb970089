// Keeps a student's edits in this browser, for a lab that has the `remember` attribute.

/** Storage is refused in a sandbox, and may be full. The lab then works without it. */
function withStorage<T>(element: HTMLElement, use: (key: string) => T): T | null {
  const name = element.getAttribute("remember");
  try {
    return name === null
      ? null
      : use(`backprop-lab ${location.pathname} ${name || element.id || element.getAttribute("lesson")}`);
  } catch {
    return null;
  }
}

export function recall(element: HTMLElement): string | null {
  return withStorage(element, (key) => localStorage.getItem(key));
}

export function remember(element: HTMLElement, save: () => string): void {
  withStorage(element, (key) => {
    // If the new state does not fit, an older one must not come back in its place.
    localStorage.removeItem(key);
    localStorage.setItem(key, save());
  });
}

export function forget(element: HTMLElement): void {
  withStorage(element, (key) => localStorage.removeItem(key));
}
