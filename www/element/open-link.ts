// Which link a lab has open in this tab. A click on any anchor takes the link out of the address, and a reload
// must still come back to the work on it.

const keyOf = (lab: string): string => `backprop-lab-link:${lab}`;

/** An empty link means that none is open. */
export function noteOpenLink(lab: string, link: string): void {
  try {
    sessionStorage.removeItem(keyOf(lab));
    if (link) sessionStorage.setItem(keyOf(lab), link);
  } catch {
    // Storage is refused or full. Opening the link again still finds the work.
  }
}

export function linkBeforeReload(lab: string): string {
  const [visit] = performance.getEntriesByType("navigation") as PerformanceNavigationTiming[];
  try {
    return (visit?.type === "reload" && sessionStorage.getItem(keyOf(lab))) || "";
  } catch {
    return "";
  }
}
