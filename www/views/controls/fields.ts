// Labelled form fields.
import { html, nothing, type TemplateResult } from "lit";
import { live } from "lit/directives/live.js";
import { ref } from "lit/directives/ref.js";
import { messageOf, typedNumber } from "../../api/errors.js";
import { adjust, type Command } from "../../lab/commands.js";
import type { Screen } from "../screen.js";
import { stopTyping, typedText } from "./typed-text.js";

export interface Label {
  /** Tells the field from the others in its lab. */
  id: string;
  /** What an error calls it. */
  name: string;
  /** What is shown, if that is more than the name. */
  content?: unknown;
}

export function textOf(event: Event): string {
  return (event.target as HTMLInputElement).value;
}

export function select<T>(
  label: unknown,
  options: [T, string][],
  value: T,
  choose: (value: T) => void,
): TemplateResult {
  const onChange = (event: Event): void => {
    const [chosen] = options[(event.target as HTMLSelectElement).selectedIndex] as [T, string];
    choose(chosen);
  };
  return html`<label class="field"><span>${label}</span><select @change=${onChange}>
    ${options.map(([option, text]) => html`<option .selected=${live(option === value)}>${text}</option>`)}
  </select></label>`;
}

/** The options of a select, from a table of their names. */
export function named<T extends string>(
  names: Record<T, string>,
  only: readonly T[] = Object.keys(names) as T[],
): [T, string][] {
  return only.map((key) => [key, names[key]]);
}

/** A field on screen whose text was refused. */
export function refusedField(root: ParentNode): HTMLElement | null {
  return root.querySelector("[data-refused]");
}

/** A listener for clicks, around buttons that would otherwise go on without a refused field of their drawer. */
export const stopIfRefused = {
  capture: true,
  handleEvent(event: Event): void {
    const refused = refusedField((event.currentTarget as Element).closest(".drawer") as Element);
    if (refused) event.stopPropagation();
    refused?.focus();
  },
};

export function forgetRefusal({ ui, dispatch }: Screen, id: string): void {
  const { [id]: forgotten, ...refused } = ui.refused;
  if (forgotten) dispatch(adjust({ refused }));
}

/** Carries out what was typed in a field. If it is refused, the text stays there with the reason. */
export function enter(
  screen: Screen,
  id: string,
  text: string,
  command: () => Command | null,
  settingName?: string,
): boolean {
  try {
    const made = command();
    if (made) screen.execute(made);
    forgetRefusal(screen, id);
    return true;
  } catch (error) {
    screen.dispatch(adjust({ refused: { ...screen.ui.refused, [id]: { text, error, settingName } } }));
    return false;
  }
}

/** Moves a message sideways until it is all inside the lab. */
function keepInside(message?: Element): void {
  queueMicrotask(() => {
    const lab = message?.closest(".lab");
    if (!lab || !(message instanceof HTMLElement)) return;
    const overhang = message.getBoundingClientRect().right - lab.getBoundingClientRect().right + 8;
    if (overhang > 0) message.style.translate = `${-overhang}px`;
  });
}

/** It floats under its field, so it is seen on any screen and moves nothing. */
export function refusalOf(
  screen: Screen,
  { id, name }: Label,
  giveUp: () => unknown = () => forgetRefusal(screen, id),
): TemplateResult | typeof nothing {
  const { ui, words } = screen;
  const refused = ui.refused[id];
  if (!refused) return nothing;
  return html`<span class="refusal" role="alert" ${ref(keepInside)}>${messageOf(refused.error, words, name)}
    ${linkButton(words.notices.giveUp, giveUp)}</span>`;
}

export function textField(
  screen: Screen,
  label: Label,
  value: string,
  command: (text: string) => Command,
): TemplateResult {
  const refused = screen.ui.refused[label.id];
  const onChange = (event: Event): void => {
    const text = textOf(event);
    const settingName = (event.target as Element).closest("[data-settings]") ? label.name : undefined;
    // An emptied field goes back to its value, as it does with Escape.
    enter(screen, label.id, text, () => (text === value || text.trim() === "" ? null : command(text)), settingName);
    screen.dispatch(adjust({}));
  };
  const onKey = (event: KeyboardEvent): void => {
    if (event.key !== "Escape") return;
    const input = event.target as HTMLInputElement;
    stopTyping(input);
    input.value = value;
    forgetRefusal(screen, label.id);
  };
  const width = `width: ${Math.max(3, value.length) + 2.5}ch`;
  return html`<span class="typed"><label class="field"><span>${label.content ?? label.name}</span>
    <input type="text" autocomplete="off" .style=${width} ${typedText(refused?.text ?? value)}
      aria-invalid=${!!refused} data-refused=${refused ? label.id : nothing} @change=${onChange} @keydown=${onKey}>
    </label>${refusalOf(screen, label)}</span>`;
}

export function numberField(
  screen: Screen,
  label: Label,
  value: number,
  command: (value: number) => Command,
): TemplateResult {
  const { format } = screen;
  return textField(screen, label, format.fromPlain(value), (text) => command(typedNumber(text, format)));
}

export function checkbox(label: unknown, checked: boolean, commit: (checked: boolean) => void): TemplateResult {
  const onChange = (event: Event): void => commit((event.target as HTMLInputElement).checked);
  return html`<label class="field"><input type="checkbox" .checked=${live(checked)} @change=${onChange}><span>${label}</span></label>`;
}

export function linkButton(label: unknown, press: () => void): TemplateResult {
  return html`<button class="link" @click=${press}>${label}</button>`;
}

/** A small text button that is either on or off. */
export function toggle(label: string, isOn: boolean, flip: () => void): TemplateResult {
  return html`<button class="link toggle" aria-pressed=${isOn} @click=${flip}>${label}</button>`;
}
