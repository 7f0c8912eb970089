// Symbols in SVG, and the room that they take. The sizes are those of styles/diagram.css.
import { nothing, svg, type TemplateResult } from "lit";
import { textWidth } from "../../formula/measure.js";
import { splitSymbol } from "../../formula/printer.js";
import type { Term } from "../../generated/core.js";
import { type Size, total } from "./geometry.js";

const SIZES = { letter: 16, script: 12, number: 14, after: 13 };

/** Every number gets the same room, so that nothing moves when one changes. A longer one is narrowed to fit. */
const NUMBER = 52;
export const EQUALS = " = ";
export const CELL = 66;

/** The heights of a label's lines. */
export const LINES = { note: 14, name: 20, number: 19, after: 17 };

export function widthOf(text: string, kind: keyof typeof SIZES): number {
  return textWidth(text, SIZES[kind], kind === "letter");
}

/** The base, subscript and superscript of each symbol in a term's name. */
function symbolsOf({ symbol, by }: Pick<Term, "symbol" | "by">): [string, string, string][] {
  const texts = by ? [`∂${symbol}`, `/∂${by}`] : [symbol];
  return texts.flatMap((text) => text.split(/(?= − )/)).map(splitSymbol);
}

export function nameWidth(term: Term): number {
  const parts = symbolsOf(term).map(
    ([base, sub, sup]) => widthOf(base, "letter") + Math.max(widthOf(sub, "script"), widthOf(sup, "script")),
  );
  return total(parts);
}

export function name(term: Pick<Term, "symbol" | "by">): TemplateResult[] {
  return symbolsOf(term).map(([base, sub, sup]) => {
    const back = sup ? -widthOf(sub, "script") : 0;
    const onward = sup ? Math.max(0, -back - widthOf(sup, "script")) : 0;
    const below = sub ? svg`<tspan class="script" dy="4">${sub}</tspan>` : nothing;
    const above = sup ? svg`<tspan class="script" dx=${back} dy=${sub ? -10 : -6}>${sup}</tspan>` : nothing;
    // A zero-width space carries the text back to its line, and past the longer of the two scripts.
    const end = svg`<tspan dx=${onward} dy=${sup ? 6 : sub ? -4 : 0}>${"\u200b"}</tspan>`;
    return svg`<tspan class="letter">${base}</tspan>${below}${above}${end}`;
  });
}

/** A narrow label has its number under its name. A parameter's has a last line for its new value. */
export function labelSize(term: Term, isNarrow: boolean, note = ""): Size {
  const after = term.quantity?.kind === "parameter" ? LINES.after : 0;
  const noteWidth = note ? widthOf(`${note} `, "number") : 0;
  if (!isNarrow) {
    return { width: noteWidth + nameWidth(term) + widthOf(EQUALS, "number") + NUMBER, height: LINES.name + after };
  }
  const height = (note ? LINES.note : 0) + LINES.name + LINES.number + after;
  return { width: Math.max(CELL, nameWidth(term) + 6, noteWidth), height };
}
