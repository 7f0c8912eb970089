// The toolbar, the settings and the notices.
import type { Init } from "../../generated/core.js";
import { short, whole } from "../numbers.js";

export const controls = {
  toolbar: {
    step: "Step",
    back: "Back",
    play: "Play",
    pause: "Pause",
    reset: "Reset",
    undo: "Undo",
    redo: "Redo",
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
    otherWork: "Other work on this lab",
  },
  init(init: Init): string {
    if (init === "scaled") return "random";
    if ("normal" in init) return `random, about ±${short(init.normal)}`;
    return "constant" in init
      ? `all ${short(init.constant)}`
      : `whole numbers, ${init.integers.map((end) => short(end)).join(" to ")}`;
  },
  notices: {
    join: (sentences: string[]): string => sentences.join(" "),
    undo: "Undo that",
    close: "Close",
    changed: (update: string): string => `Changed from update ${update} on.`,
    discardedUpdates: (last: string): string => `The later updates, up to ${last}, were discarded.`,
    discardedEdits: "The edits made in them were discarded too.",
    restarted: "The run has started again.",
    kept: "The curve stays on the chart, and the run has started again.",
    droppedOldest: (most: number): string => `The chart holds ${most} kept runs, so the oldest has gone.`,
    lostParameters: (count: number): string =>
      count === 1 ? "One parameter no longer fits." : `${whole(count)} parameters no longer fit.`,
    replacedWeights: "The given weights were replaced.",
    opened: {
      lesson: "The lesson was restored.",
      file: "The saved lab has taken this one's place.",
      table: "Your table has taken this lab's place.",
      link: "The link's lab has taken this one's place.",
      storage: "Your other work was opened.",
      page: "The page has set up another run.",
    },
    cleared: { runs: "The kept runs were cleared.", answers: "The answers were cleared." },
    linkApart: "This lab came from a link, and is kept apart from your own.",
    linkChanged: "This lab came from a link, and is as you left it.",
    asSent: "Show it as it was sent",
    ownWork: "Go to your own work",
    otherWork: (time: string): string => `This browser has other work on this lab, from ${time}.`,
    earlierWork: (time: string): string => `This browser has your work on another version of this lab, from ${time}.`,
    openWork: "Open it",
    savingFailed: "This browser could not save your work, so it will be lost when you leave the page.",
    download: "Download it as a file",
    giveUp: "Keep the old value",
    noWindow:
      "This page may not open a window to print from, so the sheets were downloaded instead. If no file arrived, open the lab in a tab of its own.",
    downloadInFrame: "If no file arrived, this frame does not allow downloads. Open the lab in a tab of its own.",
  },
  edit: (name: string): string => `New value of ${name}`,
  moreDigits: "more digits",
};
