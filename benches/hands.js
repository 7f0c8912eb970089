// Frames while a point is dragged and a digit is drawn, with the processor slowed four times.

const MOVES = 120;

/** Each is [name, lesson, what the pointer goes down on, how far it circles in pixels]. */
const GESTURES = [
  ["dragging on the landscape", "landscape", ".panel.landscape .grip", 50],
  ["dragging a point of the curve", "curve", ".panel.curve .grip", 30],
  ["drawing a digit", "digits", ".pad-surface", 60],
];

/** Runs in the page. The pointer is down, and moves once in each frame. */
async function circle(target, { x, y, radius, moves }) {
  const start = await new Promise(requestAnimationFrame);
  for (let move = 1; move <= moves; move++) {
    const place = { clientX: x + radius * Math.sin(move / 4), clientY: y + radius * (Math.cos(move / 4) - 1) * 0.5 };
    target.dispatchEvent(new PointerEvent("pointermove", { ...place, pointerId: 1, bubbles: true, composed: true }));
    await new Promise(requestAnimationFrame);
  }
  return (1000 * moves) / (performance.now() - start);
}

export async function hands(open, report) {
  for (const [name, lesson, selector, radius] of GESTURES) {
    const page = await open(`dist/embed.html#lesson=${lesson}`);
    const lab = page.locator("backprop-lab");
    await lab.evaluate((element) => element.ready.then(() => element.trainer.run(20)));
    const saved = () => lab.evaluate((element) => element.save());
    const before = await saved();
    const target = lab.locator(selector).first();
    await target.hover();
    const box = await target.boundingBox();
    await page.mouse.down();
    await (await page.context().newCDPSession(page)).send("Emulation.setCPUThrottlingRate", { rate: 4 });
    const centre = { x: box.x + box.width / 2, y: box.y + box.height / 2 };
    const rate = await target.evaluate(circle, { ...centre, radius, moves: MOVES });
    await page.mouse.up();
    if ((await saved()) === before) throw new Error(`${name} changed nothing`);
    report(`${name}: slowed four times`, rate, " fps", "≥ 30");
    await page.close();
  }
}
