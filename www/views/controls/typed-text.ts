// Binds a text box to a value, but leaves alone whatever is being typed in it.
import { type ElementPart, noChange } from "lit";
import { Directive, directive } from "lit/directive.js";

const typing = new WeakSet<EventTarget>();

/** Whether a box holds keystrokes that have not been entered. */
export function isBeingTypedIn(target: EventTarget | null): boolean {
  return !!target && typing.has(target);
}

export function stopTyping(target: EventTarget): void {
  typing.delete(target);
}

class TypedText extends Directive {
  #isListening = false;

  render(_text: string): typeof noChange {
    return noChange;
  }

  override update({ element }: ElementPart, [text]: [string]): typeof noChange {
    const input = element as HTMLInputElement;
    if (!this.#isListening) {
      input.addEventListener("input", () => typing.add(input));
      // Capturing puts these before the handlers that enter the text.
      for (const type of ["change", "blur"]) input.addEventListener(type, () => stopTyping(input), true);
      this.#isListening = true;
    }
    if (!typing.has(input) && input.value !== text) input.value = text;
    return noChange;
  }
}

export const typedText = directive(TypedText);
