// English. Its shape is the type that every other language must fill.
import type {
  Activation,
  Cause,
  Divergence,
  Init,
  Kind,
  LeftOut,
  Limit,
  Loss,
  Mistake,
  Notation,
  Optimizer,
  Scale,
  Shape,
  Task,
} from "../generated/core.js";
import { bySign, type Refusals, rich, type Wants, wanted } from "./kit.js";
import { short, whole } from "./numbers.js";

const COUNTS = "Zero One Two Three Four Five Six Seven Eight Nine Ten".split(" ");
const counted = (count: number, noun: string): string => `${COUNTS[count] ?? count} ${noun}${count === 1 ? "" : "s"}`;

const noun = (one: string, many: string) => ({
  one: (number: string): string => `${one} ${number}`.trim(),
  many: (count: string): string => `${count} ${count === "1" ? one : many}`,
  any: `a ${one}`,
  each: `each ${one}`,
  plural: many,
});

const wants: Wants = {
  finite: () => "a finite number",
  "at-least": ({ least }) => `a finite number, ${short(least)} or more`,
  between: ({ least, most }) => `a number from ${short(least)} to ${short(most)}`,
  whole: ({ least, most }) => `a whole number from ${whole(least)} to ${whole(most)}`,
  "one-of": ({ names }) => `one of ${names.join(", ")}`,
  forms: ({ forms }) => forms.join(" or "),
  text: ({ longest }) => `text of up to ${whole(longest)} characters`,
  list: () => "a list of one or more items",
  object: () => "an object, { key: value }",
};

const limits: Record<Limit, string> = {
  layers: "layers",
  units: "units in a layer",
  inputs: "inputs",
  parameters: "parameters",
  rows: "rows",
  columns: "columns",
  classes: "classes",
  "table-bytes": "bytes (20 MB)",
  "unpacked-bytes": "bytes (150 MB) once it is unpacked",
  cells: "numbers",
  updates: "updates",
  "pass-work": "for rows × parameters",
  "call-work": "for updates × batch rows × parameters in one call. Make several smaller calls",
  edits: "numbers kept for the edits of one run. Reset the run",
  "saved-bytes": "bytes in a saved state",
};

const BROWSERS = "Chrome or Edge 109, Firefox 113, Safari 16.4, or later";

const FILES: Record<string, string> = { table: "The table", test: "The test file" };

