import { join } from "node:path";
import { expect } from "@playwright/test";
import { screenshot } from "../support/browser.js";
import { built, recipe, write } from "../support/files.js";
import { button, expectTheme, followLink, labIn, pressStep, typeRate } from "../support/lab.js";
import { fromPypi, run } from "../support/programs.js";
import { serve } from "../support/server.js";

const THEME = `
theme:
  name: material
  font: false
  features: [navigation.instant, navigation.footer]
  palette:
    - { scheme: default, toggle: { icon: material/brightness-7, name: Go dark } }
    - { scheme: slate, toggle: { icon: material/brightness-4, name: Go light } }
`;

export default async function ({ page, folder, atEnd }) {
  const [settings, markup] = recipe("MkDocs Material");
  // Instant navigation only follows links that the sitemap lists, so the address comes first.
  const site = await serve(join(folder, "site"), atEnd);
  write(folder, {
    "mkdocs.yml": `site_name: Notes\nsite_url: ${site}${THEME}${settings}`,
    "docs/backprop-lab.js": built("backprop-lab.js"),
    "docs/index.md": "# Welcome\n\n[To the lab](lab.md)\n",
    "docs/lab.md": `# Backpropagation\n\n${markup}\n[To the start](index.md)\n`,
    "docs/next.md": "# Next\n",
  });
  run(folder, join(fromPypi("mkdocs-material", "9.8.3"), "mkdocs"), "build");

  const lab = labIn(page);
  await page.goto(site, { waitUntil: "networkidle" });
  const loadedAt = await page.evaluate(() => performance.timeOrigin);
  await page.getByRole("link", { name: "To the lab" }).click();
  await pressStep(lab);
  await page.getByRole("link", { name: "To the start" }).click();
  await page.getByRole("link", { name: "To the lab" }).click();
  await pressStep(lab);
  await expect(lab.getByText("One update, by hand", { exact: true })).toBeVisible();
  await expect(button(lab, "Settings")).toHaveCount(0);
  expect(await page.evaluate(() => performance.timeOrigin), "the page was swapped, not loaded").toBe(loadedAt);

  await expectTheme(lab, "light");
  await page.getByTitle("Go dark").click();
  await expectTheme(lab, "dark");
  await screenshot(page, "mkdocs");
  await followLink(page, lab);
  await typeRate(page, lab);
}
