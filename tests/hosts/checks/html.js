import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { expect } from "@playwright/test";
import { screenshot } from "../support/browser.js";
import { built, recipe, write } from "../support/files.js";
import { followLink, labIn, pressStep } from "../support/lab.js";
import { serve } from "../support/server.js";

export default async function ({ page, folder, atEnd }) {
  write(folder, {
    "backprop-lab.js": built("backprop-lab.js"),
    "quick.html": recipe("Quick start")[0],
    "index.html": recipe("Plain HTML")[0],
  });
  const lab = labIn(page);
  for (const name of ["quick.html", "index.html"]) {
    await page.goto(pathToFileURL(join(folder, name)).href);
    await pressStep(lab);
  }

  const policy = recipe("Content security policy")[0].trim();
  const violations = [];
  page.on("console", (message) => /Content Security Policy/i.test(message.text()) && violations.push(message.text()));
  await page.goto(await serve(folder, atEnd, { "content-security-policy": policy }));
  await pressStep(lab);
  await expect(lab.getByText("One update, by hand", { exact: true })).toBeVisible();
  await screenshot(page, "html");
  await followLink(page, lab);
  expect(violations).toEqual([]);
}