const refusals: Refusals = {
  "unknown-key": ({ key, known }) => `Unknown key "${key}". The keys here are: ${known.join(", ")}.`,
  "missing-key": ({ key }) => `"${key}" is missing.`,
  "bad-value": ({ key, got, takes }) => `"${key}" takes ${wanted(wants, takes)}, not ${got}.`,
  "wrong-length": ({ key, wanted, got }) =>
    `"${key}" has the wrong shape: its length must be ${whole(wanted)}, not ${whole(got)}.`,
  "too-large": ({ key, limit, most }) => `"${key}" is too large: the limit is ${whole(most)} ${limits[limit]}.`,
  "too-deep": () => "The value is nested too deeply, or contains itself.",
  "no-such-number": ({ key, got }) => `"${key}": this network has no parameter "${got}".`,
  "hidden-softmax": ({ key }) => `"${key}": softmax is only for the output layer.`,
  "lone-softmax": ({ key }) => `"${key}": softmax needs at least two units. For one output, use sigmoid.`,
  "wrong-outputs": ({ key, wanted, got }) => `"${key}" is ${got}, but the targets need an output layer of ${wanted}.`,
  "unsuited-loss": () =>
    `"loss": cross-entropy needs a sigmoid or softmax output. Change the output, or use squared error.`,
  "unsuited-targets": () =>
    `"loss": cross-entropy needs targets from 0 to 1. Change the targets, or use squared error.`,
  overflow: () => "These inputs or parameters are so large that the arithmetic overflows. Use smaller ones.",
  "before-start": ({ first }) =>
    `This run was opened at update ${whole(first)}, and its earlier updates cannot be replayed exactly. Reset starts it again.`,
  "fixed-data": () => "This data cannot be edited here.",
  "no-table": ({ key }) =>
    `${FILES[key]} has no table in it: no rows of two or more values, with commas, semicolons, tabs or spaces between them.`,
  "open-quote": ({ key, line }) => `${FILES[key]}, line ${line}: a quotation mark is opened and never closed.`,
  ragged: ({ key, line, wanted, got }) =>
    `${FILES[key]}, line ${line}: this row has ${got} values, and the others have ${wanted}. Write ? for a missing value, and put quotes round a value that holds the separator.`,
  "bad-cell": ({ key, line, column, got }) =>
    `${FILES[key]}, line ${line}: "${got}" is not written like the numbers in "${column}". Mend it, write ? if it is missing, or leave the column out.`,
  "ambiguous-number": ({ key, line, column, got }) =>
    `${FILES[key]}, line ${line}: in "${got}" (column "${column}") the comma may mark decimals or thousands. Choose the "decimal" mark: point or comma.`,
  "sparse-arff": () => "This ARFF file is sparse, with rows in { }. Save it with every value written out.",
  "unlike-files": () => "The test file must have the same columns as the table, in the same order.",
  "no-such-column": ({ key, got, known }) =>
    `"${key}": there is no column "${got}". The columns are: ${known.join(", ")}.`,
  "nothing-to-learn": () =>
    "There is nothing to learn from: at least one input column, and one training row with a target, must be left.",
  "text-target": ({ column }) =>
    `"${column}" holds words, so it cannot be a regression target. Choose classification, or another target.`,
  "unfit-classes": ({ column, most }) =>
    `"${column}" cannot be the classes: it needs from 2 to ${most} different values, which repeat. Choose another target, or regression.`,
  "unsuited-features": () => `"features" are only for generated data, { shape }.`,
  "no-worksheet": () => "No good exercise of this shape was found. Try a smaller one, such as 2-2-1, 3-2-1 or 2-2-2.",
  "wrong-encoding": ({ file, encoding }) =>
    `${file} is not ${encoding.toUpperCase()} text. Choose its encoding: Chinese Excel saves GB18030, and Western Excel Windows-1252.`,
  "bad-workbook": ({ file }) =>
    `${file} cannot be read as an xlsx workbook. Save it again as xlsx or CSV, with no password.`,
  "damaged-state": () =>
    "This link or file is cut off, damaged, or not a saved lab, so it was not opened. Ask for it again.",
  "newer-state": ({ version }) =>
    `This was saved by a newer backprop-lab (format version ${version}), so it was not opened. Use a newer copy of the page.`,
  "not-started": () => "The engine has not started. Wait for init(), or for the element's ready, first.",
  freed: () => "This trainer has been freed.",
  blocked: () =>
    "This page blocks WebAssembly, which the lab needs. Its owner can add 'wasm-unsafe-eval' to script-src in the content security policy, or show embed.html in an iframe from a site that allows it.",
  "old-browser": () => `This browser is too old for the lab, or has WebAssembly switched off. Use ${BROWSERS}.`,
  "bad-json": ({ detail }) => `The JSON inside <backprop-lab> cannot be read: ${detail}`,
  "not-a-number": ({ text }) => `"${text}" cannot be read as one number. Write it like 0.5, −2, 1/3 or 1000.`,
};

const overflows: Record<Divergence, string> = { gradient: "a derivative", parameters: "a parameter", cost: "the cost" };

