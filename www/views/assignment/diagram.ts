// A sheet's diagram, in SVG and in TikZ. It has the lab's layout, and no number but the given ones.
import { html, nothing, svg, type TemplateResult } from "lit";
import type { StudentSheet } from "../../api/assignment.js";
import { DECIMALS } from "../../files/assignment/content.js";
import { latexPen } from "../../formula/latex.js";
import { Printer } from "../../formula/printer.js";
import type { NetworkTerms, Term } from "../../generated/core.js";
import type { Words } from "../../wording/index.js";
import type { Label } from "../diagram/columns.js";
import { pathOf } from "../diagram/detailed.js";
import type { Line } from "../diagram/gaps.js";
import { type Layout, layOut } from "../diagram/layout.js";
import { EQUALS, name } from "../diagram/text.js";

/** The width of the text on a printed page, in pixels, and a pixel in the points of a LaTeX page. */
export const PAPER_WIDTH = 680;
const POINT = 0.7;

interface Writing extends Pick<Label, "x" | "y" | "anchor" | "note" | "term"> {
  /** Empty unless the number is given. */
  value: string;
  isStacked: boolean;
  /** The box that hides the line behind it. */
  cover?: Label;
}

function layoutOf({ sheet }: StudentSheet, words: Words, width: number): Layout {
  return layOut(
    { network: sheet.rows[0] as NetworkTerms, error: sheet.error, sharedNote: words.diagram.shared },
    width,
  );
}

/** The rows of a batch share the diagram, so it has none of their numbers. A crowded layer has no labels. */
function writingsOf({ sheet }: StudentSheet, { nodes, labels, isNarrow }: Layout, { format }: Words): Writing[] {
  const valueFor = ({ role, quantity, value }: Term): string =>
    role === "given" && (quantity?.kind === "parameter" || sheet.rows.length === 1) ? format.short(value) : "";
  const cells = nodes.flatMap((node) => node.cells);
  const inCells = cells.map(({ x, y, term }) => ({ x, y, term, value: valueFor(term), isStacked: true }));
  const beside = labels
    .filter(({ isOptional }) => !isOptional)
    .map((label) => {
      const { x, y, width, height, anchor, note, term, isOnLine } = label;
      const shift = anchor ? ((anchor === "start" ? -1 : 1) * (width - 4)) / 2 : 0;
      // A lab writes the new value in the lower half of the box, where the weight's own line may pass.
      const middle = isNarrow || isOnLine ? y : y - height / 2 + 9;
      const cover = isOnLine ? label : undefined;
      return { x: x + shift, y: middle, anchor, note, term, value: valueFor(term), isStacked: isNarrow, cover };
    });
  return [...inCells, ...beside];
}

function written({ x, y, anchor, note, term, value, isStacked, cover }: Writing): TemplateResult {
  const noted = note ? svg`<tspan class="note">${note} </tspan>` : nothing;
  const text =
    isStacked && value
      ? svg`<text y="-22">${noted}</text><text y="-4">${name(term)}</text><text y="15">${value}</text>`
      : svg`<text y="4">${noted}${name(term)}${value && EQUALS + value}</text>`;
  const box = cover
    ? svg`<rect class="cover" x=${cover.x - x - cover.width / 2} y=${-cover.height / 2} width=${cover.width} height=${cover.height} rx="8"/>`
    : nothing;
  return svg`<g transform="translate(${x} ${y})" text-anchor=${anchor ?? "middle"}
    class=${term.role === "backward" ? "backward" : ""}>${box}${text}</g>`;
}

export function sheetDiagram(own: StudentSheet, words: Words, width: number): TemplateResult {
  const layout = layoutOf(own, words, width);
  const { view, lines, nodes, isDown } = layout;
  return html`<svg class="network" role="img" aria-label=${words.assignment.diagram} width=${width}
    height=${Math.round((view.height * width) / view.width)}
    viewBox="${view.x - view.width / 2} ${view.y - view.height / 2} ${view.width} ${view.height}">
    ${lines.map((line) => svg`<path class="edge" stroke-width="1.5" d=${pathOf(line, isDown)}/>`)}
    ${nodes.map(
      ({ x, y, width, height, isRepeat }) =>
        svg`<rect class="node ${isRepeat ? "repeat" : ""}" x=${x - width / 2} y=${y - height / 2} width=${width} height=${height} rx="22"/>`,
    )}
    ${writingsOf(own, layout, words).map(written)}
  </svg>`;
}

export function tikzDiagram(own: StudentSheet, words: Words): string {
  const layout = layoutOf(own, words, PAPER_WIDTH);
  const printer = new Printer(latexPen, words, DECIMALS);
  const unit = ((POINT * PAPER_WIDTH) / layout.view.width).toFixed(3);
  const at = (x: number, y: number): string => `(${x.toFixed(1)},${y.toFixed(1)})`;
  const edge = ({ points, isCurved }: Line): string =>
    `\\draw[gray] ${points.map(([x, y]) => at(x, y)).join(isCurved ? " to[out=0,in=180] " : " -- ")};`;
  const nodes = layout.nodes.map(({ x, y, width, height, isRepeat }) => {
    const corners = `${at(x - width / 2, y - height / 2)} rectangle ${at(x + width / 2, y + height / 2)}`;
    return `\\draw[fill=white,rounded corners=10pt${isRepeat ? ",dashed" : ""}] ${corners};`;
  });
  const text = ({ x, y, anchor, note, term, value, isStacked, cover }: Writing): string => {
    const symbol = printer.name(term);
    const number = value && latexPen.number(value);
    const content = isStacked && value ? `$${symbol}$\\\\$${number}$` : `$${symbol}${number && ` = ${number}`}$`;
    const side = anchor ? (anchor === "start" ? "west" : "east") : "center";
    const noted = note ? `{\\scriptsize ${note}}${isStacked ? "\\\\" : " "}` : "";
    return `\\node[anchor=${side}${cover ? ",fill=white" : ""}] at ${at(x, y)} {${noted}${content}};`;
  };
  return [
    `\\begin{tikzpicture}[x=${unit}pt,y=-${unit}pt,align=center,inner sep=1pt]`,
    ...layout.lines.map(edge),
    ...nodes,
    ...writingsOf(own, layout, words).map(text),
    "\\end{tikzpicture}",
  ].join("\n");
}
