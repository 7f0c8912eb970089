// A lab's shadow root, and drawing into it.
import { render } from "lit-html";
import type { Lab } from "../lab/lab.js";
import styles from "../styles/index.css";
import { isDarkAround } from "../views/colours.js";
import { listen } from "../views/controls/gestures.js";
import { acceptDrop } from "../views/drawers/table.js";
import { frame, type Transport } from "../views/layout.js";
import { paintCanvases } from "../views/panels/canvas.js";
import { Scene } from "../views/screen.js";
import { languageOf, WORDS, type Words } from "../wording/index.js";
import { linkOptions } from "./options.js";

/** The width of the text on a printed page, in pixels. */
const PRINT_WIDTH = 680;

let sheet: CSSStyleSheet | undefined;

export class View {
  readonly root = document.createElement("div");
  words: Words = WORDS.en;
  #scene: Scene | null = null;
  #width = 0;
  #isPrinting = false;

  constructor(
    readonly element: HTMLElement,
    readonly lab: () => Lab | undefined,
    readonly press: (command: Transport) => void,
  ) {
    // A constructed sheet is shared by every lab, and needs nothing of a content security policy.
    sheet ??= new CSSStyleSheet();
    if (!sheet.cssRules.length) sheet.replaceSync(styles);
    const shadow = element.attachShadow({ mode: "open" });
    shadow.adoptedStyleSheets = [sheet];
    this.root.className = "lab";
    shadow.append(this.root);
    listen(this.root, lab);
    for (const type of ["dragover", "drop"] as const) {
      this.root.addEventListener(
        type,
        (event) => this.#scene?.has("data") && this.#scene.shows("table") && acceptDrop(this.#scene.lab, event),
      );
    }
  }

  /** Takes the width, language and theme from the page. Returns whether any has changed. */
  look(isPrinting = this.#isPrinting): boolean {
    const { element, root } = this;
    const describe = (): string =>
      [this.#width, root.lang, root.dataset.theme, this.#isPrinting, devicePixelRatio].join();
    const [before, link] = [describe(), linkOptions(element)];
    const language = languageOf(link.get("lang") ?? element.closest("[lang]")?.getAttribute("lang"));
    const theme = link.get("theme") ?? element.getAttribute("theme");
    const isDark = theme === "dark" || (theme !== "light" && isDarkAround(element));
    root.lang = language;
    root.dataset.theme = isDark && !isPrinting ? "dark" : "light";
    root.toggleAttribute("data-printing", isPrinting);
    [this.words, this.#isPrinting] = [WORDS[language], isPrinting];
    this.#width = isPrinting ? PRINT_WIDTH : root.clientWidth || this.#width || PRINT_WIDTH;
    return describe() !== before;
  }

  draw(failure: unknown): void {
    const [lab, old] = [this.lab(), this.#scene];
    const isCurrent = old && old.lab === lab && old.version === lab.version && old.words === this.words;
    if (!isCurrent) this.#scene = lab ? new Scene(lab, this.words) : null;
    if (this.#scene) this.#scene.isPrinting = this.#isPrinting;
    render(frame(this.#scene, { words: this.words, width: this.#width, failure, press: this.press }), this.root);
    paintCanvases(this.root);
  }
}
