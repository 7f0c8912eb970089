// `./build.sh bench [training] [waits] [clicks] [frames] [hands] [marking] [memory]` prints each figure beside its goal.
import { cpus } from "node:os";
import { chromium } from "@playwright/test";
import { launchOptions } from "../tests/browser/chromium.js";
import { clicks } from "./clicks.js";
import { frames } from "./frames.js";
import { hands } from "./hands.js";
import { marking } from "./marking.js";
import { memory } from "./memory.js";
import { training } from "./training.js";
import { waits } from "./waits.js";

const PARTS = { training, waits, clicks, frames, hands, marking, memory };
const ORIGIN = "http://localhost:8123";

const browser = await chromium.launch({ ...launchOptions, args: [...launchOptions.args, "--js-flags=--expose-gc"] });
console.log(`Chromium ${browser.version()}, ${cpus().length} × ${cpus()[0].model}`);

/** A page on which the project's files are served, and nothing else. The headers make its clock precise. */
async function open(path, prepare) {
  const page = await browser.newPage({ viewport: { width: 1280, height: 800 }, locale: "en" });
  const headers = { "Cross-Origin-Opener-Policy": "same-origin", "Cross-Origin-Embedder-Policy": "require-corp" };
  await page.route(/^http/, (route) => {
    const { origin, pathname } = new URL(route.request().url());
    if (origin !== ORIGIN) return route.abort();
    const blank = {
      body: '<!doctype html><link rel="icon" href="data:,"><script src="dist/backprop-lab.js"></script><body>',
      contentType: "text/html",
    };
    return route.fulfill({ headers, ...(pathname === "/" ? blank : { path: `.${pathname}` }) });
  });
  await prepare?.(page);
  await page.goto(/^(file|data):/.test(path) ? path : `${ORIGIN}/${path}`);
  return page;
}

const missed = [];

/** `goal` is such as "≥ 10" or "< 50". */
function report(name, value, unit, goal, detail = "") {
  const [relation, bound] = goal?.split(" ") ?? [];
  const isMet = relation === "≥" ? value >= Number(bound) : value < Number(bound);
  if (goal && !isMet) missed.push(name);
  const figure = `${Number(value.toPrecision(3))}${unit}`;
  console.log(
    `  ${name.padEnd(52)}${figure.padStart(10)}  ${(goal ? `${isMet ? "meets " : "MISSES"} ${goal}` : "").padEnd(14)} ${detail}`,
  );
}

for (const name of process.argv.length > 2 ? process.argv.slice(2) : Object.keys(PARTS)) {
  console.log(`\n${name}`);
  await PARTS[name](open, report);
}
console.log(`\nMissed: ${missed.join("; ") || "none"}`);
await browser.close();
