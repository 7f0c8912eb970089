// What is said about the gradients that a student's program printed.
import { Printer } from "../formula/printer.js";
import { textPen } from "../formula/text.js";
import type { ArrayLabel, ArrayMark, Bug, CodeReport, Difference } from "../generated/core.js";
import type { Words } from "../wording/index.js";

export function labelText({ layer, isBias }: ArrayLabel): string {
  return `d${isBias ? "b" : "W"}${layer + 1}`;
}

/** One sentence for each thing to be said. The right lines are left to the caller. */
export function gradientSentences({ code: say }: Words, report: CodeReport): string[] {
  if (report.correct) return report.isCoarse ? [say.correct, say.coarse] : [say.correct];
  const named = (mark: ArrayMark): string[] =>
    report.arrays.filter((array) => array.mark === mark).map(({ label }) => labelText(label));
  const sentence = (mark: ArrayMark, write: (labels: string[]) => string): string[] =>
    named(mark).length ? [write(named(mark))] : [];
  const others = [...sentence("missing", say.missing), ...sentence("too-few-digits", say.tooFewDigits)];
  const wrong = report.arrays.find(({ mark }) => mark === "wrong");
  if (!wrong?.difference) return [...sentence("right", say.right), ...others];

  const describe = say.differences[wrong.difference.kind] as (label: string, difference: Difference) => string;
  const difference = describe(labelText(wrong.label), wrong.difference);
  const isFactor = wrong.difference.kind === "factor";
  // Where a bug has two forms, the numbers may show which it is.
  const forms: Partial<Record<Bug, string | false>> = {
    "missing-slope": report.isRectified && say.forms.reluMask,
    penalty: wrong.label.isBias && say.forms.penalisedBiases,
    "bias-sum": isFactor && say.forms.biasDivisor,
  };
  const causes = report.bugs.map((bug) => forms[bug] || say.bugs[bug]);
  const unknown = named("right").length ? [say.unknown] : [say.unknown, say.nothingRight];
  const finding = causes.length
    ? [say.because(difference, causes as string[])]
    : [say.alone(difference), ...(report.isSearched ? unknown : [say.notSearched])];
  return [...sentence("right", say.right), ...finding, ...others];
}

/** For a script: all of it as plain text, with the right lines. */
export function gradientMessage(words: Words, report: CodeReport): string {
  const printer = new Printer(textPen, words, 4);
  const lines = report.lines.map((line) => printer.equation(line, false).join(" "));
  const title = words.code.rightLines(lines.length, words.code.layouts[report.layout]);
  return [...gradientSentences(words, report), ...(lines.length ? [`${title} ${lines.join("; ")}`] : [])].join(" ");
}
