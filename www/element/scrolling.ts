// Moving the page to a lab, or to some of its panels, unless they are in sight.

/** With this share in sight, or of the window filled, the page stays where it is. */
const LAB_IN_SIGHT = 0.8;
const PANEL_IN_SIGHT = 0.95;

/** Below the page's header, where that stays in sight. */
export function windowTop(): number {
  return Number.parseFloat(getComputedStyle(document.documentElement).scrollPaddingTop) || 0;
}

function isInSight(element: Element, share: number): boolean {
  const { top, bottom, height } = element.getBoundingClientRect();
  const seen = Math.min(bottom, innerHeight) - Math.max(top, windowTop());
  return seen >= share * Math.min(height, innerHeight - windowTop());
}

/** Shows the named panels, and as much of the lab's top as they leave room for. The first name matters most. */
export function bringIntoSight(lab: HTMLElement, names: string[]): void {
  const drawn = (name: string): Element[] => [...(lab.shadowRoot?.querySelectorAll(`[data-panel="${name}"]`) ?? [])];
  const panels = names.flatMap(drawn).filter(({ clientHeight }) => clientHeight > 0);
  const isSeen = panels.length
    ? panels.every((panel) => isInSight(panel, PANEL_IN_SIGHT))
    : isInSight(lab, LAB_IN_SIGHT);
  if (isSeen) return;
  for (const element of [lab, ...panels.toReversed()]) {
    const block = element.clientHeight > innerHeight ? "start" : "nearest";
    element.scrollIntoView({ block, behavior: panels.length ? "instant" : "auto" });
  }
  // If there is room only for the first, it goes in the middle, where it stays in sight while the lab above it grows.
  const [first] = panels;
  const isCrowded = !panels.every((panel) => isInSight(panel, PANEL_IN_SIGHT));
  if (first && isCrowded && first.clientHeight < innerHeight / 2)
    first.scrollIntoView({ block: "center", behavior: "instant" });
}
