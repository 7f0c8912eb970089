import { spawn } from "node:child_process";
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { join } from "node:path";
import { expect } from "@playwright/test";
import { screenshot } from "../support/browser.js";
import { built, recipe, write } from "../support/files.js";
import { labIn, pressStep, typeRate } from "../support/lab.js";
import { fromPypi } from "../support/programs.js";

const notebook = (source) => ({
  nbformat: 4,
  nbformat_minor: 5,
  metadata: { kernelspec: { name: "python3", display_name: "Python 3", language: "python" } },
  cells: [{ id: "lab", cell_type: "code", metadata: {}, execution_count: null, outputs: [], source }],
});

/** Returns the notebook's address. The server keeps its settings in `folder`, and fetches no news or extensions. */
async function startServer(folder, atEnd) {
  const token = randomUUID();
  const homes = ["JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR", "JUPYTER_RUNTIME_DIR", "IPYTHONDIR"];
  const env = { ...process.env, ...Object.fromEntries(homes.map((name) => [name, join(folder, name)])) };
  const options = [
    "--no-browser",
    "--ip=127.0.0.1",
    "--LabApp.news_url=None",
    "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
    "--LabApp.extension_manager=readonly",
    ...(process.getuid?.() === 0 ? ["--allow-root"] : []),
  ];
  const server = spawn(join(fromPypi("jupyterlab", "4.7.0"), "jupyter-lab"), options, {
    cwd: join(folder, "notes"),
    env: { ...env, JUPYTER_TOKEN: token },
    stdio: ["ignore", "ignore", "pipe"],
  });
  atEnd(() => server.kill() && once(server, "exit"));
  let log = "";
  server.stderr.on("data", (text) => {
    log += text;
  });
  const address = /http:\/\/127\.0\.0\.1:\d+\/lab/;
  await expect.poll(() => log, { timeout: 90_000 }).toMatch(address);
  return `${address.exec(log)[0]}/tree/lab.ipynb?token=${token}`;
}

export default async function ({ page, folder, atEnd }) {
  write(folder, {
    "notes/backprop-lab.js": built("backprop-lab.js"),
    "notes/lab.ipynb": JSON.stringify(notebook(recipe("Jupyter")[0])),
  });
  await page.goto(await startServer(folder, atEnd));
  await page.getByText(/\| Idle/).waitFor({ timeout: 90_000 });
  await page.locator(".jp-CodeCell .cm-content").click();
  await page.keyboard.press("ControlOrMeta+Enter");

  const lab = labIn(page);
  await pressStep(lab);
  await screenshot(page, "jupyter");
  // Outside a field, a digit turns the cell into a heading.
  await typeRate(page, lab);
  await expect(page.locator(".jp-CodeCell")).toHaveCount(1);
}
