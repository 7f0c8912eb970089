// A seeded random user. ACTIONS sets how long each goes on, and SEED which users they are.
import { RANDOM_USER } from "./support/random-user.js";
import { expect, host, ready, test } from "./support.js";

const ACTIONS = Number(process.env.ACTIONS ?? 600);
/** Few enough actions that Undo can hold every edit among them. */
const VISIT = 100;
const LESSONS = ["textbook", "network", "mazur", "xor", "iris-softmax", "playground"];

const labOf = (tab) => tab.locator("backprop-lab");
const workIn = (tab) => tab.evaluate(() => window.user.work());
const pressRepeatedly = (tab, ...what) => tab.evaluate((what) => window.user.pressRepeatedly(...what), what);

async function open(tab, lesson) {
  await tab.addInitScript(RANDOM_USER);
  await ready(await host(tab, `<backprop-lab lesson="${lesson}" remember></backprop-lab>`));
}

/** It ends with the run paused, and with an edit, so that this tab has the newest work. */
async function visit(tab, seed, totals) {
  const { failure, seen } = await tab.evaluate((what) => window.user.wander(...what), [seed, VISIT]);
  expect(failure, failure?.fault).toBeNull();
  for (const [name, count] of Object.entries(seen)) totals[name] = (totals[name] ?? 0) + count;
  await labOf(tab).evaluate(async (lab, rate) => {
    lab.pause();
    if (lab.shadowRoot.querySelector("button.undo").ariaDisabled === "true")
      window.workBeforeEdits = window.user.work();
    lab.trainer.configure({ rate });
    await lab.updateComplete;
  }, seed / 1e7);
}

async function expectUndoAndRedo(tab) {
  const edited = await workIn(tab);
  const edits = await pressRepeatedly(tab, "undo", Infinity);
  expect(await workIn(tab), "after undoing every edit").toBe(await tab.evaluate(() => window.workBeforeEdits));
  expect(await pressRepeatedly(tab, "redo", Infinity)).toBe(edits);
  expect(await workIn(tab), "after redoing them").toBe(edited);
}

async function expectKeptByReload(tab) {
  const work = await workIn(tab);
  await tab.reload();
  await ready(labOf(tab));
  expect(await workIn(tab), "after a reload").toBe(work);
}

for (const [place, lesson] of LESSONS.entries()) {
  test(`a random user of ${lesson} sees no wrong number and loses no work`, async ({ page, context }) => {
    test.setTimeout(ACTIONS * 500);
    const errors = [];
    const totals = {};
    let seed = (Number(process.env.SEED ?? 1) * 10 + place) * 1000;
    await open(page, lesson);
    for (let done = 0; done < ACTIONS; done += 3 * VISIT) {
      await visit(page, ++seed, totals);
      await expectUndoAndRedo(page);
      await expectKeptByReload(page);

      const second = await context.newPage();
      second.on("pageerror", (error) => errors.push(error.message));
      await open(second, lesson);
      expect(await workIn(second), "in a second tab").toBe(await workIn(page));
      await visit(second, ++seed, totals);
      await expectUndoAndRedo(second);
      await expectKeptByReload(second);
      await second.close();

      await visit(page, ++seed, totals);
      await expectUndoAndRedo(page);
      await expectKeptByReload(page);
    }
    expect(errors).toEqual([]);
    expect(totals.updates, "presses of Step that made an update").toBeGreaterThan(ACTIONS / 50);
    expect(totals.chains, "chains that were multiplied out").toBeGreaterThan(ACTIONS / 50);
    // The playground's picture has no numbers in it.
    if (lesson !== "playground")
      expect(totals.pairs, "numbers that were found in two panels").toBeGreaterThan(ACTIONS / 10);
    expect(totals.changesMidRun, "edits after the first update").toBeGreaterThan(ACTIONS / 100);
  });
}
