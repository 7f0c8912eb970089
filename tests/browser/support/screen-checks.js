// What must hold of any screen, judged from its text. These functions run in the page.

function numberIn(text) {
  return Number(
    text
      .normalize("NFKC")
      .replaceAll("−", "-")
      .replace(" × 10", "e")
      .replace(/[()\s]/g, ""),
  );
}

/** The most that writing a number can have moved it. */
function slackOf(text) {
  const [, decimals = "", power = 0] = /(?:\.(\d+))?(?: ?× ?10(.+?))?\)?$/.exec(text.trim().normalize("NFKC"));
  // A given number has no trailing zeros. Only the diagram's large numbers are rounded to fewer than four decimals.
  const isGiven = !power && decimals.length < 4 && Math.abs(numberIn(text)) < 100;
  return isGiven ? 0 : 0.51 * 10 ** (numberIn(String(power)) - decimals.length);
}

function brokenText(root) {
  const broken =
    /.{0,60}(NaN|Infinity|undefined|unreachable|\[object|Cannot read|is not a function|recursive use).{0,60}/;
  return broken.exec(root.textContent)?.[0];
}

function wrongChain(root, seen) {
  const multipliesOut = (path) => {
    const texts = Array.from(path.querySelectorAll(".factor span.number, .result .number"), (cell) => cell.textContent);
    // Before the phase of the derivatives, every number of a chain is a question mark.
    if (texts.length > 2 && texts.every((text) => text === "?")) return true;
    const result = texts.pop();
    const product = texts.reduce((a, text) => a * numberIn(text), 1);
    const widest = texts.reduce((a, text) => a * (Math.abs(numberIn(text)) + slackOf(text)), 1);
    const allowed = 1.001 * (widest - Math.abs(product)) + slackOf(result) + 1e-12 * widest + 1e-200;
    seen.chains++;
    return texts.length >= 2 && Math.abs(product - numberIn(result)) <= allowed;
  };
  return [...root.querySelectorAll(".path")].find((path) => !multipliesOut(path))?.textContent;
}

/** Each number that says what it is, as `[name, text, place]`. A value after the update is labelled as new. */
function namedNumbers(root) {
  const all = (selector) => [...root.querySelectorAll(selector)];
  const numbersOf = (element) => element?.textContent.match(/−?\d+(?:\.\d+)?(?: × 10[⁻⁰¹²³⁴-⁹]+)?/g) ?? [];
  const named = [];
  const add = (name, text, place) => text && named.push([name, text, place]);
  for (const handle of all(".diagram .handle[data-quantity]")) {
    const [now, next] = [".number", ".after"].map((part) => numbersOf(handle.querySelector(part))[0]);
    add(handle.dataset.quantity, now, "diagram");
    if (handle.textContent.includes("→")) add(`new ${handle.dataset.quantity}`, next, "diagram");
  }
  for (const row of all(".hubs tr[data-quantity]"))
    add(row.dataset.quantity, numbersOf(row.querySelector("td:not(.formula)"))[0], "hubs");
  for (const row of all(".derivatives tbody tr")) {
    const [before, after] = [...row.cells].slice(-2);
    add(row.dataset.quantity, numbersOf(before)[0], "derivatives");
    add(`new ${row.dataset.quantity}`, numbersOf(after)[0], "derivatives");
  }
  for (const number of all(
    ".chain mrow[data-quantity]:is(.given, .forward, .new), .chain mrow.backward[data-quantity^=hub]",
  )) {
    const label = number.classList.contains("new") ? "new " : "";
    if (!number.querySelector("msup, mtable")) add(label + number.dataset.quantity, numbersOf(number)[0], "chain");
  }
  const costsIn = (selector) => numbersOf(root.querySelector(selector)).filter((text) => text.includes("."));
  const sentence = costsIn(".phases p");
  const heading = costsIn(".cost .heading");
  if (sentence.length === 2 && heading.length === 2) {
    for (const [place, [before, after]] of Object.entries({ sentence, heading })) {
      add("cost", before, place);
      add("new cost", after, place);
    }
  }
  return named;
}

/** A large network's diagram has no numbers. What its lab says more than once is how many rows it gets wrong. */
function mistakeCounts(root) {
  const score = root.querySelector(".panel.score:not(.stale)");
  const [right, rows] = score?.querySelector(".big")?.textContent.replaceAll(",", "").split("/") ?? [];
  if (!rows) return [];
  const counts = { score: rows - right };
  const cells = [...score.querySelectorAll("tbody td")];
  const misses = cells.filter((cell) => cell.cellIndex !== cell.parentElement.rowIndex);
  if (misses.length)
    counts.confusion = misses.reduce((sum, cell) => sum + Number(cell.textContent.replaceAll(",", "")), 0);
  for (const panel of ["outputs", "scatter"]) {
    // Nothing is ringed before the first update.
    const isRinged = root.querySelector(`.${panel} .mark`) && root.host.trainer.status().step > 0;
    if (isRinged) counts[panel] = root.querySelectorAll(`.${panel} .ring`).length;
  }
  return Object.entries(counts).map(([place, count]) => ["the count of mistakes", String(count), place]);
}

function twoValues(root, seen) {
  const first = new Map();
  for (const [name, text, place] of [...namedNumbers(root), ...mistakeCounts(root)]) {
    if (!first.has(name)) first.set(name, [text, place]);
    const [other, otherPlace] = first.get(name);
    if (place !== otherPlace) seen.pairs++;
    const gap = Math.abs(numberIn(text) - numberIn(other));
    if (!(gap <= slackOf(text) + slackOf(other))) return `${name} is ${other} in ${otherPlace} and ${text} in ${place}`;
  }
}

/** `seen` counts what was compared, so that a screen that cannot be read does not pass. */
function faultOnScreen(root, seen) {
  return brokenText(root) ?? wrongChain(root, seen) ?? twoValues(root, seen);
}

export const SCREEN_CHECKS = [
  numberIn,
  slackOf,
  brokenText,
  wrongChain,
  namedNumbers,
  mistakeCounts,
  twoValues,
  faultOnScreen,
].join("\n");
