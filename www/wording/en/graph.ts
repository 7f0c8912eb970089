// A typed formula and its graph.
import type { Failure, NudgeOutcome, Passing } from "../../generated/core.js";
import { type ErrorWords, rich, type SyntaxWords, syntaxText } from "../kit.js";

const syntax: SyntaxWords = {
  empty: () => "There is no formula. Type one, such as f = (x + y) * z.",
  "unknown-sign": (_, found) => `"${found}" cannot be used in a formula. The signs are + - * / ^ and round brackets.`,
  "bad-number": (_, found) => `"${found}" cannot be read as a number, or is too large or too small to hold.`,
  "missing-value": (_, found) =>
    `A number, a name or a bracket is missing ${found ? `before "${found}"` : "at the end"}.`,
  "missing-operator": (_, found) => `A sign is missing before "${found}". To multiply, write *.`,
  unclosed: () => "This bracket is never closed.",
  unopened: () => "This bracket was never opened.",
  comma: () =>
    "A comma goes only between the arguments of max or min. Write decimals with a point, as in 0.5, and give each statement a line of its own.",
  equals: () => "Only a single name can stand before =. Give each statement a line of its own.",
  "unknown-function": ({ known }, found) => `There is no function "${found}". The functions are ${known.join(", ")}.`,
  "product-without-sign": (_, found) => `"${found}" is not a function. To multiply, write ${found} * (…).`,
  "call-without-brackets": (_, found) =>
    `"${found}" needs brackets straight after it, as in ${found}(x) or ${found}(x)^2.`,
  arguments: ({ wanted }, found) => `"${found}" takes ${wanted === 1 ? "one argument" : "two arguments"}.`,
};

const failures: Record<Failure, string> = {
  "no-value": "has no value",
  overflow: "overflows: it is too large to hold",
  "no-slope": "has no finite derivative",
  "no-slope-by-exponent": "has no derivative by its exponent, because its base is not positive",
  "slope-overflow": "passes back a derivative that overflows",
};

export const graphErrors: Pick<ErrorWords, "syntax" | "no-value" | "arithmetic"> = {
  syntax: (reason) => `Line ${reason.line}, column ${reason.column}: ${syntaxText(syntax, reason)}`,
  "no-value": ({ name }) => `"${name}" is never assigned, so it needs a value in "values".`,
  arithmetic: ({ name, operation, failure }) => `${name ? `At ${name}, ` : ""}${operation} ${failures[failure]}.`,
};

const examples: Record<string, { title: string; note?: string }> = {
  first: { title: "A first graph" },
  add: { title: "Add shares", note: "A sum hands the derivative that comes back to each of its terms, unchanged." },
  multiply: { title: "Multiply swaps", note: "In a product, the local derivative of each factor is the other factor." },
  max: { title: "Max routes", note: "The larger input gets the whole derivative, and the smaller one gets none." },
  fork: { title: "A fork adds", note: "x reaches f by two paths, so its derivative is the sum of two." },
  skip: {
    title: "A skip connection",
    note: "x is added to the output directly. That path passes the derivative back unchanged, however flat the tanh is.",
  },
  "time-steps": {
    title: "One weight, two time steps",
    note: "A recurrent network uses the same w at every step, so its derivative has one term for each.",
  },
  cs231n: { title: "CS231n: (x + y) z", note: "From the notes of Stanford's course CS231n." },
  "cs231n-neuron": { title: "CS231n: a sigmoid neuron", note: "From the notes of Stanford's course CS231n." },
  olah: { title: "Olah: (a + b)(b + 1)", note: "From Christopher Olah's blog." },
  ng: { title: "Ng: 3(a + bc)", note: "From Andrew Ng's lectures." },
};

