import { cpSync } from "node:fs";
import { join } from "node:path";
import { screenshot } from "../support/browser.js";
import { built, recipe, write } from "../support/files.js";
import { labIn, pressStep } from "../support/lab.js";
import { fromConda } from "../support/programs.js";
import { serve } from "../support/server.js";

export default async function ({ page, folder, atEnd }) {
  const [block] = recipe("Quarto");
  const quarto = fromConda("quarto", "1.9.38");
  write(folder, {
    "backprop-lab.js": built("backprop-lab.js"),
    "index.qmd": `---\ntitle: Backpropagation\n---\n\n${block}`,
    "whole.qmd": `---\ntitle: Backpropagation\nembed-resources: true\n---\n\n${block}`,
  });
  quarto(folder, "render", "index.qmd");
  await page.goto(await serve(folder, atEnd));
  await pressStep(labIn(page));
  await screenshot(page, "quarto");

  quarto(folder, "render", "whole.qmd");
  cpSync(join(folder, "whole.html"), join(folder, "alone/index.html"));
  await page.goto(await serve(join(folder, "alone"), atEnd));
  await pressStep(labIn(page));
}
