// Where the reader is. It is a paragraph and not a height, so it holds in another language and when labs have grown.
import { windowTop } from "../element/scrolling.js";

export interface Place {
  section: string;
  /** Which of the section's headings, paragraphs and labs is at the top of the window. */
  block: number;
  /** How much of that block is above the top, as a share of its height. */
  share: number;
  /** Its height in pixels. After a reload, a lab takes this much room until it has started. */
  height?: number;
}

function blocksOf(section: Element): HTMLElement[] {
  return [...section.querySelectorAll<HTMLElement>(":scope > h2, :scope > .prose > *, :scope > backprop-lab")];
}

/** Null at the top of the page. */
export function placeIn(article: Element): Place | null {
  if (scrollY === 0) return null;
  const top = windowTop();
  for (const section of article.querySelectorAll("section")) {
    const boxes = blocksOf(section).map((block) => block.getBoundingClientRect());
    const block = boxes.findIndex(({ bottom }) => bottom > top);
    const box = boxes[block];
    if (box) return { section: section.id, block, share: (top - box.top) / (box.height || 1), height: box.height };
  }
  return null;
}

export function goTo(place: Place | null): void {
  const section = place && document.getElementById(place.section);
  const blocks = section ? blocksOf(section) : [];
  const block = blocks[place?.block ?? 0] ?? blocks.at(-1);
  if (block?.localName === "backprop-lab" && place?.height)
    block.style.setProperty("--backprop-reserved", `${place.height}px`);
  const box = block?.getBoundingClientRect();
  if (place && box) scrollBy(0, box.top + place.share * box.height - windowTop());
  else scrollTo(0, 0);
}
