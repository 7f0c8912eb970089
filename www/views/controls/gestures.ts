// What pointing, clicking, dropping and the keys do, wherever in the lab that is.
import { ref } from "lit/directives/ref.js";
import { show } from "../../lab/commands.js";
import { acceptAnswers } from "../drawers/homework/index.js";
import { acceptDrop } from "../drawers/table/files.js";
import type { Screen } from "../screen.js";
import { openEditor } from "./editor.js";
import { type Marked, markOf } from "./marks.js";
import { isBeingTypedIn } from "./typed-text.js";

function nearest(event: Event, selector: string): Marked | null {
  return (event.target as Element).closest<Marked>(selector);
}

/** Ctrl or ⌘ with Z; and for Redo with Shift too, or with Y. */
function historyKey(event: KeyboardEvent): "undo" | "redo" | null {
  if (!(event.ctrlKey || event.metaKey) || event.altKey) return null;
  // On a keyboard with no Latin letters, the key's place decides.
  const letter = /^[a-z]$/i.test(event.key) ? event.key.toLowerCase() : event.code.replace("Key", "").toLowerCase();
  if (letter === "z") return event.shiftKey ? "redo" : "undo";
  return letter === "y" && event.ctrlKey ? "redo" : null;
}

export class Gestures {
  /** For the lab's root element. */
  readonly attach = ref((root) => root instanceof HTMLElement && this.#listen(root));
  #root: HTMLElement | undefined;
  #isTouch = false;
  /** What the last two clicks were on. An edit needs both on one number. */
  #clicked: (Marked | null)[] = [];

  constructor(readonly screen: () => Screen | undefined) {}

  #listen(root: HTMLElement): void {
    if (root === this.#root) return;
    this.#root = root;
    root.addEventListener("pointerdown", (event) => {
      this.#isTouch = event.pointerType === "touch";
    });
    root.addEventListener("click", (event) => this.#onClick(event));
    root.addEventListener("dblclick", (event) => this.#clicked[0] === this.#clicked[1] && this.#edit(event));
    root.addEventListener("keydown", (event) => this.#onKey(event));
    for (const type of ["pointerover", "pointerleave", "focusin"])
      root.addEventListener(type, (event) => point(root, event));
    for (const type of ["dragover", "drop"] as const)
      root.addEventListener(type, (event) => acceptAnswers(this.screen(), event) || acceptDrop(this.screen(), event));
  }

  #choose(event: Event): void {
    const row = nearest(event, "[data-row]")?.dataset.row;
    const quantity = markOf(nearest(event, "[data-quantity]"))?.quantity;
    if (row) this.screen()?.dispatch(show({ row: Number(row) }));
    else if (quantity) this.screen()?.dispatch({ type: "ask", quantity });
  }

  #edit(event: Event): void {
    const screen = this.screen();
    const target = nearest(event, "[data-editable]");
    if (screen && target && !screen.ui.editor) openEditor(screen, target);
  }

  #onClick(event: MouseEvent): void {
    const target = nearest(event, "[data-editable]");
    const isSecond = !!target && target === this.#clicked[0];
    this.#clicked = [target, this.#clicked[0] ?? null];
    // On a narrow screen the chain is above the table, so choosing would move the number from under a second tap.
    const wouldMove = this.#isTouch && !!target?.closest("table");
    if (!wouldMove) this.#choose(event);
    // A double tap zooms, so by touch a second tap on the same number edits it.
    if (this.#isTouch && isSecond) this.#edit(event);
  }

  #onKey(event: KeyboardEvent): void {
    const isPress = event.key === "Enter" || event.key === " ";
    if (isPress && nearest(event, "[role=button]")) {
      event.preventDefault();
      this.#choose(event);
      if (event.key === "Enter") queueMicrotask(() => this.#edit(event));
    }
    // Text that is not yet entered has the browser's own undo.
    const type = historyKey(event);
    if (type && !isBeingTypedIn(event.target) && !nearest(event, "textarea:read-write")) {
      event.preventDefault();
      this.screen()?.dispatch({ type });
    }
    // The host cannot see that a field has the focus, and would take its keys for its own shortcuts.
    const isTyping = nearest(event, "input, select, textarea") && event.key !== "Tab";
    if (isPress || isTyping || event.defaultPrevented) event.stopPropagation();
  }
}

/** Lights every place where the number under the pointer is written. */
function point(root: HTMLElement, event: Event): void {
  light(root, event.type === "pointerleave" ? undefined : nearest(event, "[data-quantity]")?.dataset.quantity);
}

export function light(root: ParentNode, spelling: string | undefined): void {
  const selector = `[data-pointed], [data-quantity="${CSS.escape(spelling ?? "")}"]`;
  for (const element of root.querySelectorAll<Marked>(selector)) {
    element.toggleAttribute("data-pointed", !!spelling && element.dataset.quantity === spelling);
  }
}
