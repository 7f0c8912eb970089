// The mathematics font, which ships inside the script. `--maths-font` in styles/theme.css names it.
import faces from "virtual:maths-font";
import { fromBase64 } from "../bytes.js";

export const MATHS_FAMILY = "Backprop Math";

let loading: Promise<unknown> | undefined;

/**
 * A face made from bytes needs no request, so no content policy refuses it, and it reaches into shadow roots.
 * Where it fails all the same, the next family is used.
 */
export function loadMathsFont(): Promise<unknown> {
  loading ??= Promise.allSettled(
    Object.entries(faces).map(async ([style, packed]) => {
      const metrics = { ascentOverride: "90%", descentOverride: "30%", lineGapOverride: "0%" };
      const face = new FontFace(MATHS_FAMILY, fromBase64(packed), { style, ...metrics });
      document.fonts.add(face);
      await face.load();
    }),
  );
  return loading;
}

/** For a file that stands alone. */
export function mathsFontRules(): string {
  const rule = ([style, packed]: [string, string]): string =>
    `@font-face{font-family:"${MATHS_FAMILY}";font-style:${style};src:url(data:font/woff2;base64,${packed})}`;
  return Object.entries(faces).map(rule).join("");
}
