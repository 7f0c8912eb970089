// A student's answers. Each belongs to a number of one update, and not to a place on the page.
import { spell } from "../api/quantity.js";
import type { ExerciseLine, GraphAnswer, GraphLine, PracticeAnswer } from "../generated/core.js";
import type { Command } from "./commands.js";

/** A line to fill in, of a network's update or of a graph. */
export type Blank = ExerciseLine | GraphLine;

export function answerId(answer: PracticeAnswer | GraphAnswer): string {
  return "line" in answer ? answer.line : `${answer.update} ${answer.row} ${spell(answer.quantity)} ${answer.role}`;
}

export function answered({ answer }: Blank, text: string): Command {
  if ("line" in answer) return { type: "graph", edit: { kind: "answer", answer: { ...answer, text } } };
  return { type: "answer", answer: { ...answer, text } };
}

/** Whether a line combines the derivatives of a batch's rows. */
export function isBatchGradient({ answer }: ExerciseLine): boolean {
  return answer.row === null && answer.role === "backward";
}

/** When hidden layers come or go, the output layer's answers move with it, and those of a lost layer go. */
export function withLayerCount(answers: PracticeAnswer[], before: number, after: number): PracticeAnswer[] {
  return answers.flatMap((answer) => {
    const { quantity } = answer;
    if (before === after || !("layer" in quantity)) return answer;
    if (quantity.layer === before - 1) return { ...answer, quantity: { ...quantity, layer: after - 1 } };
    return quantity.layer < Math.min(before, after) - 1 ? answer : [];
  });
}

/** Whether two answers have the same place on the page, each in its own update. */
export function isSameBlank(one: PracticeAnswer, other: PracticeAnswer): boolean {
  const place = ({ row, quantity, role }: PracticeAnswer): string =>
    `${role === "new" || row !== null} ${spell(quantity)} ${role}`;
  return place(one) === place(other);
}

/**
 * The answers once those typed in `lines` have gone to the update before, where `before` has them marked.
 * One that is right stays too, and only one that is right there replaces what was typed there.
 */
export function takenBack(answers: PracticeAnswer[], lines: ExerciseLine[], before: ExerciseLine[]): PracticeAnswer[] {
  const byId = new Map(answers.map((answer) => [answerId(answer), answer]));
  for (const line of lines.filter(({ answer }) => answer.text)) {
    const there = before.find(({ answer }) => isSameBlank(answer, line.answer));
    if (!there) continue;
    const isRightHere = line.verdict?.mark === "right";
    const goes = there.verdict?.mark === "right" || (!isRightHere && !byId.has(answerId(there.answer)));
    if (goes) byId.set(answerId(there.answer), there.answer);
    if (goes && !isRightHere) byId.delete(answerId(line.answer));
  }
  return [...byId.values()];
}
