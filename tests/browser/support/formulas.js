// Takes formulas off the screen, and out of a LaTeX file, in the plain text that notation.js parses.

/** Runs in the page. An mrow cannot be seen, so it groups nothing here either. */
function readInPage(lab) {
  const all = (selector, within = lab.shadowRoot) => [...within.querySelectorAll(selector)];

  function scripted(element) {
    const [base, first, second] = element.children;
    const isLabel = /^(\(\d+\)|\[\d+\])$/.test(first.textContent);
    if (element.localName === "msub") return `«${base.textContent}_${first.textContent}»`;
    if (element.localName === "msubsup") return `«${base.textContent}_${first.textContent}^${second.textContent}»`;
    if (base.localName === "mi" && isLabel) return `«${base.textContent}^${first.textContent}»`;
    return `${seen(base)}^{${seen(first)}}`;
  }

  function seen(node) {
    if (node.nodeType === Node.TEXT_NODE) return node.data;
    if (node.nodeType !== Node.ELEMENT_NODE || !node.checkVisibility({ visibilityProperty: true })) return "";
    const text = node.textContent.trim();
    const parts = () => Array.from(node.children, seen);
    switch (node.localName) {
      case "mi":
        return text === "∂" ? text : `«${text}»`;
      case "mtext":
        return /\p{L}/u.test(text) ? `‹${text}›` : text;
      case "msub":
      case "msup":
      case "msubsup":
        return scripted(node);
      case "mfrac":
        return text.startsWith("∂") ? parts().join("/") : `{{${parts().join("}/{")}}}`;
      case "msqrt":
        return `√{${parts().join(" ")}}`;
      case "mtable":
        return `⟦${parts().join(" ; ")}⟧`;
      case "mtr":
        return parts().join(" & ");
      default:
        return Array.from(node.childNodes, seen).join(" ").replace(/\s+/g, " ").trim();
    }
  }

  /** A path is read down each column, and then along its three lines. */
  function readPath(path) {
    const cells = (column) => Array.from(column.children, seen);
    const factors = all(".link-of-chain .factor:not(.sign)", path).map(cells);
    const columns = all(".link-of-chain .factor", path).map(cells);
    const lines = [0, 1, 2].map((line) => columns.map((column) => column[line]).join(" "));
    const lead = readTotal().length === 0 ? `${seen(path.querySelector(".lead"))} = ` : "";
    return [
      ...factors.map(([name, formula, number]) => `${name} = ${formula} ≈ ${number}`),
      `${lead}${lines.join(" = ")} ${seen(path.querySelector(".result"))}`,
    ];
  }

  /** A sum across the page is read the same way, and must come to the total under it. */
  function readAcross(sum) {
    const cells = (column) => Array.from(column.children, seen);
    const factors = all(".factor:not(.sign, .lead)", sum).map(cells);
    const columns = all(".factor", sum).slice(2).map(cells);
    const line = (row) => columns.map((column) => ({ "[": "(", "]": ")" })[column[row]] ?? column[row]).join(" ");
    return [
      ...factors.map(([name, formula, number]) => `${name} = ${formula} ≈ ${number}`),
      `${[0, 1, 2].map(line).join(" = ")} ≈ ${seen(all(".chain .path-sum b")[0])}`,
    ];
  }

  /** The total is checked as it is written, and against the products printed beside the paths. */
  function readTotal() {
    const [line] = all(".chain .path-sum").map(seen);
    if (!line) return [];
    const [derivative, names, numbers] = line.split(" = ");
    if (all(".chain .across").length) return [`${derivative} = ${numbers}`];
    const [sum, total] = numbers.split(" ≈ ");
    const products = all(".chain .result .number, .chain p.small > .number").map(seen);
    const smaller = names.includes("smaller") ? sum.slice(sum.search(/ [+−] (?!.* [+−] [\d(])/)) : "";
    return [`${derivative} = ${numbers}`, `(${products.join(") + (")})${smaller} ≈ ${total}`];
  }

  function readRow(row) {
    const formula = seen(row.querySelector("td.formula")).replace(/^=/, "");
    return `${formula} ≈ ${seen(row.querySelector("td:not(.formula)"))}`;
  }

  const longPaths = all(".chain p.small:has(.maths)").map((line) => seen(line).replace(/^path \d+ =/, ""));
  const equations = all(".chain .maths:not(.shapes *, .path *, .across *, .path-sum *)").map(seen);
  return {
    equations: equations.filter((text) => /[=←]/.test(text)),
    paths: [
      ...all(".chain .path").flatMap(readPath),
      ...all(".chain .across").flatMap(readAcross),
      ...longPaths,
      ...readTotal(),
    ],
    tables: all(".hubs tr:has(td.formula), .derivatives tr:has(td.formula)")
      .map(readRow)
      .filter((text) => !text.includes("?")),
  };
}

/** Returns the written-out equations, the paths of the chain, and the rows of the tables of hubs and derivatives. */
export const formulasOnScreen = (lab) => lab.evaluate(readInPage);

const LETTERS = {
  alpha: "α",
  beta: "β",
  gamma: "γ",
  delta: "δ",
  Delta: "Δ",
  eta: "η",
  theta: "θ",
  lambda: "λ",
  varphi: "φ",
};

const SIGNS = {
  times: "×",
  circ: "∘",
  approx: "≈",
  leftarrow: "←",
  le: "≤",
  ge: "≥",
  partial: "∂",
  sqrt: "√",
  sigma: "‹σ›",
  left: "",
  right: "",
  frac: "",
};

const LATEX_NAME = /‹[^›]*›|(?:\{(\p{L}[\p{L}′]*)\}|(\p{L}))(?:_\{([^{}]*)\})?(?:\^\{(\(\d+\)|\[\d+\])\})?/gu;

function commandText(command, name) {
  const text = LETTERS[name] ?? SIGNS[name];
  if (text === undefined) throw new Error(`Unknown LaTeX command ${command}`);
  return text;
}

function nameText(word, long, short, sub, sup) {
  return word.startsWith("‹") ? word : `«${long ?? short}${sub ? `_${sub}` : ""}${sup ? `^${sup}` : ""}»`;
}

/** Braces cannot be seen, except by what they raise or put under a root. */
function withoutUnseenBraces(text) {
  const open = [];
  return text.replace(/[\^√]?\{|\}/g, (brace) => {
    if (brace === "}") return open.pop() ? brace : " ";
    open.push(brace.length > 1);
    return brace.length > 1 ? brace : " ";
  });
}

function fromLatex(line) {
  const text = line
    .replace("&", "")
    .replaceAll("\\begin{bmatrix}", "⟦")
    .replaceAll("\\end{bmatrix}", "⟧")
    .replaceAll("\\\\", ";")
    .replaceAll("\\tfrac{1}{2}", "½")
    .replaceAll("\\hat{y}", "ŷ")
    .replaceAll("\\text{ }", " ")
    .replaceAll("{}'", "′")
    .replaceAll("}{\\partial", "/\\partial")
    .replace(/\\mathit\{(\w+)\}/g, "$1")
    .replace(/\\text\{([^{}]*?) ?\}/g, "‹$1›")
    .replace(/\\([a-zA-Z]+) ?/g, commandText)
    .replace(LATEX_NAME, nameText);
  return withoutUnseenBraces(text);
}

export function formulasInLatex(latex) {
  const blocks = Array.from(latex.matchAll(/\\begin\{align\*\}\n(.*?)\n\\end\{align\*\}/gs), ([, block]) => block);
  return blocks.flatMap((block) => block.replace(/\\\\\n\s*&\\quad/g, "").split("\\\\\n")).map(fromLatex);
}
