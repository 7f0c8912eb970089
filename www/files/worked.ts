// The update on screen as a worked example, in LaTeX or Markdown.
import type { Printer } from "../formula/printer.js";
import type { Equation, Formula, GraphReport, NodeReport, UpdateReport } from "../generated/core.js";
import type { Words } from "../wording/index.js";

/** A heading, and formulas in the pieces between which a line may break. */
export type Section<T = string> = [heading: string, formulas: T[][]];

export function workedSections<T>(report: UpdateReport, printer: Printer<T>): Section<T>[] {
  const { words } = printer;
  const print = (equations: Equation[]): T[][] => equations.map((equation) => printer.equation(equation));
  const { chain, average } = report.chosen;
  const paths = chain.paths.map(
    ({ factors }): Formula => ({ op: "times", factors: factors.map(({ left }) => ({ op: "term", term: left })) }),
  );
  const chained: Equation = {
    left: chain.derivative,
    right: { op: "sum", terms: chain.rest ? [...paths, { op: "rest", ...chain.rest }] : paths },
  };
  const [forward, error, hubs, derivatives, update] = words.phases;
  return [
    [forward, print(report.matrices?.forward ?? report.forward)],
    [error, print([report.error])],
    [hubs, print(report.matrices?.backward ?? report.hubs)],
    [
      derivatives,
      print([...report.parameters.map((line) => line.derivative), chained, ...(average ? [average.equation] : [])]),
    ],
    [update, print(report.parameters.flatMap(({ rule }) => rule))],
  ];
}

/** Each local derivative comes just before the chain that uses it. */
export function graphSections<T>({ nodes, forward, backward, steps }: GraphReport, printer: Printer<T>): Section<T>[] {
  const { words } = printer;
  const inOrder = (places: number[]): NodeReport[] =>
    places.flatMap((place) => nodes.filter(({ node }) => node === place));
  const values = inOrder(forward).flatMap(({ value, formula }) => (formula ? [{ left: value, right: formula }] : []));
  const derivatives = inOrder(backward).flatMap(({ uses, derivative, chain }) => [
    ...uses.filter(({ user }) => backward.includes(user)).map(({ local }) => local),
    { left: derivative, right: chain },
  ]);
  const sections: [string, Equation[]][] = [
    [words.graph.forward, values],
    [words.graph.backward, derivatives],
    [words.phases[4], steps],
  ];
  return sections
    .filter(([, equations]) => equations.length > 0)
    .map(([heading, equations]) => [heading, equations.map((equation) => printer.equation(equation))]);
}

/** Long formulas go on after a break, so that they stay inside a page. */
function lines([name, ...pieces]: string[]): string {
  let length = 0;
  const broken = pieces.map((piece, i) => {
    const size = piece.replace(/\\[a-z]+|[{}_^ ]/g, "").length / (piece.includes("bmatrix") ? 2 : 1);
    const breaks = i > 0 && length + size > 62;
    length = (breaks ? 0 : length) + size;
    return breaks ? `\\\\\n  &\\quad ${piece}` : piece;
  });
  return `${name} &${broken.join(" ")}`;
}

export function latexBody(sections: Section[]): string {
  return sections
    .map(
      ([heading, formulas]) =>
        `\\subsection*{${heading}}\n\\begin{align*}\n${formulas.map(lines).join(" \\\\\n")}\n\\end{align*}\n`,
    )
    .join("");
}

export function latexDocument(body: string, words: Words, preamble = ""): string {
  const links = body.includes("\\href{") ? "\\usepackage[hidelinks]{hyperref}\n" : "";
  return `${words.share.latexPreamble}
\\usepackage{amsmath}
\\usepackage[margin=2cm]{geometry}
${preamble}${links}\\allowdisplaybreaks
\\begin{document}
${body}\\end{document}
`;
}

export function asLatex(title: string, sections: Section[], words: Words): string {
  return latexDocument(`\\section*{${title}}\n${latexBody(sections)}`, words);
}

export function asMarkdown(title: string, sections: Section[]): string {
  const section = ([heading, formulas]: Section): string =>
    `### ${heading}\n\n$$\n\\begin{aligned}\n${formulas.map(lines).join(" \\\\\n")}\n\\end{aligned}\n$$\n`;
  return [`## ${title}\n`, ...sections.map(section)].join("\n");
}
