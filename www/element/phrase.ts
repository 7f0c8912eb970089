// <backprop-number>: a phrase in the text that shows a number of a lab, and lights it there.
import { css, html, LitElement, type TemplateResult } from "lit";
import { LabError, messageOf } from "../api/errors.js";
import type { BackpropLabElement } from "../api/types.js";
import { light } from "../views/controls/gestures.js";
import { liveNumber } from "../views/live-number.js";
import type { Screen } from "../views/screen.js";
import { wordsFor } from "../wording/index.js";
import { labNamed, linkName } from "./identity.js";
import { documentParsed } from "./session.js";

type LabElement = LitElement & BackpropLabElement;

const phrases = new Set<BackpropNumber>();
/** The labs that have been drawn. */
const drawn = new WeakSet<Element>();

export function phrasesOf(lab: HTMLElement): BackpropNumber[] {
  const name = phrases.size > 0 ? linkName(lab) : "";
  return [...phrases].filter((phrase) => phrase.getAttribute("lab") === name);
}

/** The phrases are written at once, because a screen lasts only until the next command. */
export function noteScreen(lab: HTMLElement, screen: Screen | undefined): void {
  if (!screen) return;
  drawn.add(lab);
  for (const phrase of phrasesOf(lab)) phrase.show(lab, screen);
}

export class BackpropNumber extends LitElement {
  static override properties = { lab: {}, of: {}, aspect: {}, digits: {} };
  static override styles = css`
    :host { border-bottom: 2px dotted #8a93a3; border-radius: 3px 3px 0 0; cursor: default; }
    :host(:hover), :host(:focus), :host([data-pointed]) { background: #8a93a333; }
    .number { font-variant-numeric: tabular-nums lining-nums; white-space: nowrap; }
    .forward { color: var(--backprop-forward, #1a62b3); }
    .backward { color: var(--backprop-backward, #b04607); }
    .new { color: var(--backprop-new, #13733f); }
    .dark.forward { color: var(--backprop-forward, #7db5f5); }
    .dark.backward { color: var(--backprop-backward, #f5a168); }
    .dark.new { color: var(--backprop-new, #67d199); }
  `;

  #shown = { text: "…", classes: "", spelling: "" };
  #error: unknown = null;
  /** A phrase may come into sight before its lab does. */
  readonly #seen = new IntersectionObserver((entries) => {
    if (entries.at(-1)?.isIntersecting) this.#start();
  });

  constructor() {
    super();
    for (const type of ["pointerenter", "focus"]) this.addEventListener(type, () => this.#point(true));
    for (const type of ["pointerleave", "blur"]) this.addEventListener(type, () => this.#point(false));
  }

  get #lab(): LabElement | undefined {
    return labNamed(this.getAttribute("lab")) as LabElement | undefined;
  }

  override connectedCallback(): void {
    super.connectedCallback();
    if (!this.hasAttribute("tabindex")) this.tabIndex = 0;
    phrases.add(this);
    this.#seen.observe(this);
    this.#refresh();
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    phrases.delete(this);
    this.#seen.disconnect();
  }

  override attributeChangedCallback(name: string, old: string | null, value: string | null): void {
    super.attributeChangedCallback(name, old, value);
    if (this.hasUpdated) this.#refresh();
  }

  #refresh(): void {
    const lab = this.#lab;
    if (lab && drawn.has(lab)) lab.requestUpdate();
  }

  async #start(): Promise<void> {
    await documentParsed();
    const lab = this.#lab;
    if (lab) return lab.ready?.catch(() => {});
    this.#error = new LabError({ code: "no-such-lab", name: this.getAttribute("lab") ?? "" });
    this.requestUpdate();
  }

  #point(isPointed: boolean): void {
    const root = this.#lab?.shadowRoot;
    if (root) light(root, (isPointed && this.#shown.spelling) || undefined);
  }

  lightFor(spelling: string | null | undefined): void {
    this.toggleAttribute("data-pointed", !!spelling && spelling === this.#shown.spelling);
  }

  show(lab: HTMLElement, screen: Screen): void {
    const wanted = {
      of: this.getAttribute("of") ?? "",
      aspect: this.getAttribute("aspect"),
      digits: this.getAttribute("digits"),
    };
    try {
      const { text, role, spelling = wanted.of } = liveNumber(screen, wanted);
      const theme = lab.shadowRoot?.querySelector(".lab")?.getAttribute("data-theme");
      this.#shown = { text, classes: `${role ?? ""} ${theme}`, spelling };
      this.#error = null;
    } catch (error) {
      this.#error = error;
    }
    // Printing cannot wait for a later drawing.
    this.requestUpdate();
    this.performUpdate();
  }

  /** Words inside the element stand in place of the number. */
  protected override render(): TemplateResult {
    const words = wordsFor(this.closest("[lang]")?.getAttribute("lang"));
    if (this.#error) return html`<slot></slot> <b role="alert">[${messageOf(this.#error, words)}]</b>`;
    const { text, classes } = this.#shown;
    return this.innerHTML.trim() ? html`<slot></slot>` : html`<span class="number ${classes}">${text}</span>`;
  }
}
