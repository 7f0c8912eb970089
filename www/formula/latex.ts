// Formulas as LaTeX, which pdfLaTeX, MathJax and KaTeX all take.
import { splitPower } from "../wording/numbers.js";
import type { Pen } from "./printer.js";

const NAMED = `α alpha β beta γ gamma δ delta ε varepsilon ζ zeta η eta θ theta κ kappa λ lambda μ mu ν nu ξ xi π pi ρ rho
  σ sigma τ tau φ varphi χ chi ψ psi ω omega Δ Delta Θ Theta Σ Sigma Φ Phi Ω Omega × times ∘ circ ≈ approx ← leftarrow
  ≥ ge ≤ le \\ backslash ~ sim ^ wedge | vert`;

const COMMANDS: Record<string, string | undefined> = {
  ...Object.fromEntries(Array.from(NAMED.matchAll(/(\S) (\w+)/g), ([, letter, name]) => [letter, `\\${name} `])),
  // With spaces round them, no Markdown reader takes these for a tag.
  "<": " < ",
  ">": " > ",
  "−": "-",
  "′": "{}'",
  ŷ: "\\hat{y}",
  "₁": "{}_1",
  "₂": "{}_2",
  "½": "\\tfrac{1}{2}",
};

function escapedLetter(letter: string): string {
  const command = COMMANDS[letter];
  if (command) return command;
  if (/[#$%&_{}]/.test(letter)) return `\\${letter}`;
  if (/[\s`]/.test(letter)) return "\\,";
  return letter > "~" ? `\\text{${letter}}` : letter;
}

/** Whatever a symbol holds stays a symbol: nothing in it can become a command or end the formula. */
function escaped(text: string): string {
  return Array.from(text, escapedLetter).join("");
}

export const latexPen: Pen<string> = {
  symbol(base, sub, sup) {
    const name = /^[a-z]{3,}$/i.test(base) ? `\\mathit{${base}}` : escaped(base);
    return `{${name}}${sub && `_{${escaped(sub)}}`}${sup && `^{${escaped(sup)}}`}`.replace(/^\{(\w)\}/, "$1");
  },
  number(text) {
    const [mantissa, exponent] = splitPower(text);
    // Without its braces, a comma would be set as if it were in a list.
    return escaped(mantissa).replaceAll(",", "{,}") + (exponent ? ` \\times 10^{${escaped(exponent)}}` : "");
  },
  operator: (sign) => escaped(sign).trim(),
  word: (text) => COMMANDS[text] ?? `\\text{${text}}`,
  row: (parts) => parts.join(" "),
  brackets: (inner) => `\\left(${inner}\\right)`,
  partial: (of, by) => `\\frac{\\partial ${of}}{\\partial ${by}}`,
  power: (base, exponent) => `{${base}}^{${exponent}}`,
  qualified: (inner, word) => `${inner}_{\\text{${word}}}`,
  root: (inner) => `\\sqrt{${inner}}`,
  matrix(rows, [moreRows, moreColumns]) {
    const lines = rows.map((row) => [...row, ...(moreColumns ? ["\\cdots"] : [])].join(" & "));
    return `\\begin{bmatrix} ${[...lines, ...(moreRows ? ["\\vdots"] : [])].join(" \\\\ ")} \\end{bmatrix}`;
  },
  mark: (_, inner) => inner,
};
