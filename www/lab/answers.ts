// A student's answers. Each belongs to a number of one update, and not to a place on the page.
import { spell } from "../api/quantity.js";
import type { ExerciseLine, PracticeAnswer } from "../generated/core.js";

export function answerId({ update, row, quantity, role }: PracticeAnswer): string {
  return `${update} ${row} ${spell(quantity)} ${role}`;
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
