// Undo and Redo, through a lab's commands.

import assert from "node:assert/strict";
import { before, test } from "node:test";
import { createState } from "../../www/api/state.js";
import { followLink } from "../../www/element/text-link.js";
import { init } from "../../www/index.js";
import { change, show } from "../../www/lab/commands.js";
import { UndoHistory } from "../../www/lab/undo.js";
import { labOf } from "./support/frames.js";

before(() => init());

const rateOf = (lab) => lab.facts.overview.settings.rate;
const stepOf = (lab) => lab.document.run.status().step;

function undoAll(lab) {
  let count = 0;
  for (; lab.canUndo; count++) lab.execute({ type: "undo" });
  return count;
}

test("200 edits are undone and redone, one by one", () => {
  const lab = labOf({ lesson: "textbook", rate: 1 });
  for (let rate = 2; rate <= 201; rate++) lab.execute(change({ rate }));
  for (let rate = 200; rate >= 1; rate--) {
    lab.execute({ type: "undo" });
    assert.equal(rateOf(lab), rate);
  }
  assert.equal(lab.canUndo, false);
  while (lab.canRedo) lab.execute({ type: "redo" });
  assert.equal(rateOf(lab), 201);
});

test("moves, changes of display and refused edits are nothing to undo", () => {
  const lab = labOf({ lesson: "textbook" });
  for (const type of ["step", "step", "back"]) lab.execute({ type });
  lab.execute(show({ digits: 6 }));
  assert.throws(() => lab.execute(change({ rate: -1 })));
  assert.equal(lab.canUndo, false);
  assert.equal(stepOf(lab), 1);
});

test("Undo brings back the updates that an edit discarded, and leaves the display as it is now", () => {
  const lab = labOf({ lesson: "textbook" });
  lab.execute({ type: "seek", step: 0 });
  for (let update = 0; update < 9; update++) lab.execute({ type: "step" });
  lab.execute({ type: "seek", step: 3 });
  lab.execute(change({ rate: 0.5 }));
  assert.equal(lab.facts.overview.span.last, 3);
  lab.execute(show({ digits: 6 }));
  lab.execute({ type: "undo" });
  assert.deepEqual([stepOf(lab), lab.facts.overview.span.last, lab.document.notes.display.digits], [3, 9, 6]);
});

test("an edit after Undo leaves nothing to redo", () => {
  const lab = labOf({ lesson: "textbook" });
  lab.execute(change({ rate: 0.5 }));
  lab.execute({ type: "undo" });
  lab.execute(change({ rate: 0.25 }));
  assert.equal(lab.canRedo, false);
});

test("past the memory limit the oldest edits go, but never the last", () => {
  const layers = [100, 100, 3].map((units) => ({ units, activation: "sigmoid" }));
  const undoneWithin = (bytes) => {
    const lab = labOf({ lesson: "iris-softmax", layers, seed: 1 }, new UndoHistory(bytes));
    for (let seed = 2; seed <= 21; seed++) lab.execute(change({ seed }));
    return undoAll(lab);
  };
  // Each start has 10,903 parameters of 8 bytes, so no more than 11 of them fit in a megabyte.
  const count = undoneWithin(1e6);
  assert.ok(count > 1 && count <= 11, String(count));
  assert.equal(undoneWithin(1), 1);
  assert.equal(undoneWithin(1e8), 20);
});

test("a command that changes nothing is nothing to undo", () => {
  const lab = labOf({ lesson: "textbook", rate: 0.5 });
  lab.execute(change({ rate: 0.5 }));
  for (const type of ["reset", "clear-answers", "clear-kept-runs", "clear-drawing"])
    lab.execute({ type, at: "shown-update" });
  lab.execute({ type: "open", state: createState({ lesson: "textbook", rate: 0.5 }), origin: "lesson" });
  assert.equal(lab.canUndo, false);
});

test("weights that are set twice in the middle of a run are two edits", () => {
  const lab = labOf({ lesson: "one-weight" });
  lab.execute({ type: "step" });
  for (const weight of [2, 3, 3])
    lab.execute({ type: "set-parameters", parameters: [{ weights: [[weight]], biases: [] }] });
  assert.equal(undoAll(lab), 2);
});

const follow = (lab, link, lesson) => followLink(lab, new URLSearchParams(link), { config: { lesson }, saved: null });

for (const link of ["fresh&keep&rate=0.5&step=3", "keep&rate=0.5&step=3", "rate=0.5&step=3", "keep&step=3"]) {
  test(`${link}, followed again, only goes to its step`, () => {
    const lab = labOf({ lesson: "rates" });
    for (let update = 0; update < 3; update++) lab.execute({ type: "step" });
    for (const type of ["pause", "back", "pause"]) {
      follow(lab, link, "rates");
      assert.equal(stepOf(lab), 3);
      if (link !== "keep&step=3") lab.execute({ type });
    }
    assert.equal(lab.document.notes.kept.length, link.includes("keep") ? 1 : 0);
    assert.equal(undoAll(lab), 1);
  });
}

test("going back and forth between two links keeps each run once", () => {
  const lab = labOf({ lesson: "rates" });
  for (const rate of [1, 2, 1, 2, 1]) follow(lab, `fresh&keep&rate=${rate}&step=end`, "rates");
  assert.deepEqual(
    lab.document.notes.kept.map(({ settings }) => settings.rate),
    [1, 2],
  );
});
