// Share, and its files.

export const share = {
  share: {
    link: "Link to this moment",
    iframe: "In an iframe",
    element: "In your own page",
    copy: "Copy",
    download: "Download",
    onlyStart: "Only its start is shown here. Copy takes all of it.",
    large: "This lab is large, so a file suits it better than a link.",
    write: "Write the link and the snippets anyway",
    copyByHand: "This page may not use the clipboard. The text is selected, so press Ctrl+C or ⌘C.",
    holdsData:
      "Links, snippets, pages, state files and scripts hold your data: the columns that are in use, and no others.",
    local: "This link works only on this computer. To share the lab, send it as one HTML file.",
    noLink: (length: string, file: string): string =>
      `This lab is too large for a link: it would have ${length} characters, and browsers may refuse to open it. Download “${file}” below, and send that.`,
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
    /** The letters that need this preamble, even on a sheet in another language. */
    latexLetters: undefined as RegExp | undefined,
  },
  exports: {
    code: "This run, as code",
    tables: "As CSV",
    weights: "Weights",
    costs: "Cost history",
    predictions: "Predictions",
  },
};
