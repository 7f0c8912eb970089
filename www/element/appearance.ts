// The width, language and theme that a lab takes from its page.
import { isDarkAround } from "../views/colours.js";
import { ENGLISH, wordsFor } from "../wording/index.js";
import { linkOptions } from "./options.js";

/** The width of the text on a printed page, in pixels. */
const PRINT_WIDTH = 680;

export interface Appearance {
  width: number;
  /** Its tag. */
  language: string;
  theme: "light" | "dark";
  isPrinting: boolean;
  pixelRatio: number;
}

export const UNMEASURED: Appearance = {
  width: PRINT_WIDTH,
  language: ENGLISH.tag,
  theme: "light",
  isPrinting: false,
  pixelRatio: 1,
};

/** `width` is that of the lab's inside. */
export function appearanceOf(element: HTMLElement, width: number, isPrinting: boolean): Appearance {
  const link = linkOptions(element);
  const theme = link.get("theme") ?? element.getAttribute("theme");
  const isDark = theme === "dark" || (theme !== "light" && isDarkAround(element));
  return {
    width: isPrinting ? PRINT_WIDTH : width,
    language: wordsFor(link.get("lang") ?? element.closest("[lang]")?.getAttribute("lang")).tag,
    theme: isDark && !isPrinting ? "dark" : "light",
    isPrinting,
    pixelRatio: devicePixelRatio,
  };
}
