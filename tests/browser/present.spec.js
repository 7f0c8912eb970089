import { button, embed, expect, handle, host, numberOf, press, ready, stepOf, test } from "./support.js";

const sentence = (lab) => lab.locator(".slide-sentence");
const formula = (lab) => lab.locator(".slide-formula");
const numberAt = (lab, name) => handle(lab, name).locator(".number");

async function keys(page, key, times = 1) {
  for (let i = 0; i < times; i++) await page.keyboard.press(key);
}

/** Presses PageDown until the second update, and lists what is too small or does not fit. It runs in the page. */
async function faultsOfWalk(lab, most) {
  const faults = new Set();
  const sizeOf = (element) => {
    const enlarged = Number(element.closest(".enlarged")?.style.scale ?? 1);
    const turn = element.closest("text")?.getScreenCTM();
    const scale = turn ? Math.hypot(turn.a, turn.b) : enlarged;
    return scale * parseFloat(getComputedStyle(element).fontSize);
  };
  let slides = 0;
  for (; slides < most && lab.trainer.status().step < 2; slides++) {
    const stage = lab.shadowRoot.querySelector("dialog");
    const texts = document.createTreeWalker(stage, NodeFilter.SHOW_TEXT);
    while (texts.nextNode()) {
      const element = texts.currentNode.parentElement;
      const text = texts.currentNode.data.replace(/[\s\u200b]/g, "");
      if (!text || !element.checkVisibility({ visibilityProperty: true }) || element.closest(".spoken")) continue;
      if (sizeOf(element) < innerWidth / 80) faults.add(`${text} is ${sizeOf(element).toFixed(1)} px`);
      if (/undefined|NaN|\[object/.test(text)) faults.add(text);
    }
    for (const part of stage.querySelectorAll(
      ".fitted, .enlarged, .network .current > .hit, .graph-node.current, .slide-footer > *",
    )) {
      const box = part.getBoundingClientRect();
      const room = part.closest(".slide > *").getBoundingClientRect();
      const right = Math.max(box.right, part.matches(".fitted") ? box.left + part.scrollWidth : 0);
      const past = [room.left - box.left, right - room.right, room.top - box.top, box.bottom - room.bottom];
      if (Math.max(...past) > 1.5) faults.add(`cut off: ${part.textContent.trim().slice(0, 60)}`);
    }
    if (stage.scrollHeight > innerHeight || stage.scrollWidth > innerWidth) faults.add("it scrolls");
    stage.dispatchEvent(new KeyboardEvent("keydown", { key: "PageDown", bubbles: true, composed: true }));
    await lab.updateComplete;
  }
  return { slides, faults: [...faults].slice(0, 5) };
}

test("the keys walk an update one value or factor at a time, and Escape leaves", async ({ page }) => {
  const lab = await embed(page);
  await press(lab, "Present");
  await expect(numberAt(lab, "z 0 0")).toHaveText("?");
  await keys(page, "PageDown");
  await expect(numberAt(lab, "z 0 0")).toHaveText("0.3900");
  await expect(numberAt(lab, "a 0 0")).toHaveText("?");
  await keys(page, "Space");
  await expect(numberAt(lab, "a 0 0")).toHaveText("0.5963");

  // The rest of the forward pass, the error, and three factors of the chain for w₁₁.
  await keys(page, "ArrowRight", 7);
  await expect(sentence(lab)).toContainText("Back through the activation");
  await expect(button(lab, "Hubs")).toHaveAttribute("aria-current", "step");
  const factors = await formula(lab).locator("span.number:visible").allTextContents();
  expect(factors.map(numberOf)).toEqual([-0.5648, 0.7, 0.2407]);
  await expect(numberAt(lab, "hub 0 0")).toHaveText("−0.0952");
  await expect(lab.locator(".edge.lit")).toHaveCount(2);
  await keys(page, "PageUp");
  await expect(numberAt(lab, "hub 0 0")).toHaveText("?");

  await press(lab, "Update");
  await expect(handle(lab, "weight 1 0 0")).toContainText("0.7337");
  await expect(lab.locator(".network .after")).toHaveCount(1);
  await keys(page, "Space", 9);
  await expect(sentence(lab)).toContainText("falls from 0.1595 to 0.1125");
  await keys(page, "ArrowDown");
  expect(await stepOf(lab)).toBe(2);
  await expect(numberAt(lab, "weight 1 0 0")).toHaveText("0.7337");
  await keys(page, "ArrowLeft");
  await expect(sentence(lab)).toContainText("falls from 0.1595 to 0.1125");

  await keys(page, "Escape");
  await expect(button(lab, "Present")).toBeFocused();
  expect(await stepOf(lab)).toBe(1);
});

const layers = (...units) => JSON.stringify(units.map((units) => ({ units, activation: "tanh" })));
const WALKED = [
  "lesson=textbook&optimizer=adam&lang=zh",
  "lesson=mazur",
  "lesson=xor&notation=threshold",
  `lesson=network&notation=nielsen&layers=${layers(4, 2, 2)}`,
  "lesson=chain",
];
const PICTURED = [
  "iris",
  "playground",
  "horse-colic",
  "activations",
  "vanishing",
  "landscape",
  "curve",
  "hidden-space",
  "depth",
  "digits",
];

for (const [width, height] of [
  [1920, 1080],
  [1024, 768],
]) {
  test(`at ${width} by ${height} nothing scrolls, and no text is under an eightieth of the width`, async ({ page }) => {
    await page.setViewportSize({ width, height });
    for (const hash of [...WALKED, ...PICTURED.map((lesson) => `lesson=${lesson}`)]) {
      const lab = await embed(page, `present=true&${hash}`);
      const { slides, faults } = await lab.evaluate(faultsOfWalk, 300);
      expect.soft(faults, hash).toEqual([]);
      expect.soft(await stepOf(lab), hash).toBe(2);
      expect.soft(slides > 10, hash).toBe(WALKED.includes(hash));
    }
  });
}

test("Space plays and pauses a larger lab", async ({ page }) => {
  const lab = await embed(page, "lesson=iris&present=true");
  await keys(page, "Space");
  await expect.poll(() => stepOf(lab)).toBeGreaterThan(5);
  await keys(page, "Space");
  await expect(button(lab, "Play (Space)")).toBeVisible();
});

test("on a scaled slide it waits to be shown, fills the window, and keeps its keys from the deck", async ({ page }) => {
  const deck = `<script>heard = []; document.addEventListener("keydown", ({ key }) => heard.push(key))</script>
    <section style="transform: scale(0.5); opacity: 0"><backprop-lab present></backprop-lab></section>`;
  const lab = await ready(await host(page, deck));
  await keys(page, "n");
  await expect(lab.getByRole("dialog")).toBeHidden();
  await page.locator("section").evaluate((slide) => slide.style.removeProperty("opacity"));
  expect(await lab.getByRole("dialog").boundingBox()).toEqual({ x: 0, y: 0, ...page.viewportSize() });
  for (const key of ["PageDown", "Space", "ArrowRight", "p", "Enter", "Escape"]) await keys(page, key);
  await expect(lab.getByRole("dialog")).toBeHidden();
  await keys(page, "ArrowRight");
  expect(await page.evaluate(() => heard)).toEqual(["n", "ArrowRight"]);
});

for (const [width, height] of [
  [1920, 1080],
  [1024, 768],
]) {
  test(`a graph is presented one node at a time at ${width} × ${height}`, async ({ page }) => {
    await page.setViewportSize({ width, height });
    let lab = await embed(page, "lesson=graph");
    await press(lab, "Present");
    await keys(page, "PageDown", 8);
    await expect(sentence(lab)).toContainText("is used twice");
    await expect(formula(lab)).toContainText("5.5");
    await keys(page, "Escape");
    await expect(lab.locator(".sentence")).toContainText("is used twice");
    for (const example of ["first", "time-steps"]) {
      lab = await embed(page, `example=${example}&present=true`);
      expect((await lab.evaluate(faultsOfWalk, 24)).faults).toEqual([]);
    }
  });
}
