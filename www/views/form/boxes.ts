// The text boxes of the homework form. Whatever is typed in one goes into the document, even if it cannot be read.
import { html, nothing, type TemplateResult } from "lit";
import type { Texts } from "../../lab/form/fields.js";
import { stopTyping, typedText } from "../controls/typed-text.js";
import type { Screen } from "../screen.js";

export interface Box {
  field: string;
  /** As it is read aloud. */
  name: string;
  /** As the document holds it. */
  text: string;
  isNumber?: boolean;
  isWrong: boolean;
  isUntyped?: boolean;
  onPaste?(event: ClipboardEvent): void;
}

/** Typing a number over the same number is no change to the browser, but it makes the number the student's own. */
const touched = new WeakSet<EventTarget>();

export function fill({ dispatch }: Screen, texts: Texts): void {
  dispatch({ type: "fill-form", texts });
}

/** Drops the keystrokes that a box has not entered. */
export function abandon(input: HTMLInputElement): void {
  touched.delete(input);
  stopTyping(input);
}

function focusNext(input: HTMLInputElement): void {
  const stops = [...(input.closest(".form")?.querySelectorAll<HTMLElement>("input[type=text], button.main") ?? [])];
  const next = stops[stops.indexOf(input) + 1];
  next?.focus();
  if (next instanceof HTMLInputElement) next.select();
}

export function box(screen: Screen, { field, name, text, isNumber, isWrong, isUntyped, onPaste }: Box): TemplateResult {
  const { format } = screen;
  const shown = isNumber ? format.fromPlain(text) : text;
  const commit = ({ target }: Event): void => {
    const input = target as HTMLInputElement;
    if (!touched.has(input)) return;
    abandon(input);
    const typed = input.value.trim();
    if (isUntyped || input.value !== shown) fill(screen, { [field]: isNumber ? format.toPlain(typed) : typed });
  };
  const onKey = (event: KeyboardEvent): void => {
    const input = event.target as HTMLInputElement;
    if (event.isComposing) return;
    if (event.key === "Escape") {
      abandon(input);
      input.value = shown;
    } else if (event.key === "Enter") {
      event.preventDefault();
      commit(event);
      // The next box may be one that this text has just added.
      queueMicrotask(() => queueMicrotask(() => focusNext(input)));
    }
  };
  const onInput = ({ target }: Event): unknown => touched.add(target as EventTarget);
  const onFocus = ({ target }: Event): void => (target as HTMLInputElement).select();
  return html`<input type="text" class=${isUntyped ? "untyped" : ""} autocomplete="off" autocapitalize="off"
    spellcheck="false" enterkeyhint="next" data-field=${field} aria-label=${name} aria-invalid=${isWrong}
    title=${isUntyped ? screen.words.form.untyped : nothing} ${typedText(shown)}
    @input=${onInput} @focus=${onFocus} @change=${commit} @blur=${commit} @keydown=${onKey} @paste=${onPaste}>`;
}
