// The course's Markdown as HTML: TeX becomes MathML, {{a 0 0}} a live number, and ::: a question or a hidden answer.
import { container } from "@mdit/plugin-container";
import { tex } from "@mdit/plugin-tex";
import MarkdownIt from "markdown-it";
import cjkFriendly from "markdown-it-cjk-friendly";
import temml from "temml";
import type { PageWords } from "../../www/course/types.js";

/** Such as {{weight 0 0 0}}, {{weight 0 0 0 after}} or {{error | these words}}. */
const PHRASE = /\{\{([a-z][a-z\d -]*?)(?: (derivative|after))?(?: \| (.+?))?\}\}(?!\})/g;
/** The name of a button or a setting, such as [[Step]]. */
const CONTROL = /\[\[([^[\]"\d][^[\]]*)\]\]/g;
/** A line must not break between a formula and the punctuation that belongs to it. */
const PUNCTUATED = /([(（]?<math(?:(?!<\/math>).)*<\/math>[,.;:?)，。；：？、）]*)/g;

/** Nor inside the shape of a network, such as 2-2-1. */
const SHAPE = /\d+(-\d+){2,}/g;

/** A browser hangs a root's sign from the top of what is under it, so over a short letter it would sink below the line. */
const ROOT = '<msqrt><mspace height="0.72em"></mspace>';

function mathml(source: string): string {
  return temml.renderToString(source, { throwOnError: true, wrap: "none" }).replaceAll("<msqrt>", ROOT);
}

/** On a narrow screen, a displayed formula breaks where its source does. */
function displayed(source: string): string {
  const lines = source.trim().split("\n");
  const pieces = lines.map((line, place) => mathml(`\\displaystyle ${place > 0 ? "{}" : ""}${line}`));
  return `<div class="formula">${pieces.join("")}</div>`;
}

function withPhrases(markdown: string, lab: string | undefined): string {
  return markdown.replace(PHRASE, (phrase, of: string, aspect?: string, words = "") => {
    if (!lab) throw new Error(`${phrase} is in a section with no lab`);
    return `<backprop-number lab="${lab}" of="${of}"${aspect ? ` aspect="${aspect}"` : ""}>${words}</backprop-number>`;
  });
}

export class Markdown {
  readonly #parser = new MarkdownIt({ html: true, typographer: true });

  constructor(words: PageWords) {
    const { escapeHtml } = this.#parser.utils;
    const block = (name: string, opening: string, closing: string): void => {
      this.#parser.use(container, { name, openRender: () => opening, closeRender: () => closing });
    };
    this.#parser.disable("replacements").use(cjkFriendly);
    this.#parser.use(tex, {
      render: (source: string, isDisplayed: boolean) => (isDisplayed ? displayed : mathml)(source),
    });
    this.#parser.renderer.rules.text = (tokens, place) =>
      escapeHtml(tokens[place]?.content ?? "").replace(SHAPE, '<span class="whole">$&</span>');
    block("guess", `<div class="guess"><p class="label">${escapeHtml(words.guess)}</p>`, "</div>");
    block("question", '<div class="guess">', "</div>");
    block("answer", `<details><summary>${escapeHtml(words.answer)}</summary>`, "</details>");
  }

  /** Live numbers are those of `lab`. */
  html(markdown: string, lab: string | undefined): string {
    const source = withPhrases(markdown, lab).replace(CONTROL, '<span class="control">$1</span>');
    return this.#parser.render(source).replace(PUNCTUATED, '<span class="whole">$1</span>');
  }

  inline(markdown: string): string {
    return this.#parser.renderInline(markdown);
  }
}
