// A seeded random user. ACTIONS sets how long each goes on, and SEED which users they are.
import { embed, expect, test } from "./support.js";

const ACTIONS = Number(process.env.ACTIONS ?? 700);

/** Runs in the page. Returns what went wrong, with the actions that led to it, and how much was seen to work. */
async function wander([seed, actions]) {
  const element = document.querySelector("backprop-lab");
  const root = element.shadowRoot;
  let state = seed;
  const random = () => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return state / 2 ** 32;
  };
  const pick = (items) => items[Math.floor(random() * items.length)];
  const any = (selector) => pick([...root.querySelectorAll(selector)]);
  const fire = (target, type) =>
    target?.dispatchEvent(
      new (/click/.test(type) ? MouseEvent : Event)(type, {
        bubbles: true,
        composed: true,
        clientX: 900 * random(),
        clientY: 600 * random(),
      }),
    );
  const text = () => pick(["0", "1", "2", "3", "7", "0,5", "-0.4", "1/3", "30", "1e6", "1e200", "1e-300", "x", ""]);
  const moves = {
    step: () => any("button.step")?.click(),
    button: () => any(".toolbar button, .columns button, .notice button, .drawer:has(.layers) button")?.click(),
    number: () => fire(any("[data-quantity], [data-row], .clickable canvas, .hit.map"), "click"),
    async edit() {
      fire(any("[data-editable]"), "dblclick");
      await null;
      const editor = any(".editor");
      if (editor) editor.value = text();
      for (const key of ["Enter", "Escape"])
        editor?.dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true }));
    },
    field: () => fire(Object.assign(any("input[type=text]") ?? new Text(), { value: text() }), "change"),
    choose() {
      const select = any("select");
      if (select) fire(Object.assign(select, { selectedIndex: Math.floor(random() * select.length) }), "change");
    },
    tick: () => any("input[type=checkbox]")?.click(),
    slide() {
      const range = any("input[type=range]");
      if (range) fire(Object.assign(range, { value: range.max * random() ** 3 }), "input");
    },
    language: () => element.setAttribute("lang", pick(["en", "zh"])),
    resize: () => Object.assign(element.style, { width: `${pick([360, 680, 1200])}px` }),
    frame: () => new Promise(requestAnimationFrame),
  };
  const read = (cell) => Number(cell.textContent.normalize("NFKC").replaceAll("−", "-").replace(" × 10", "e"));
  // The most that writing a number can have moved it.
  const slack = (value) => (Math.abs(value) < 1e-3 || Math.abs(value) >= 1e6 ? 0.051 * Math.abs(value) : 5.1e-5);
  const seen = { chains: 0, updates: 0 };
  const addsUp = (path) => {
    const cells = [...path.querySelectorAll(".factor span.number, .result .number")];
    // Before the phase of the derivatives, every number of a chain is a question mark.
    if (cells.length > 2 && cells.every((cell) => cell.textContent === "?")) return true;
    const factors = cells.map(read);
    const result = factors.pop();
    const product = factors.reduce((a, b) => a * b, 1);
    const widest = factors.reduce((a, b) => a * (Math.abs(b) + slack(b)), 1);
    const allowed = 1.001 * (widest - Math.abs(product)) + slack(result) + 1e-200;
    seen.chains++;
    return factors.length >= 2 && Math.abs(product - result) <= allowed;
  };
  const trail = [];
  for (let action = 0; action < actions; action++) {
    trail.push(pick(["step", "button", "button", "number", ...Object.keys(moves)]));
    const stepBefore = element.trainer.status().step;
    await moves[trail.at(-1)]();
    await scheduler.yield();
    if (trail.at(-1) === "step" && element.trainer.status().step > stepBefore) seen.updates++;
    const fault =
      /.{0,60}(NaN|Infinity|undefined|unreachable|\[object|Cannot read|is not a function|recursive use).{0,60}/.exec(
        root.textContent,
      )?.[0];
    const wrongChain = [...root.querySelectorAll(".path")].find((path) => !addsUp(path))?.textContent;
    if (fault || wrongChain !== undefined)
      return { failure: { action, fault, wrongChain, trail: trail.slice(-8), config: element.trainer.config() }, seen };
  }
  return { failure: null, seen };
}

for (const [place, lesson] of ["textbook", "network", "mazur", "xor", "iris-softmax", "playground"].entries()) {
  test(`a random user of ${lesson} meets no exception, no NaN, and no chain that does not multiply out`, async ({
    page,
  }) => {
    test.setTimeout(ACTIONS * 400);
    await embed(page, `lesson=${lesson}`);
    const { failure, seen } = await page.evaluate(wander, [Number(process.env.SEED ?? 1) * 100 + place, ACTIONS]);
    expect(failure).toBeNull();
    expect(seen.updates, "presses of Step that made an update").toBeGreaterThan(ACTIONS / 50);
    expect(seen.chains, "chains that were multiplied out").toBeGreaterThan(ACTIONS / 50);
  });
}
