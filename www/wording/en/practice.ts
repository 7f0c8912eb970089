// Practice and worksheets.
import type { Mistake } from "../../generated/core.js";

export const practice = {
  practice: {
    start: "Practise",
    stop: "Stop practising",
    clear: "Clear these answers",
    title: (update: string): string => `Work out update ${update}`,
    note: "Type each number and press Enter, or type ? for a hint. To copy a homework sheet, double-click the numbers on the diagram, and set its shape in Settings.",
    right: "Right.",
    carried: "Rightly worked from your earlier number, which was wrong. Mend that line first.",
    unknown: "Not right, and none of the usual mistakes gives this number.",
    unreadable: "That cannot be read as one number.",
    wrong: (causes: string[]): string => `Not right. This is what you get if you ${causes.join(", or if you ")}.`,
    mistakes: {
      sign: "use the other sign, such as Y − y for y − Y",
      "updated-weight": "send the error back through a weight that is already updated",
      "missing-slope": "leave out the activation's slope",
      "slope-of-output": "apply the activation again, taking the slope at a and not at z",
      "missing-input": "stop at the hub, without multiplying by the input",
      "one-path": "follow one path where there is a sum over several",
      "missing-half": "leave the ½ out of the error",
      "new-value": "give the new value, or its change, in place of the derivative",
    } satisfies Record<Mistake, string>,
    culprit: "The factor at fault is lit.",
    hints: ["Show the formula", "Put the numbers in", "Show the answer"],
    done: (right: number, lines: number): string => `${right} of ${lines} right`,
    finished: "Every line is right. Press Step for the next update.",
  },
  worksheet: {
    shape: "shape",
    count: "how many",
    print: "Print",
    title: (number: number): string => `Worksheet ${number}`,
    key: (number: number): string => `Key to worksheet ${number}`,
    task: "Make one update by hand, to four decimals. Find the forward values, the error, the hubs, every derivative and every new value.",
    given: "Given",
    network: "The network",
    link: "Check your working in this lab",
    note: "Each sheet has its own numbers and its own link. The keys come after all the sheets.",
  },
};
