// The box that opens over a number to edit it.
import { html, nothing, type TemplateResult } from "lit-html";
import { keyed } from "lit-html/directives/keyed.js";
import { ref } from "lit-html/directives/ref.js";
import type { Lab } from "../../lab/lab.js";
import type { Scene } from "../screen.js";

const WIDTH = 116;

/** Where the focus goes back to. */
const openers = new WeakMap<Lab, HTMLElement | SVGElement>();

/** `target` carries the spot and the value in full. A slide may have scaled the lab, so the scale is taken out. */
export function openEditor(lab: Lab, root: HTMLElement, target: HTMLElement | SVGElement): void {
  const [box, outer] = [target.getBoundingClientRect(), root.getBoundingClientRect()];
  const scale = outer.width / root.offsetWidth;
  const { spot = "", value = "", name = "" } = target.dataset;
  const left = (box.left + box.width / 2 - outer.left) / scale - WIDTH / 2;
  lab.pause();
  openers.set(lab, target);
  lab.editing = {
    spot,
    label: name,
    text: String(Number(Number(value).toPrecision(12))),
    left: Math.max(0, Math.min(left, root.offsetWidth - WIDTH)),
    top: (box.top + box.height / 2 - outer.top) / scale - 16,
  };
}

function takeFocus(input?: Element): void {
  queueMicrotask(() => {
    if (!(input instanceof HTMLInputElement)) return;
    input.focus({ preventScroll: true });
    input.select();
  });
}

export function editor(scene: Scene): unknown {
  const { lab } = scene;
  const { editing } = lab;
  if (!editing) return nothing;
  /** After Enter, a refused number stays in the box to be mended. */
  const close = (text: string, byKey: boolean): void => {
    if (lab.editing !== editing) return;
    const isDone = text === editing.text ? lab.attempt(() => {}) : lab.setNumber(editing.spot, scene.sheet.row, text);
    if (isDone || !byKey) lab.editing = null;
    if (isDone && byKey) openers.get(lab)?.focus({ preventScroll: true });
  };
  const onKey = (event: KeyboardEvent): void => {
    if (event.isComposing || (event.key !== "Enter" && event.key !== "Escape")) return;
    event.preventDefault();
    close(event.key === "Enter" ? (event.target as HTMLInputElement).value : editing.text, true);
  };
  const input: TemplateResult = html`<input class="editor" type="text" autocomplete="off" aria-label=${scene.words.edit(editing.label)}
    .style=${`left: ${editing.left}px; top: ${editing.top}px; width: ${WIDTH}px`} .value=${editing.text} ${ref(takeFocus)}
    @keydown=${onKey} @blur=${(event: Event) => close((event.target as HTMLInputElement).value, false)}>`;
  return keyed(editing, input);
}
