// Tries the recipes of docs/embedding.md in their real hosts: node tests/hosts/run.js [name ...]
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { launchChromium, newPage, screenshot } from "./support/browser.js";

/** `git` is last because it builds the whole project again. */
const CHECKS =
  "html iframe mkdocs sphinx mdbook reveal jupyter quarto python graphs paper pack crate firefox webkit git".split(" ");

const asked = process.argv.slice(2);
const unknown = asked.filter((name) => !CHECKS.includes(name));
if (unknown.length) {
  console.error(`There is no check named ${unknown.join(", ")}. The checks are: ${CHECKS.join(", ")}.`);
  process.exit(2);
}

const browser = await launchChromium();
for (const name of asked.length ? asked : CHECKS) {
  const { default: check } = await import(`./checks/${name}.js`);
  const folder = mkdtempSync(join(tmpdir(), `backprop-lab-${name}-`));
  const page = await newPage(browser);
  const endings = [];
  try {
    const note = await check({ page, folder, atEnd: (ending) => endings.push(ending) });
    console.log(`ok      ${name}${note ? `: ${note}` : ""}`);
  } catch (error) {
    process.exitCode = 1;
    console.log(`FAILED  ${name}\n${error.stack.replace(/^(.{300}).+$/gm, "$1…")}`);
    await screenshot(page, `${name}-failed`).catch(() => {});
  }
  await page.context().close();
  for (const ending of endings) await ending();
  rmSync(folder, { recursive: true, force: true });
}
await browser.close();