export const en = {
  tag: "en",
  title: "Backpropagation, one step at a time",
  noScript: `This lab needs JavaScript, and ${BROWSERS}. In an iframe with a sandbox, add allow-scripts.`,
  refusals,
  diverged: (why: Divergence): string =>
    `Training stopped at its last finite state: the next update would make ${overflows[why]} overflow. Each step overshoots the last, so lower the rate (or the penalty), then press Reset.`,
  announce: (step: string, cost: string): string => `Update ${step}. The cost is ${cost}.`,
  editedAt: (update: string): string =>
    `Changed from update ${update} on. Reset uses these settings from the start, with the first weights.`,
  edit: (name: string): string => `New value of ${name}`,
  moreDigits: "more digits",
  more: (count: string): string => `(${count} more)`,
  because: "as ",
  forRow: (row: string): string => `for ${row}`,
  layer: (place: number, isOutput: boolean): string => (isOutput ? "output" : `hidden ${place + 1}`),
  functions: { sigmoid: "σ", "sum-of-each-row": "row sums", "sum-of-each-column": "column sums" },
  speech: {
    signs: {
      "+": "plus",
      "−": "minus",
      "-": "minus",
      "×": "times",
      "∘": "element-wise times",
      "/": "over",
      "=": "equals",
      "≈": "is about",
      "←": "becomes",
    },
    brackets: (inner: string): string => `open bracket ${inner} close bracket`,
    partial: (of: string, by: string): string => `partial ${of} by partial ${by}`,
    power: (base: string, exponent: string): string => `${base} to the power ${exponent},`,
    root: (inner: string): string => `the square root of ${inner},`,
    matrix: (rows: string): string => `matrix ${rows} end of matrix`,
  },
  names: {} as Record<string, string>,
  nouns: {
    row: noun("row", "rows"),
    point: noun("point", "points"),
    iris: noun("flower", "flowers"),
    "horse-colic": noun("horse", "horses"),
  },
  activations: {
    linear: "linear",
    step: "step",
    sigmoid: "sigmoid",
    tanh: "tanh",
    relu: "ReLU",
    "leaky-relu": "leaky ReLU",
    maxout: "maxout",
    softmax: "softmax",
  } satisfies Record<Activation, string>,
  advice: {
    linear: "The slope is always 1, but linear layers in a row are still only one linear map.",
    step: "The slope is 0 on both sides, so no gradient passes and the weights before it never learn.",
    sigmoid: "The slope is at most ¼, and near 0 at both ends. Keep it for an output that is a probability.",
    tanh: "Centred on 0, with a slope of up to 1. A good choice for a small, shallow network.",
    relu: "The slope is 1 for every positive z, so gradients do not fade. It is the usual first choice, but a unit whose z stays negative is dead.",
    "leaky-relu": "ReLU with a slope of 0.01 on the left, so a unit can recover. Try it when ReLU units die.",
    maxout: "The larger of two sums. One of them always gets the gradient, at the price of twice the weights.",
    softmax: "Turns the output sums into probabilities that add up to 1.",
  } satisfies Record<Activation, string>,
  losses: { squared: "squared error", "cross-entropy": "cross-entropy" } satisfies Record<Loss, string>,
  optimizers: { sgd: "gradient descent", momentum: "momentum", adam: "Adam" } satisfies Record<Optimizer, string>,
  scales: { none: "as they are", standard: "standardised", range: "from 0 to 1" } satisfies Record<Scale, string>,
  notations: { scalar: "scalar", matrix: "matrix", threshold: "threshold", own: "the source's" } satisfies Record<
    Notation,
    string
  >,
  init(init: Init): string {
    if (init === "scaled") return "random";
    if ("normal" in init) return `random, about ±${short(init.normal)}`;
    return "constant" in init
      ? `all ${short(init.constant)}`
      : `whole numbers, ${init.integers.map((end) => short(end)).join(" to ")}`;
  },
  toolbar: {
    step: "Step",
    back: "Back",
    play: "Play",
    pause: "Pause",
    reset: "Reset",
    update: "Update",
    speed: "speed",
    fastest: "max",
    end: "Run to the end",
    progress: "Progress of this update",
    table: "Your table",
    worksheets: "Worksheets",
    settings: "Settings",
    share: "Share",
  },
  settings: {
    rate: "rate",
    activation: "activation",
    units: "hidden units",
    outputs: "output units",
    loss: "loss",
    batch: "batch",
    all: "all rows",
    shuffle: "shuffle",
    optimizer: "optimizer",
    l1: "L1 penalty",
    l2: "L2 penalty",
    trainBiases: "train biases",
    scale: "inputs",
    init: "starting weights",
    asGiven: "as given",
    seed: "seed",
    newStart: "New random start",
    notation: "notation",
    digits: "decimals",
    addLayer: "Add a layer",
    remove: (layer: string): string => `Remove ${layer}`,
    restore: "Restore the lesson",
  },
  phasesLabel: "Phases of the update",
  phases: ["Forward", "Error", "Hubs", "Derivatives", "Update"] as [string, string, string, string, string],
  nextPhase: "Next phase",
  phaseSentences: {
    start: "Press Step to make one update and watch it, or choose a phase to go at your own pace.",
    forward: "Each unit weighs its inputs and sums them, then passes its output on.",
    error: (error: string): string => `The output is compared with the target: the error is ${error}.`,
    hubs: "Going backward, each hub says how the error changes with one unit's sum.",
    derivatives: "Each parameter's derivative is its unit's hub times its own input.",
    update: (before: string, after: string, sign: number): string =>
      `The parameters step against their derivatives. The cost ${bySign(sign, `falls from ${before} to`, "is still", `rises from ${before} to`)} ${after}.`,
  },
  diagram: {
    title: "Network",
    note: "click a weight to see its chain",
    forward: "value, computed forward",
    backward: "derivative, passed backward",
    key: "dashed: negative · double-click to edit",
    mapKey:
      "A grid has a row for each input and a column for each unit. Squares are positive, diamonds negative, and darker is larger.",
    dead: "dead unit",
    summary: (sizes: string): string =>
      `A network with layers of ${sizes}. Any weight can be chosen by number in the chain.`,
  },
  hubs: (count: number): string => counted(count, "hub"),
  hubsOnPath: "Hubs on the largest path",
  derivatives: (count: number): string => counted(count, "derivative"),
  derivativesOfUnit: "This unit's largest derivatives",
  derivativesNote: "each is one hub times one input",
  columns: {
    parameter: "parameter",
    product: "hub × input",
    derivative: "derivative",
    thisRow: "this row",
    batch: "batch",
    before: "before",
    after: "after",
  },
  chain: {
    label: "The chain",
    title: (name: unknown): unknown[] => rich`The chain for ${name}`,
    note: "follow the orange path back from the error",
    sumNote: (paths: string): string => `a sum over ${paths} paths, one term for each`,
    otherPaths: (count: string, total: string): string =>
      `The other ${count} paths are smaller, and add up to ${total}.`,
    hub: (hub: unknown, uses: number): unknown[] => rich`hub ${hub}, computed once and used ${uses} times`,
    meaning: (name: unknown, sign: number): unknown[] =>
      bySign(
        sign,
        rich`The derivative is negative, so raising ${name} a little lowers the cost.`,
        rich`The derivative is 0, so it gives ${name} no direction to move in.`,
        rich`The derivative is positive, so lowering ${name} a little lowers the cost.`,
      ),
    downhill: ". This notation gives the hub the opposite sign to the chain's.",
    frozen: "Biases are not trained here, so this one keeps its value.",
    forward: "The forward formulas",
    forwardNote: "from the inputs to the error",
    backward: "The backward formulas",
    backwardNote: "each hub comes from the hubs after it",
    matrixNote: "each row of data is a column",
    matrixBackNote: "∘ multiplies element by element, and φ′ holds the slopes",
    hint: (row: string): string => `Click a weight and ${row} to see the chain of derivatives behind an update.`,
    open: "Show a chain",
  },
  picker: { layer: "layer", unit: "unit", input: "input", from: "weight from", bias: "(bias)" },
  average: {
    mean: (update: string, rows: string): string =>
      `Update ${update} uses the mean of this derivative over its batch of ${rows}:`,
    penalty: "The penalty adds its own derivative:",
    outside: (row: string): string => `This update does not train on ${row}.`,
    bars: "One bar for each row's derivative. Click one to see its chain.",
  },
  cost: {
    byUpdate: "Cost by update",
    byEpoch: "Cost by epoch",
    derivativesTitle: "Derivatives by update",
    cost: "cost",
    batchCost: "cost of each batch",
    meanCost: "mean cost of the epoch",
    derivatives: "derivatives",
    slope: "slope",
    log: "log",
    update: "update",
    epoch: "epoch",
    size: "size",
    now: (loss: string, cost: string): string => `${loss}, now ${cost}`,
    floor: (floor: string): string => `floor ${floor}: no outputs can cost less`,
    summary: (first: string, last: string, updates: string): string =>
      `A chart of the cost. It goes from ${first} to ${last} over ${updates} updates.`,
    derivativesSummary: "A chart of each derivative over the run. The table of derivatives has their present values.",
    listing: (every: string): string => `Cost every ${every} updates`,
  },
  kept: {
    keep: "Keep this run",
    forget: "Clear",
    run: (number: number): string => `run ${number}`,
    edited: (update: string): string => `edited at update ${update}`,
    unlikeLosses: "Different losses have different scales: compare the shapes of these curves, not their heights.",
  },
  outputs: {
    title: (each: string): string => `Output for ${each}`,
    cuts: (names: string[], cuts: string[]): string =>
      `below ${cuts[0]} is ${names[0]}, above ${cuts.at(-1)} ${names.at(-1)}`,
    own: "the output of its own class",
    key: "hollow: training · solid: test · ringed: test mistake",
    summary: "The confusion table counts the same results.",
  },
  scatter: { title: (each: string): string => `What the network calls ${each}`, note: "click one to trace it" },
  score: {
    right: (rows: string, isTest: boolean, share: string): string =>
      `${isTest ? "test" : "training"} ${rows} right (${share})`,
    training: (share: string): string => `${share} on the training rows`,
    published: (share: string): string => `published: ${share}, on the training rows`,
    baseline: (name: string, share: string): string => `always saying “${name}”: ${share}`,
    miss: (isTest: boolean): string => `typical miss on the ${isTest ? "test" : "training"} rows (root mean square)`,
    byMean: (miss: string): string => `always saying the mean: ${miss}`,
    corner: "is ↓ called →",
    confusion: "Confusion table",
  },
  rows: { title: "Rows", note: "inputs → target, and the output now" },
  predictions: {
    title: "Predictions",
    label: "label",
    output: "output",
    ownOutput: "its label's output",
    called: "called",
    test: "test",
    sample: "an even sample of the rows",
  },
  figures: {
    title: "The first update",
    note: "the published figure, then ours",
    after: (name: unknown): unknown[] => rich`new ${name}`,
    agrees: "agrees",
    differs: "differs",
  },
  curve: {
    note: "the dots are the network's present z values",
    output: "output φ(z)",
    slope: "slope φ′(z)",
    maxoutAxis: "first sum, with the second at 0",
  },
  gradients: { title: "Size of the gradient by layer", note: "root mean square; bars on a log scale" },
  saturation: {
    title: "Hidden units",
    saturated: (share: string): string => `${share} of their outputs are saturated`,
    saturatedKey:
      "A bar for each unit. Dark: the share of rows on which it is within 1% of its top or its bottom, where the slope is almost 0.",
    dead: (dead: string, units: string): string => `dead: ${dead} of ${units}`,
    deadKey: "A bar for each unit. Crossed: a ReLU whose z is never positive, so its slope is 0 on every row.",
  },
  data: {
    shape: "data",
    shapes: {
      circle: "circle",
      xor: "XOR",
      blobs: "two blobs",
      spiral: "spiral",
      "three-classes": "three classes",
      plane: "plane (regression)",
      hills: "hills (regression)",
    } satisfies Record<Shape, string>,
    noise: "noise",
    testShare: "test share",
    seed: "data seed",
    preset: "Solve the spiral",
    own: (rows: string, target: string): string => `Your table: ${rows} rows, to learn “${target}”.`,
    leftOut: (names: string[]): string => `Left out: ${names.join(", ")}.`,
    back: "Back to the lesson's data",
  },
  surface: {
    title: "What the network makes of every point",
    cut: "cut",
    click: "a click",
    trace: "traces a point",
    add: (name: string): string => `adds ${name}`,
    remove: "removes a point",
    at: "or at",
    apply: "Go",
    key: "hollow: training · solid: test",
    regression: "circles are below the middle, squares above",
    summary: "A map of the network's output over the plane, with the data on it. The score counts the results.",
    maps: "each hidden unit shows its own output over the plane",
  },
  table: {
    invite:
      "Drop a file here, choose one, or paste cells below. CSV, text, ARFF and xlsx are read, up to 20 MB. It never leaves your browser.",
    choose: "Choose a file",
    chooseTest: "Add a test file",
    paste: "Paste a table",
    pasted: "pasted text",
    encoding: "encoding",
    remove: (file: string): string => `Remove ${file}`,
    sheet: (name: string, sheets: number): string => `sheet “${name}” of ${sheets}`,
    header: "first row is names",
    decimal: "decimal mark",
    decimals: { "": "as the file shows", point: "point", comma: "comma" },
    target: "target",
    task: "task",
    tasks: { classification: "classification", regression: "regression" } satisfies Record<Task, string>,
    recipe: "network",
    suited: "chosen to suit",
    recipeOf: (lesson: string): string => `the ${lesson} recipe`,
    preview: "What was understood",
    kinds: {
      numbers: "numbers",
      "decimal-commas": "decimal commas",
      "doubtful-points": "points read as decimals",
      categories: "categories",
      empty: "empty",
    } satisfies Record<Kind, string>,
    reasons: {
      chosen: "left out",
      "row-number": "left out: row numbers",
      id: "left out: ids",
      "free-text": "left out: free text",
      empty: "left out",
    } satisfies Record<LeftOut, string>,
    missing: (count: string): string => `${count} missing`,
    counts: (rows: string, test: string, dropped: string, skipped: string): string =>
      [
        `${rows} rows`,
        test && `${test} of them in the test file`,
        dropped && `${dropped} dropped for having no target`,
        skipped && `lines of titles or notes skipped: ${skipped}`,
      ]
        .filter(Boolean)
        .join("; "),
    filling: "Missing inputs are filled with the mean of the training rows.",
    moreColumns: (count: string): string => `${count} more columns are not shown.`,
    use: "Use this table",
  },
  exports: {
    code: "This run, as code",
    tables: "As CSV",
    weights: "Weights",
    costs: "Cost history",
    predictions: "Predictions",
  },
  practice: {
    start: "Practise",
    stop: "Stop practising",
    title: (update: string): string => `Work out update ${update}`,
    note: "Type each number and press Enter. To copy a homework sheet, double-click the numbers on the diagram, and set its shape in Settings.",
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
  slope: {
    title: (name: unknown): unknown[] => rich`The cost along ${name}`,
    move: "Move the parameter",
    key: "dashed: the tangent, whose slope is the derivative · green: the update's step",
    changes: (move: string, predicted: string, actual: string): string =>
      `Moving it by ${move}, the tangent predicts a change of ${predicted} in the cost. The true change is ${actual}.`,
    check: "Check every derivative by measuring it",
    backprop: "backprop",
    measured: "measured",
    agreements: { agrees: "✓", kink: "kink", differs: "differs" },
    passes: (used: string, all: string): string =>
      `Backpropagation took one forward and one backward pass. Central differences took ${used} forward passes${used === all ? "" : ` for this sample, and would take ${all} for every parameter`}.`,
  },
  diagnosis: {
    causes: {
      "rate-too-high": ["The rate is too high: the steps overshoot, and the cost rises.", "Lower the rate"],
      "rate-too-low": ["The rate is too low: the steps are too short to get far.", "Raise the rate"],
      saturated: ["Hidden units are saturated, so their slopes are almost 0.", "Start from small weights"],
      "saturated-output": [
        "The output is saturated on the wrong side, where squared error has almost no slope.",
        "Use cross-entropy",
      ],
      "dead-relus": [
        "Most of a layer's ReLUs are dead: their slope is 0 on every row.",
        "Use leaky ReLU and short steps",
      ],
      "identical-units": [
        "Hidden units are identical, so they get the same derivatives and never separate.",
        "Start from random weights",
      ],
      "step-function": ["No gradient passes through a step unit.", "Use a smooth activation"],
      "fading-gradients": [
        "Sigmoid layers shrink the gradient on its way back, so the first ones hardly learn.",
        "Use tanh",
      ],
      "unscaled-inputs": [
        "Some inputs are large and unscaled, so they swamp the units they feed.",
        "Standardise them, and start from small weights",
      ],
      plateau: [
        "The cost has stopped falling while it is still high: a plateau or a local minimum.",
        "Try another start",
      ],
      overfitting: ["It is overfitting: the training cost falls while the test cost rises.", "Add an L2 penalty"],
    } satisfies Record<Cause, [string, string]>,
    applied: "The run has started again with that change.",
    undo: "Undo",
  },
  share: {
    link: "Link to this moment",
    iframe: "In an iframe",
    element: "In your own page",
    copy: "Copy",
    local: "This link works only on this computer. To share the lab, send it as one HTML file.",
    long: (length: string): string =>
      `This link has ${length} characters, which is too long for some mail and chat programs. A file is safer.`,
    forNotes: "For the snippets",
    thisLab: "This lab",
    thisUpdate: "This update",
    images: "Images",
    page: "One HTML file",
    state: "State file",
    open: "Open a state file",
    picture: "Chart",
    pictures: {
      diagram: "Diagram",
      cost: "Cost",
      outputs: "Outputs",
      scatter: "Scatter",
      activations: "Activation",
      saturation: "Units",
      chain: "Batch",
      surface: "Surface",
      maps: "Diagram",
    },
    pauseFirst: "Pause to share this moment.",
    latexPreamble: "\\documentclass{article}",
  },
};

/** The course page. It is not part of the script that lecturers embed. Each section is [heading, paragraph, thing to try]. */
export const courseEn = {
  language: "English",
  tryThis: "Try this.",
  credit:
    "Data: R. A. Fisher (1936), Iris; M. McLeish and M. Cecile (1989), Horse Colic; both from the UCI Machine Learning Repository, CC BY 4.0. Everything on this page runs in your browser.",
  navigation: {
    textbook: "Nine derivatives",
    iris: "Iris",
    "horse-colic": "Horse colic",
    activations: "Activations",
    losses: "Comparing",
    playground: "Playground",
    mazur: "Examples",
  },
  sections: {
    textbook: [
      "Nine derivatives",
      "The network above has nine parameters. To improve it, we need to know how the error changes with each one. Backpropagation finds that at three hubs first, working back from the error. After that, each of the nine derivatives is one multiplication.",
      "Press Step and check one chain with a calculator. Then double-click x₂ and make it 0: two derivatives become 0. Why those two? When you are ready, press Practise and work an update yourself.",
    ],
    xor: [
      "Four rows: XOR",
      "No straight line separates the four rows of XOR, but two hidden units can. With several rows, each has its own chain, and the update uses their mean.",
      "Press Play, and click each row. Then try “New random start” in Settings: some starts stall on a plateau or in a local minimum.",
    ],
    iris: [
      "The same engine learns Iris",
      "Four measurements of a flower go in, and one number comes out: 0 for setosa, 0.5 for versicolor and 1 for virginica. It trains on 90 flowers and is tested on 60 that it has never seen. The cost cannot go below ln 2 / 3 = 0.2310, because a third of the targets are 0.5, and each of those costs at least ln 2.",
      "Press Play and watch the species part. Then click a ringed flower and a weight, to see that flower's chain.",
    ],
    "iris-softmax": [
      "One output for each class",
      "The usual way today standardises the inputs and gives each species an output. Softmax turns the three into probabilities, and 300 updates are enough.",
      "Click a weight on the left. It reaches the error through all three outputs, so its derivative is a sum of three paths.",
    ],
    network: [
      "Any network",
      "The rule is the same for every shape. A unit's hub is the next layer's hubs, weighted and summed, times its own slope. So where a weight reaches the error by several paths, its derivative has one term for each.",
      "Press Step and read the two paths of w₁₁. Add a layer and step again: now there are four.",
    ],
    notations: [
      "Three notations, one run",
      "Books write the same numbers in different ways. Matrix notation does a whole layer at once. Threshold notation subtracts a threshold where we add a bias, and its g and e are minus our hubs, so its updates add.",
      "Press Step, then switch notation. Symbols and signs change; the cost does not.",
    ],
    "horse-colic": [
      "Horse colic: a recipe that struggles",
      "Will a horse with colic live? This classic recipe feeds 21 unscaled measurements to whole-number weights, one horse at a time. The sums are huge, so nearly all hidden outputs are saturated and pass almost no gradient. The published 76.9% is on the training rows. The run is chaotic: other starts land several points either side, and a few do no better than always saying “lived”.",
      "Run to the end and look at the hidden units. Then try two output units, or a new random start.",
    ],
    "horse-colic-scaled": [
      "Horse colic, repaired",
      "Standardised inputs and small starting weights keep the units out of saturation. This time 30% of the horses are held out, which is the honest test. Expect only about 69% on them: the problem is hard, and many measurements are missing.",
      "Run to the end, and compare the training score with the test score.",
    ],
    activations: [
      "Activations",
      "Every chain is multiplied by the slope of each activation on its way. A step has slope 0, so the hidden layer here gets no gradient at all, although the output layer still trains. As a rule, start with ReLU in a deep network and tanh in a small one, and keep sigmoid and softmax for outputs.",
      "Press Play: the hidden gradient stays at 0, and XOR is not learned. Then choose tanh, press Reset and run again.",
    ],
    vanishing: [
      "Fading gradients",
      "A sigmoid's slope is at most ¼, and a chain through six sigmoid layers has six such factors. So the first layer's gradient starts over a hundred times smaller than the output's, and learning barely begins.",
      "Compare the bars, then run to the end: the cost hardly moves. Choose tanh, compare the bars again, and run.",
    ],
    "dead-relu": [
      "Dead ReLUs",
      "One large step can push a ReLU's sum below 0 on every row. Its slope is then 0 everywhere, so no gradient can bring it back.",
      "Press Step a few times and watch units die. Then Reset, set the rate to 0.05 and run again.",
    ],
    losses: [
      "Squared error or cross-entropy?",
      "This one unit starts confidently wrong: it says 0.98 where the target is 0. Under squared error the chain includes the sigmoid's slope, which is tiny there, so learning starts slowly. Cross-entropy cancels that slope, and the hub is just y − Y.",
      "Run to the end and press “Keep this run”. Then choose cross-entropy and run again.",
    ],
    batches: [
      "One row, a few, or all",
      "An epoch is one pass over the training rows. With all rows in a batch it makes one exact update. With smaller batches it makes many rough ones, and gets further for the same arithmetic.",
      "Run to the end and keep the run. Do the same with a batch of 10, and of 1.",
    ],
    rates: [
      "Too small, too large",
      "The derivative gives the direction, and the rate gives the length of the step. Short steps crawl. Long ones overshoot, and can make the cost grow.",
      "Run to the end and keep the run. Do the same with rates of 0.01 and 2.",
    ],
    symmetry: [
      "Equal starting weights",
      "Hidden units that start equal get equal derivatives, so they stay equal for ever. These three act as one, and one is not enough for XOR.",
      "Run to the end and compare the units in the table. Keep the run, choose random starting weights, and run again.",
    ],
    playground: [
      "Playground",
      "Now make your own experiments. Choose the points, the inputs and the network, or bring a table of your own. Wherever you pause, a point and a weight still lead to their chain.",
      "Press Play, and watch the hidden units' lines combine into a circle. Then choose the spiral: it needs more, which “Solve the spiral” sets up.",
    ],
    mazur: [
      "Matt Mazur's example",
      "This is the 2-2-2 network of “A Step by Step Backpropagation Example”, in its own symbols, with its biases frozen. One published figure differs from ours: 0.291027924, the error after the update, is what you get by passing the error back through weights that were already updated. The right value is 0.291027774.",
      "Press Step, and choose w₁ to see its two paths.",
    ],
    "han-kamber": [
      "Han and Kamber's example",
      "This 3-2-1 network comes from the textbook Data Mining, as course handouts reproduce it. Its Err is minus our hub, so its updates add.",
      "Press Step. Why do w₂₄ and w₂₅ not move?",
    ],
    negnevitsky: [
      "Negnevitsky's example",
      "This is one row of XOR from the textbook Artificial Intelligence, as course notes reproduce it. Its thresholds θ are subtracted, so each is minus a bias.",
      "Press Step, then switch to scalar notation and watch which signs change.",
    ],
  } satisfies Record<string, [string, string, string]>,
};
