// Labelled form fields.
import { html, type TemplateResult } from "lit-html";
import { live } from "lit-html/directives/live.js";
import { ref } from "lit-html/directives/ref.js";
import { type Lab, typedNumber } from "../../lab/lab.js";

export function textOf(event: Event): string {
  return (event.target as HTMLInputElement).value;
}

export function select<T>(
  label: unknown,
  options: [T, string][],
  value: T,
  choose: (value: T) => void,
): TemplateResult {
  const onChange = (event: Event): void =>
    choose((options[(event.target as HTMLSelectElement).selectedIndex] as [T, string])[0]);
  return html`<label class="field"><span>${label}</span><select @change=${onChange}>
    ${options.map(([option, text]) => html`<option .selected=${live(option === value)}>${text}</option>`)}
  </select></label>`;
}

/** The options of a select, from a table of their names. */
export function named<T extends string>(
  names: Record<T, string>,
  only: T[] = Object.keys(names) as T[],
): [T, string][] {
  return only.map((key) => [key, names[key]]);
}

/** What is being typed is left alone while the lab redraws; a value that is refused goes back. */
export function textField(label: unknown, text: string, commit: (text: string) => void): TemplateResult {
  const fill = (input?: Element): void => {
    if (input instanceof HTMLInputElement && !input.dataset.typing) input.value = text;
  };
  const onInput = (event: Event): void => {
    (event.target as HTMLElement).dataset.typing = "yes";
  };
  const onChange = (event: Event): void => {
    delete (event.target as HTMLElement).dataset.typing;
    commit(textOf(event));
  };
  const onBlur = (event: Event): boolean => delete (event.target as HTMLElement).dataset.typing;
  return html`<label class="field"><span>${label}</span><input type="text" autocomplete="off" .style=${`width: ${Math.max(3, text.length) + 2.5}ch`}
    ${ref(fill)} @input=${onInput} @change=${onChange} @blur=${onBlur}></label>`;
}

export function numberField(lab: Lab, label: unknown, value: number, commit: (value: number) => void): TemplateResult {
  return textField(label, String(value), (text) => {
    let typed = value;
    if (lab.attempt(() => (typed = typedNumber(text)))) commit(typed);
  });
}

export function checkbox(label: unknown, checked: boolean, commit: (checked: boolean) => void): TemplateResult {
  const onChange = (event: Event): void => commit((event.target as HTMLInputElement).checked);
  return html`<label class="field"><input type="checkbox" .checked=${live(checked)} @change=${onChange}><span>${label}</span></label>`;
}

/** A small text button that is either on or off. */
export function toggle(label: string, isOn: boolean, flip: () => void): TemplateResult {
  return html`<button class="link toggle" aria-pressed=${isOn} @click=${flip}>${label}</button>`;
}
