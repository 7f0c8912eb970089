// The box that opens over a number to edit it.
import { html, nothing } from "lit";
import { keyed } from "lit/directives/keyed.js";
import { ref } from "lit/directives/ref.js";
import { typedNumber } from "../../api/errors.js";
import { spell } from "../../api/quantity.js";
import { adjust, type Command } from "../../lab/commands.js";
import type { Editor } from "../../lab/ui.js";
import type { Screen } from "../screen.js";
import { enter, refusalOf, textOf } from "./fields.js";
import { type Marked, markOf } from "./marks.js";
import { typedText } from "./typed-text.js";

const WIDTH = 116;
const FIELD = "editor";

/** A slide may have scaled the lab, so the scale is taken out of the number's place. */
function editorOver({ format }: Screen, target: Marked): Editor | null {
  const lab = target.closest<HTMLElement>(".lab");
  const { quantity, editable } = markOf(target) ?? {};
  if (!lab || !quantity || !editable) return null;
  const box = target.getBoundingClientRect();
  const outer = lab.getBoundingClientRect();
  const scale = outer.width / lab.offsetWidth;
  const left = (box.left + box.width / 2 - outer.left) / scale - WIDTH / 2;
  return {
    quantity,
    panel: target.closest<HTMLElement>(".panel")?.dataset.panel ?? "",
    name: editable.name,
    text: format.fromPlain(Number(editable.value.toPrecision(12))),
    left: Math.max(0, Math.min(left, lab.offsetWidth - WIDTH)),
    top: (box.top + box.height / 2 - outer.top) / scale - 16,
  };
}

function setEditor({ ui, dispatch }: Screen, editor: Editor | null): void {
  const { [FIELD]: _, ...refused } = ui.refused;
  dispatch(adjust({ editor, refused }));
}

export function openEditor(screen: Screen, target: Marked): void {
  screen.dispatch({ type: "pause" });
  setEditor(screen, editorOver(screen, target));
}

function takeFocus(input?: Element): void {
  queueMicrotask(() => {
    if (!(input instanceof HTMLInputElement)) return;
    input.focus({ preventScroll: true });
    input.select();
  });
}

/** The numbers that can be edited in the editor's own panel, and the place among them of the one that it is over. */
function neighbours(input: Element, { panel, quantity }: Editor): { all: Marked[]; place: number } {
  const all = [...(input.closest(".lab")?.querySelectorAll<Marked>(`[data-panel="${panel}"] [data-editable]`) ?? [])];
  return { all, place: all.findIndex((element) => element.dataset.quantity === spell(quantity)) };
}

export function editor(screen: Screen): unknown {
  const { ui, words, format } = screen;
  const open = ui.editor;
  if (!open) return nothing;
  const refused = ui.refused[FIELD];
  // Closing takes the focus away, and that must not enter the text a second time.
  let isClosed = false;

  const command = (text: string): Command | null => {
    if (text === open.text || text.trim() === "") return null;
    return { type: "set-number", quantity: open.quantity, value: typedNumber(text, format) };
  };
  const close = (text: string): boolean => {
    if (isClosed) return true;
    isClosed = enter(screen, FIELD, text, () => command(text));
    if (isClosed) setEditor(screen, null);
    return isClosed;
  };
  const onKey = (event: KeyboardEvent): void => {
    if (event.isComposing || !["Enter", "Escape", "Tab"].includes(event.key)) return;
    event.preventDefault();
    const { all, place } = neighbours(event.target as Element, open);
    if (!close(event.key === "Escape" ? open.text : textOf(event))) return;
    all[place]?.focus({ preventScroll: true });
    const next = event.key === "Tab" ? all[place + (event.shiftKey ? -1 : 1)] : undefined;
    // The next number is measured once this edit has been drawn.
    if (next) queueMicrotask(() => openEditor(screen, next));
  };
  const onLeave = (event: Event): boolean => close(textOf(event));

  const style = `left: ${open.left}px; top: ${open.top}px; width: ${WIDTH}px`;
  const box = html`<div class="editor-box typed" .style=${style}>
    <span class="editor-name" aria-hidden="true">${open.name}</span>
    <input class="editor" type="text" autocomplete="off" aria-label=${words.edit(open.name)}
      aria-invalid=${!!refused} ?data-refused=${!!refused} ${typedText(refused?.text ?? open.text)} ${ref(takeFocus)}
      @keydown=${onKey} @blur=${onLeave} @change=${onLeave}>
    ${refusalOf(screen, { id: FIELD, name: open.name }, () => close(open.text))}
  </div>`;
  return keyed(open, box);
}
