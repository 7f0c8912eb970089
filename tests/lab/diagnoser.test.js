// A lab proves its diagnosis between frames.
import assert from "node:assert/strict";
import { before, test } from "node:test";
import { init } from "../../www/index.js";
import { labAfter } from "./support/frames.js";

before(() => init());

test("nothing is tried until the diagnosis is asked for, and nothing is said until it is proved", () => {
  const { lab, settle } = labAfter(2100, { lesson: "horse-colic-scaled", rate: 0.0001 });
  assert.equal(settle(), 0);
  assert.equal(lab.diagnosis, null);
  assert.ok(settle() > 2);
  assert.equal(lab.diagnosis.cause, "rate-too-low");
  assert.equal(settle(), 0);
});

test("a diagnosis stands at the next step, and goes with an edit", () => {
  const { lab, settle } = labAfter(500, { lesson: "xor", rate: 0.02 });
  assert.equal(lab.diagnosis, null);
  settle();
  lab.execute({ type: "step" });
  assert.equal(lab.diagnosis.cause, "rate-too-low");
  lab.execute({ type: "configure", changes: { rate: 2 }, at: "shown-update" });
  assert.equal(lab.diagnosis, null);
  settle();
  assert.equal(lab.diagnosis, null);
});

test("an overflow is explained before any frame, and gets its remedy later", () => {
  const { lab, settle } = labAfter(2000, { lesson: "textbook", rate: 50 });
  assert.deepEqual([lab.diagnosis.cause, lab.diagnosis.remedy], ["rate-too-high", null]);
  settle();
  assert.deepEqual(lab.diagnosis.remedy.changes, [{ kind: "rate", rate: 1 }]);
});

test("closing a lab ends its trials", () => {
  const { lab, settle } = labAfter(500, { lesson: "xor", rate: 0.02 });
  assert.equal(lab.diagnosis, null);
  lab.close();
  assert.equal(settle(), 0);
});
