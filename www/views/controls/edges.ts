// Marks the edges past which a box can be scrolled, and the numbers that such an edge would cut short.

const BOXES = ".scroller, .form .cells";
const NUMBERS = ".number, input";
/** The width of the cue in styles/edges.css, in pixels. */
const CUE = 18;
/** A number's minus sign may be an element of its own, up to this far before it. */
const SIGN = 14;

const watched = new WeakSet<Element>();

function mark(box: HTMLElement): void {
  const hasBefore = box.scrollLeft > 1;
  const hasAfter = box.scrollWidth - box.clientWidth - box.scrollLeft > 1;
  if (!hasBefore && !hasAfter && !box.matches("[data-more-before], [data-more-after]")) return;
  const { left, right } = box.getBoundingClientRect();
  const numbers = [...box.querySelectorAll(NUMBERS)];
  const cuts = numbers.map((number) => {
    const place = number.getBoundingClientRect();
    const start = place.left - (number.localName === "mn" ? SIGN : 0);
    return (hasBefore && start < left + CUE) || (hasAfter && place.right > right - CUE);
  });
  for (const [place, number] of numbers.entries()) number.toggleAttribute("data-cut", cuts[place]);
  box.toggleAttribute("data-more-before", hasBefore);
  box.toggleAttribute("data-more-after", hasAfter);
  box.style.setProperty("--scrolled", `${box.scrollLeft}px`);
}

function watch(box: HTMLElement): void {
  watched.add(box);
  box.addEventListener("scroll", () => mark(box), { passive: true });
  // A browser leaves a field where it is if any of it can be seen.
  box.addEventListener("focusin", ({ target }) => {
    if (target instanceof HTMLInputElement && target.hasAttribute("data-cut")) {
      target.scrollIntoView({ block: "nearest", inline: "nearest" });
    }
  });
}

export function markEdges(root: ParentNode): void {
  for (const box of root.querySelectorAll<HTMLElement>(BOXES)) {
    if (!watched.has(box)) watch(box);
    mark(box);
  }
}
