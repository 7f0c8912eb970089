// A project that installs the npm package and uses it from Node, TypeScript and a bundler.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { expect } from "@playwright/test";
import { screenshot } from "./browser.js";
import { REPO, recipe, write } from "./files.js";
import { button, download, labIn, pressStep, stepOf } from "./lab.js";
import { fromNpm, run } from "./programs.js";
import { serve } from "./server.js";

export async function consume(source, name, { page, folder, atEnd }) {
  const project = join(folder, "project");
  const [inNode, inPage] = recipe("From npm");
  write(project, {
    "package.json": '{ "type": "module" }',
    "train.js": inNode,
    "main.js": inPage,
    "uses.ts": readFileSync(new URL("uses.ts", import.meta.url)),
    "index.html": '<!doctype html><script type="module" src="main.js"></script><backprop-lab></backprop-lab>',
  });
  run(project, "npm", "install", source);

  const score = run(project, "node", "train.js");
  expect(score).toMatch(/^5[89] of 60$/);

  run(project, "node", join(fromNpm("vite", "8.4.6"), "bin/vite.js"), "build");
  await page.goto(await serve(join(project, "dist"), atEnd));
  const lab = labIn(page);
  await pressStep(lab);
  await screenshot(page, name);

  // The download is made from the script's own text, which the bundler has rewritten.
  await download(page, lab, "One HTML file", join(folder, "lab.html"));
  await page.goto(pathToFileURL(join(folder, "lab.html")).href);
  await expect.poll(() => stepOf(lab)).toBe(1);
  await button(lab, "Reset").click();
  await pressStep(lab);

  const tsc = join(REPO, "node_modules/.bin/tsc");
  run(project, tsc, "--strict", "--noEmit", "--target", "es2022", "--module", "nodenext", "uses.ts");
  return `Iris ${score}`;
}
