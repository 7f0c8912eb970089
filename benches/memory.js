// Memory after much use, as a ratio to memory after a little.

/** Runs before the page's scripts, to find the module's memory, which is not otherwise public. */
function watchMemory() {
  const { instantiate } = WebAssembly;
  WebAssembly.instantiate = async (...request) => {
    const result = await instantiate(...request);
    window.moduleMemory = result.instance.exports.memory;
    return result;
  };
}

export async function memory(open, report) {
  const page = await open("", (page) => page.addInitScript(watchMemory));
  const session = await page.context().newCDPSession(page);
  const used = async () => {
    await page.waitForTimeout(200);
    for (let i = 0; i < 3; i++) await session.send("HeapProfiler.collectGarbage");
    const [{ usedSize }, { nodes }] = [
      await session.send("Runtime.getHeapUsage"),
      await session.send("Memory.getDOMCounters"),
    ];
    return { bytes: usedSize + (await page.evaluate(() => moduleMemory.buffer.byteLength)), nodes };
  };
  const compare = async (name, work, little, much) => {
    await page.evaluate(work, little);
    const before = await used();
    await page.evaluate(work, much - little);
    const after = await used();
    const megabytes = [before, after].map(({ bytes }) => (bytes / 2 ** 20).toFixed(1));
    report(
      name,
      after.bytes / before.bytes,
      "×",
      "< 1.1",
      `${megabytes.join(" to ")} MB; ${before.nodes} to ${after.nodes} DOM nodes`,
    );
  };
  const train = async (updates) => {
    await BackpropLab.init();
    window.trainer ??= new BackpropLab.Trainer({ lesson: "batches", batch: 1 });
    trainer.run(updates);
  };
  const addAndRemove = async (labs) => {
    for (let i = 0; i < labs; i++) {
      const lab = document.body.appendChild(document.createElement("backprop-lab"));
      lab.setAttribute("lesson", i % 2 ? "iris" : "textbook");
      await lab.ready;
      lab.step();
      await new Promise((resolve) => setTimeout(resolve));
      lab.remove();
    }
  };
  const edit = async (edits) => {
    window.edited ??= document.body.appendChild(document.createElement("backprop-lab"));
    await edited.ready;
    for (let i = 0; i < edits; i++) {
      edited.trainer.configure({ rate: 0.1 + i / 1e4 });
      await edited.updateComplete;
    }
  };
  await compare("10,000,000 updates over 100,000", train, 1e5, 1e7);
  await compare("1,100 labs added and removed over 100", addAndRemove, 100, 1100);
  // Undo keeps the last 250.
  await compare("1,300 edits over 300", edit, 300, 1300);
  await page.close();
}
