// A seeded random user, who runs in the page.
import { SCREEN_CHECKS } from "./screen-checks.js";

/** What is work: the settings, the place in the run and the numbers there. */
function workOf(lab) {
  const { data, layers, rate, loss, optimizer, batch, seed, l1, l2 } = lab.trainer.config();
  const settings = { data, layers, rate, loss, optimizer, batch, seed, l1, l2 };
  return JSON.stringify({ settings, step: lab.trainer.status().step, parameters: lab.trainer.parameters() });
}

function unreadableState(lab) {
  const saved = lab.save();
  try {
    BackpropLab.Trainer.load(saved).free();
  } catch {
    return `This state cannot be opened: ${saved}`;
  }
}

function movesOf(lab, random) {
  const root = lab.shadowRoot;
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
    async button() {
      const button = any(".toolbar button, .columns button, .notice button, .drawer:has(.layers) button");
      // A graph takes the network's place, which would leave this user nothing to check.
      if (/graph|计算图/i.test(button?.textContent)) return;
      if (!button?.matches(".offer .link, .offers button")) return button?.click();
      lab.pause();
      button.click();
      // Stored work takes a moment to open. The lab reads its address again only after that.
      dispatchEvent(new HashChangeEvent("hashchange"));
      await lab.ready;
    },
    number: () => fire(any("[data-quantity], [data-row], .clickable canvas, .hit.map"), "click"),
    async edit() {
      fire(any("[data-editable]"), "dblclick");
      await lab.updateComplete;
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
    undo: () => any("button.undo")?.click(),
    redo: () => any("button.redo")?.click(),
    language: () => lab.setAttribute("lang", pick(["en", "zh"])),
    resize: () => Object.assign(lab.style, { width: `${pick([360, 680, 1200])}px` }),
    frame: () => new Promise(requestAnimationFrame),
  };
  const names = ["step", "step", "button", "button", "number", "edit", ...Object.keys(moves)];
  return () => {
    const name = pick(names);
    return [name, moves[name]];
  };
}

/** Returns what went wrong, with the actions that led to it, and how much was seen to work. */
async function wander(seed, actions) {
  const lab = document.querySelector("backprop-lab");
  const root = lab.shadowRoot;
  let state = seed;
  const nextMove = movesOf(lab, () => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return state / 2 ** 32;
  });
  const seen = { chains: 0, pairs: 0, updates: 0, changesMidRun: 0 };
  const trail = [];
  for (let action = 0; action < actions; action++) {
    const [name, move] = nextMove();
    trail.push(name);
    const step = lab.trainer.status().step;
    const work = workOf(lab);
    if (root.querySelector("button.undo").ariaDisabled === "true") window.workBeforeEdits = work;
    await move();
    if (name === "step" && lab.trainer.status().step > step) seen.updates++;
    if (["edit", "field", "choose"].includes(name) && step > 0 && workOf(lab) !== work) seen.changesMidRun++;
    await scheduler.yield();
    // A presentation hides the toolbar, so this user leaves it at once.
    root.querySelector("dialog.stage")?.slide.leave();
    await lab.updateComplete;
    const fault = faultOnScreen(root, seen) ?? unreadableState(lab);
    if (fault)
      return { failure: { fault, action, trail: trail.slice(-8), config: JSON.stringify(lab.trainer.config()) }, seen };
  }
  return { failure: null, seen };
}

/** Presses Undo or Redo at most `times`, until it is disabled. Returns how often it did. */
async function pressRepeatedly(name, times) {
  const lab = document.querySelector("backprop-lab");
  const button = () => lab.shadowRoot.querySelector(`button.${name}`);
  let presses = 0;
  for (; presses < times && button().ariaDisabled === "false"; presses++) {
    button().click();
    await lab.updateComplete;
  }
  return presses;
}

const functions = [workOf, unreadableState, movesOf, wander, pressRepeatedly].join("\n");

/** For `addInitScript`. It defines `window.user`. */
export const RANDOM_USER = `${SCREEN_CHECKS}\n${functions}
  window.user = { wander, pressRepeatedly, work: () => workOf(document.querySelector("backprop-lab")) };`;
