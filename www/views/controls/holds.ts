// Training waits while a field shows something other than what the run would use, even a field that is folded away.
import { html, type LitElement, nothing } from "lit";
import { adjust, show } from "../../lab/commands.js";
import type { Lab } from "../../lab/lab.js";
import type { Refused, Ui } from "../../lab/ui.js";
import type { Drawn } from "../panels/parts.js";
import { type Screen, shows } from "../screen.js";
import { forgetRefusal, linkButton, refusedField } from "./fields.js";

function refusedSettings({ ui }: { ui: Ui }): [string, Refused][] {
  return Object.entries(ui.refused).filter(([, { settingName }]) => settingName !== undefined);
}

function focusWhenDrawn(host: LitElement, find: (root: ParentNode) => HTMLElement | null): void {
  host.updateComplete.then(() => find(host.renderRoot)?.focus());
}

/** If there is a field to mend, it is brought into sight and takes the focus. Returns whether there is. */
export function holdsTraining(host: LitElement, lab: Lab): boolean {
  const { ui, facts } = lab;
  const { display } = lab.document.notes;
  const reveal = (changes: Partial<Ui>): void => {
    if (display.present) lab.dispatch(show({ present: false }));
    lab.dispatch(adjust(changes));
  };
  if (facts.isFormWaiting && shows(display, "form")) {
    const field = `.form [data-field="${facts.formGap?.field}"]`;
    reveal({ form: { ...ui.form, isOpen: true } });
    focusWhenDrawn(host, (root) => root.querySelector(`${field}:is(input), ${field} select, .form button.main`));
    return true;
  }
  const inSight = refusedField(host.renderRoot);
  inSight?.focus();
  if (inSight) return true;
  if (!refusedSettings(lab).length || !shows(display, "settings")) return false;
  reveal({ drawer: "settings" });
  focusWhenDrawn(host, refusedField);
  return true;
}

/** A refusal goes with its field, as that of the momentum does when another optimizer is chosen. */
export function forgetVanished(root: ParentNode, screen: Screen): void {
  if (screen.ui.drawer !== "settings" || !root.querySelector("[data-settings]")) return;
  const isGone = ([id]: [string, Refused]): boolean => !root.querySelector(`[data-refused="${id}"]`);
  const [id] = refusedSettings(screen).find(isGone) ?? [];
  if (id) queueMicrotask(() => forgetRefusal(screen, id));
}

export function foldedRefusal(screen: Screen): Drawn {
  const { words, ui, dispatch } = screen;
  const [first] = refusedSettings(screen);
  if (!first || ui.drawer === "settings") return nothing;
  const [id, { text, settingName = "" }] = first;
  return html`<p class="notice error"><span>${words.form.refusedSetting(text.slice(0, 40), settingName)}
    ${linkButton(words.form.mend, () => dispatch(adjust({ drawer: "settings" })))}
    ${linkButton(words.notices.giveUp, () => forgetRefusal(screen, id))}</span></p>`;
}