export const graph = {
  graph: {
    formula: "formula",
    local: "local",
    drawing: "The formula's graph",
    show: "Show as a graph",
    toNetwork: "Back to the network",
    giveUp: "Go back to the formula that is drawn",
    forward: "Forward",
    backward: "Backward",
    finish: "Go to the end of this pass",
    done: (done: number, count: number): string => `${done} of ${count} nodes`,
    legend: {
      value: "value, computed forward",
      derivative: "derivative, passed backward",
      local: "the local derivative on each edge",
    },
    partOnly: (drawn: string, count: string): string =>
      `This graph is too large to draw whole, so only the nearest ${drawn} of its ${count} nodes are shown. Click one to move there.`,
    scrolls: "The graph goes on past the edge.",
    shrink: "Shrink it to fit",
    enlarge: "Enlarge the graph",
    language:
      "Write one statement on each line; the last is the result. You can use + - * / ^, brackets, exp, ln, sqrt, abs, sin, cos, max, min, and activations such as sigmoid, tanh and relu.",
    sentences: {
      start: "Press Step to work out one node at a time, or type a formula of your own.",
      presenting: "The inputs are given. Each node is worked out from the ones before it.",
      practice: "Work out each node yourself. Right answers fill in the graph.",
      descended: (update: string): string =>
        `Gradient step ${update} has moved the parameters. Press Step to go through the graph again.`,
      forward: (equation: unknown): unknown => rich`Going forward, ${equation}.`,
      seed: (name: unknown, equation: unknown): unknown =>
        rich`The backward pass starts at the result. ${name} changes just as fast as itself, so ${equation}.`,
      back: (came: unknown, user: unknown, local: unknown, result: unknown): unknown =>
        rich`${came} comes back from ${user}. Times the local derivative, ${local}, that gives ${result}.`,
      both: (name: unknown, user: unknown): unknown =>
        rich`${name} is both arguments of ${user}, so two local derivatives add. `,
      fork: (name: unknown, count: number, sum: unknown): unknown =>
        rich`${name} is used ${count === 2 ? "twice, so two" : `${count} times, so ${count}`} derivatives come back to it, and they add: ${sum}.`,
      unused: (name: unknown): unknown => rich`The result does not use ${name}, so no derivative comes back to it.`,
      unreached: (name: unknown): unknown => rich`The arithmetic fails before it has finished with ${name}.`,
    },
    chain: {
      hint: "Click a node to see the chain of its derivative.",
      value: (name: unknown): unknown => rich`The value of ${name}`,
      title: (name: unknown): unknown => rich`The chain for ${name}`,
      note: "what comes back × the local derivative",
      bothArguments: "It is both arguments, so two terms add.",
      passings: {
        shared: "The derivative passes unchanged.",
        negated: "A minus turns the derivative's sign.",
        swapped: "In a product, it is the other factor.",
        routed: "The chosen input gets it all.",
        blocked: "The other input was chosen, so none passes.",
        scaled: "",
      } satisfies Record<Passing, string>,
    },
    nudge: {
      title: "Check it by nudging",
      raised: (name: unknown, size: string): unknown =>
        rich`This is the change in the result when ${name} is raised by ${size}, divided by that nudge.`,
      outcomes: {
        agrees: "",
        kink: "The nudge goes round a corner or over a jump, where there is no single slope, so it differs from the derivative.",
        "too-coarse":
          "Here the curve bends too sharply, or the change is too slight, for a nudge to measure the slope.",
      } satisfies Record<NudgeOutcome, string>,
    },
    values: {
      title: "Values",
      note: "gradient steps move the ones that you tick",
      parameter: "parameter",
      descend: "Take a gradient step",
      plainSteps: (optimizer: string): string =>
        `These are plain gradient steps. The network uses ${optimizer}, so its new values differ.`,
      assigned:
        "A number that the formula assigns is changed there. Delete its line to make it an input, which can be a parameter.",
      changed: (update: string, name: unknown, before: unknown, after: unknown): unknown =>
        rich`Gradient step ${update} took ${name} from ${before} to ${after}.`,
    },
    practice: {
      title: "Work out the graph",
      note: "Type each number and press Enter, or type ? for a hint.",
      tooLarge: "This graph is too large to work out by hand.",
      fails: "There is nothing to work out until the arithmetic is corrected.",
      finished: "Every line is right.",
    },
    network: {
      update:
        "This is the cost of the network's update, as a formula. It is one algorithm, so the derivatives are the same.",
      row: "This is the error of the row that was on screen, written as a formula. The update combines it with the rest of its batch.",
      title: "Beside the network",
      note: "the network's number, then the graph's",
    },
    afterSteps: "The gradient steps led here, so the learning rate may be too high. Reset takes them back.",
    saturated:
      "An output is so saturated that it has rounded to 0 or 1, so the plain formula cannot be evaluated. The network works from the output's weighted sum, and so avoids this.",
    published: { title: "The published figures", note: "the published number, then ours" },
    worked: "This graph, worked",
    pytorch: "The same in PyTorch",

    examples,
    notices: {
      example: "The example has taken your formula's place.",
      reset: "The parameters are back at their given values.",
      closed: "The graph was closed, with your changes to it.",
    },
  },
};
