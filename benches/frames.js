// Frames during Play, in every lesson, at full speed and with the processor slowed.
import { readFileSync } from "node:fs";

const ALL_LESSONS = Object.keys(JSON.parse(readFileSync("src/train/lessons.json", "utf8")));
/** A graph is walked, and does not play. */
const LESSONS = ALL_LESSONS.filter((lesson) => lesson !== "graph");
const layers = [128, 128, 1].map((units) => ({ units, activation: units > 1 ? "tanh" : "sigmoid" }));
const HUGE = { data: { shape: "circle", points: 100_000 }, batch: "all", layers };

/** The gaps between frames in two seconds of Play, and how often a new update was drawn. */
async function gaps(open, options, slowdown, speed) {
  const page = await open(`dist/embed.html#${new URLSearchParams(options)}`);
  const lab = page.locator("backprop-lab");
  await lab.evaluate((element) => element.ready);
  if (speed !== "1×") await lab.getByLabel("speed").selectOption(speed);
  await page.waitForTimeout(200);
  await (await page.context().newCDPSession(page)).send("Emulation.setCPUThrottlingRate", { rate: slowdown });
  const [times, drawings] = await lab.evaluate(async (element) => {
    let drawings = 0;
    element.addEventListener("backprop-change", () => drawings++);
    const times = [await new Promise(requestAnimationFrame)];
    element.play();
    do times.push(await new Promise(requestAnimationFrame));
    while (times.at(-1) - times[0] < 2000 && element.shadowRoot.querySelector(".play")?.textContent !== "Play");
    return [times, drawings];
  });
  await page.close();
  const note = `${Math.round((1000 * drawings) / (times.at(-1) - times[0]))} new pictures a second`;
  return [times.slice(1).map((time, i) => time - times[i]), note];
}

export async function frames(open, report) {
  const runs = [
    ...LESSONS.map((lesson) => [lesson, { lesson }, "1×"]),
    ["textbook at max speed", { lesson: "textbook" }, "max"],
    [
      "100,000 rows in one batch",
      {
        lesson: "playground",
        ...Object.fromEntries(Object.entries(HUGE).map(([key, value]) => [key, JSON.stringify(value)])),
      },
      "1×",
    ],
  ].filter(([name]) => name.match(process.env.LESSON ?? ""));
  for (const [name, options, speed] of runs) {
    const [[normal, note], [slowed, slowedNote]] = [
      await gaps(open, options, 1, speed),
      await gaps(open, options, 4, speed),
    ];
    report(
      `${name}: frames on time`,
      (100 * normal.filter((gap) => gap < 25).length) / normal.length,
      "%",
      "≥ 95",
      note,
    );
    report(`${name}: longest frame`, Math.max(...normal), " ms", "< 49.9");
    report(
      `${name}: slowed four times`,
      (1000 * slowed.length) / slowed.reduce((a, b) => a + b),
      " fps",
      "≥ 30",
      slowedNote,
    );
  }
}
