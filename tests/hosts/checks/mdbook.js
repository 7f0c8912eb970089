import { join } from "node:path";
import { expect } from "@playwright/test";
import { screenshot } from "../support/browser.js";
import { built, recipe, write } from "../support/files.js";
import { expectTheme, followLink, labIn, pressStep, typeRate } from "../support/lab.js";
import { fromConda } from "../support/programs.js";
import { serve } from "../support/server.js";

export default async function ({ page, folder, atEnd }) {
  const [settings, markup] = recipe("mdBook");
  write(folder, {
    "book.toml": `[book]\ntitle = "Notes"\n\n${settings}`,
    "backprop-lab.js": built("backprop-lab.js"),
    "src/SUMMARY.md": "- [Before](before.md)\n- [Lab](week/lab.md)\n- [After](after.md)\n",
    "src/before.md": "# Before\n",
    "src/week/lab.md": `# Backpropagation\n\nPress Step.\n\n${markup}`,
    "src/after.md": "# After\n",
  });
  fromConda("mdbook", "0.5.2")(folder, "build");

  const lab = labIn(page);
  await page.goto(`${await serve(join(folder, "book"), atEnd)}week/lab.html`);
  await pressStep(lab);
  await expectTheme(lab, "light");
  await page.getByTitle("Change theme").click();
  await page.getByRole("menuitem", { name: "Navy" }).click();
  await page.getByText("Press Step.", { exact: true }).click();
  await expectTheme(lab, "dark");
  await screenshot(page, "mdbook");
  await followLink(page, lab);

  await typeRate(page, lab);
  await page.getByText("Press Step.", { exact: true }).click();
  await page.keyboard.press("ArrowRight");
  await expect(page).toHaveURL(/after\.html$/);
}
