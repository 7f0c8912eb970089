import { join } from "node:path";
import { screenshot } from "../support/browser.js";
import { built, recipe, write } from "../support/files.js";
import { followLink, labIn, pressStep } from "../support/lab.js";
import { fromPypi, run } from "../support/programs.js";
import { serve } from "../support/server.js";

export default async function ({ page, folder, atEnd }) {
  const [settings, markup] = recipe("Sphinx");
  write(folder, {
    "conf.py": `project = "Notes"\n${settings}`,
    "_static/backprop-lab.js": built("backprop-lab.js"),
    "index.rst": "Notes\n=====\n\n.. toctree::\n\n   week/lab\n",
    "week/lab.rst": `Backpropagation\n===============\n\n${markup}`,
  });
  run(folder, join(fromPypi("sphinx", "9.0.4"), "sphinx-build"), "--fail-on-warning", ".", "_build");

  await page.goto(`${await serve(join(folder, "_build"), atEnd)}week/lab.html`);
  await pressStep(labIn(page));
  await screenshot(page, "sphinx");
  await followLink(page, labIn(page));
}
