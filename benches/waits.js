// What users wait for, other than frames.
import { pathToFileURL } from "node:url";

const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];

async function firstLab(open) {
  const page = await open(pathToFileURL("dist/index.html").href, (page) =>
    page.addInitScript(() => {
      window.usable = new Promise((resolve) => addEventListener("backprop-ready", () => resolve(performance.now())));
    }),
  );
  const usable = await page.evaluate(() => usable);
  const step = await page.evaluate(async () => {
    const root = document.querySelector("backprop-lab").shadowRoot;
    await new Promise((resolve) => setTimeout(resolve, 300));
    const start = performance.now();
    root.querySelector("button.step").click();
    await root.host.updateComplete;
    if (!root.textContent.includes("0.5963") || !root.querySelector(".lab").offsetHeight)
      throw new Error("Step did not draw");
    return performance.now() - start;
  });
  await page.close();
  return { usable, step };
}

async function emptyPage(open) {
  const times = [];
  for (let i = 0; i < 7; i++) {
    const page = await open(
      "data:text/html,<p>Step<script>painted = new Promise(requestAnimationFrame).then(() => document.body.offsetHeight && performance.now())</script>",
    );
    times.push(await page.evaluate(() => painted));
    await page.close();
  }
  return median(times);
}

/** Runs in the page. */
async function throughTheTrainer() {
  const { init, Trainer } = BackpropLab;
  await init();
  const time = (work) => {
    const start = performance.now();
    work();
    return performance.now() - start;
  };
  const colic = new Trainer({ lesson: "horse-colic" });
  const run = time(() => colic.run(448_500));
  const seek = Math.max(...Array.from({ length: 60 }, (_, i) => time(() => colic.seek((i * 104_729 * 7) % 448_501))));
  const textbook = new Trainer({ lesson: "textbook" });
  const step = time(() => Array.from({ length: 20_000 }, () => textbook.step())) / 20;

  const line = (row) =>
    [
      ...Array.from({ length: 26 }, (_, i) => (50 * Math.sin(row * 26 + i)).toFixed(3)),
      ["north", "south", "east"][row % 3],
      row % 7 ? "no" : "yes",
    ].join();
  const lines = Array.from({ length: 100_000 }, (_, row) => line(row));
  const read = (rows) => {
    const table = lines.slice(0, rows).join("\n");
    return [table.length / 2 ** 20, Math.min(...[0, 1].map(() => time(() => new Trainer({ data: { table } }).free())))];
  };
  const [[, small], [megabytes, large]] = [read(10_000), read(100_000)];
  const rows = Array.from({ length: 100_000 }, (_, row) => [5, 3, row % 7, 1]);
  const iris = new Trainer({ lesson: "iris" });
  return { run, seek, step, small, large, megabytes, predict: time(() => iris.predict(rows)), table: lines.join("\n") };
}

async function runToTheEnd(open, lesson) {
  const page = await open(`dist/embed.html#lesson=${lesson}`);
  const took = await page.locator("backprop-lab").evaluate(async (lab) => {
    await lab.ready;
    const [button, start] = [lab.shadowRoot.querySelector(".timeline button.link"), performance.now()];
    button.click();
    while (button.ariaDisabled !== "true") await new Promise(requestAnimationFrame);
    return performance.now() - start;
  });
  await page.close();
  return took;
}

async function tableOnThePage(open, table) {
  const page = await open("dist/embed.html#lesson=playground");
  await page.getByRole("button", { name: "Your table" }).click();
  const times = await page.locator("backprop-lab").evaluate(async ({ shadowRoot: root }, table) => {
    const until = async (act, selector) => {
      const start = performance.now();
      act();
      while (!root.querySelector(selector)) await new Promise(requestAnimationFrame);
      return performance.now() - start;
    };
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([table], "large.csv"));
    const preview = await until(
      () => root.querySelector(".lab").dispatchEvent(new DragEvent("drop", { dataTransfer })),
      ".preview",
    );
    return [preview, await until(() => root.querySelector("button.main").click(), ".long-list")];
  }, table);
  await page.close();
  return times;
}

async function idle(open) {
  const page = await open("dist/index.html");
  await page.getByRole("button", { name: "Step" }).first().click();
  await page.waitForTimeout(5000);
  const session = await page.context().newCDPSession(page);
  await session.send("Performance.enable");
  const busy = async () =>
    (await session.send("Performance.getMetrics")).metrics.find(({ name }) => name === "TaskDuration").value;
  const before = await busy();
  await page.waitForTimeout(2000);
  const share = ((await busy()) - before) / 2;
  await page.close();
  return share;
}

export async function waits(open, report) {
  const loads = [];
  for (let i = 0; i < 7; i++) loads.push(await firstLab(open));
  const usable = median(loads.map(({ usable }) => usable));
  const empty = await emptyPage(open);
  const detail = `${Math.round(usable)} ms and ${Math.round(empty)} ms`;
  report("first lab usable, over a page of one word", usable / empty, "×", "< 3.5", detail);
  report("first Step, from click to laid out", median(loads.map(({ step }) => step)), " ms", "< 16.7");
  report("Iris: Run to the end, on the page", await runToTheEnd(open, "iris"), " ms", "< 500");
  report("Horse Colic: Run to the end, on the page", await runToTheEnd(open, "horse-colic"), " ms", "< 1000");

  const page = await open("");
  const { run, seek, step, small, large, megabytes, predict, table } = await page.evaluate(throughTheTrainer);
  await page.close();
  report("Horse Colic: 1,500 epochs, by Trainer", run, " ms", "< 1000");
  report("Horse Colic: slowest of 60 seeks", seek, " ms", "< 50");
  report("textbook: one step(), with its record", step, " µs");
  report("Iris: predict 100,000 rows", predict, " ms");
  report(`a ${megabytes.toFixed(1)} MB table, by Trainer`, large, " ms", "< 2000");
  report("ten times the rows costs", large / small, "×", "< 13");
  const [preview, use] = await tableOnThePage(open, table);
  report("the same table on the page: drop to preview", preview, " ms", "< 2000");
  report("the same table on the page: Use this table", use, " ms", "< 2000");
  report("an idle course page uses", 100 * (await idle(open)), "%", "< 0.1");
}
