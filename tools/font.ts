// Cuts the mathematics font down to the characters that formulas use.
import { readFileSync } from "node:fs";
import opentype from "opentype.js";
import subsetFont from "subset-font";

const SOURCE = "node_modules/@fontsource/stix-two-math/files/stix-two-math-latin-400-normal.woff";

function range(first: string, last: string): string[] {
  const start = first.codePointAt(0) ?? 0;
  const end = last.codePointAt(0) ?? 0;
  return Array.from({ length: end - start + 1 }, (_, i) => String.fromCodePoint(start + i));
}

const SIGNS = "\u00a0\u2009ϵϕ·÷±∓≈≠≡≤≥∘⊙⋅∗∑∏∫√∞∈″‖⌊⌋⟨⟩←→↑↓↦⇒…⋯⋮⋱½¼¾⁰¹²³⁴⁵⁶⁷⁸⁹⁻⁺⁽⁾₀₁₂₃₄₅₆₇₈₉ˆ¯‾\u0302\u0304⏞⏟–—ℓℝ";
const IN_SYMBOLS = [...range(" ", "~"), ...range("Α", "Ω"), ...range("α", "ω"), ..."ŷ∂∇−×′"];
/** Unicode's mathematical italics, which MathML sets a single letter in. Capital Greek stays upright, as in books. */
const ITALICS = [...range("𝐴", "𝑧"), "ℎ", ...range("𝛼", "𝜕"), "𝜖", "𝜙"];
const ITALIC_CAPITAL_GREEK = range("𝛢", "𝛻");

/** The upright face keeps the table by which a browser lays out MathML. */
function upright(format: "woff2" | "sfnt"): Promise<Buffer> {
  const text = [...IN_SYMBOLS, ...SIGNS, ...ITALICS, ...ITALIC_CAPITAL_GREEK].join("");
  return subsetFont(readFileSync(SOURCE), text, { targetFormat: format, noLayoutClosure: format === "sfnt" });
}

/** Clears the time of writing, so that two builds give the same bytes. */
function undated(font: Buffer): Buffer {
  const head = font.readUInt32BE(font.indexOf("head") + 8);
  return font.fill(0, head + 20, head + 36);
}

/** Unicode has no italic ŷ, so it is put together. */
function withHat(letter: opentype.Glyph, hat: opentype.Glyph): opentype.Path {
  const path = new opentype.Path();
  const shift = (letter.advanceWidth ?? 0) * 0.6 - (hat.advanceWidth ?? 0) / 2;
  const moved = (command: opentype.PathCommand): opentype.PathCommand =>
    JSON.parse(JSON.stringify(command), (key, value) => (key.startsWith("x") ? value + shift : value));
  path.extend([...letter.path.commands, ...hat.path.commands.map(moved)]);
  return path;
}

/** The same italics under the plain letters' codes, so that `font-style: italic` finds them in SVG, canvas and prose. */
async function italic(): Promise<Buffer> {
  const source = opentype.parse(Uint8Array.from(await upright("sfnt")).buffer);
  const slanted = (letter: string): opentype.Glyph =>
    source.charToGlyph(ITALICS.find((candidate) => candidate.normalize("NFKC") === letter) ?? letter);
  const letters = IN_SYMBOLS.filter((letter) => source.charToGlyphIndex(letter) > 0);
  const glyphs = letters.map((letter, place) => {
    const glyph = slanted(letter === "ŷ" ? "y" : letter);
    const path = letter === "ŷ" ? withHat(glyph, source.charToGlyph("ˆ")) : glyph.path;
    const unicode = letter.codePointAt(0);
    return new opentype.Glyph({ name: `g${place}`, unicode, path, advanceWidth: glyph.advanceWidth });
  });
  const missing = new opentype.Glyph({ name: ".notdef", path: new opentype.Path(), advanceWidth: 500 });
  const { unitsPerEm, ascender, descender } = source;
  const names = { familyName: "Backprop Math", styleName: "Italic" };
  const font = new opentype.Font({ ...names, unitsPerEm, ascender, descender, glyphs: [missing, ...glyphs] });
  return subsetFont(undated(Buffer.from(font.toArrayBuffer())), letters.join(""), { targetFormat: "woff2" });
}

/** Each face as WOFF2 in base64, by its `font-style`. */
export async function mathsFaces(): Promise<Record<"normal" | "italic", string>> {
  return { normal: (await upright("woff2")).toString("base64"), italic: (await italic()).toString("base64") };
}
