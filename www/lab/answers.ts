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
