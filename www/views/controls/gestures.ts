// What pointing at, clicking and pressing a number does, wherever in the lab it is written.
import type { Lab } from "../../lab/lab.js";
import { openEditor } from "./editor.js";

type Target = HTMLElement | SVGElement;

/** Elements carry `data-spot` (which number), `data-value` (it can be edited) or `data-row` (a row of data). */
export function listen(root: HTMLElement, currentLab: () => Lab | undefined): void {
  const nearest = (event: Event, selector: string): Target | null =>
    (event.target as Element).closest<Target>(selector);
  const choose = (event: Event): void => {
    const [spot, row] = [nearest(event, "[data-spot]")?.dataset.spot, nearest(event, "[data-row]")?.dataset.row];
    if (row) currentLab()?.show({ row: Number(row) });
    else if (spot) currentLab()?.ask(spot);
  };
  const edit = (event: Event): void => {
    const [lab, target] = [currentLab(), nearest(event, "[data-value]")];
    if (lab && target) openEditor(lab, root, target);
  };
  const point = (event: Event): void => {
    const spot = event.type === "pointerleave" ? undefined : nearest(event, "[data-spot]")?.dataset.spot;
    for (const element of root.querySelectorAll<Target>(`[data-pointed], [data-spot="${spot}"]`)) {
      element.toggleAttribute("data-pointed", element.dataset.spot === spot);
    }
  };
  // A double tap zooms, so by touch a second tap on the same number edits it.
  let lastTapped: Target | null = null;
  let isTouch = false;
  root.addEventListener("pointerdown", (event) => {
    isTouch = event.pointerType === "touch";
  });
  root.addEventListener("click", (event) => {
    const tapped = isTouch ? nearest(event, "[data-value]") : null;
    choose(event);
    if (tapped && tapped === lastTapped) edit(event);
    lastTapped = tapped;
  });
  root.addEventListener("dblclick", edit);
  for (const type of ["pointerover", "pointerleave", "focusin"]) root.addEventListener(type, point);
  root.addEventListener("keydown", (event) => {
    const isPress = event.key === "Enter" || event.key === " ";
    if (isPress && nearest(event, "[role=button]")) {
      event.preventDefault();
      choose(event);
      if (event.key === "Enter") edit(event);
    }
    // The host cannot see that a field has the focus, and would take its keys for its own shortcuts.
    const isTyping = nearest(event, "input, select, textarea") && event.key !== "Tab";
    if (isPress || isTyping || event.defaultPrevented) event.stopPropagation();
  });
}
