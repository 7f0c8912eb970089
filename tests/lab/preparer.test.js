// A large lab works out its screen between frames.
import assert from "node:assert/strict";
import { before, test } from "node:test";
import { init, Trainer } from "../../www/index.js";
import { change, show } from "../../www/lab/commands.js";
import { labAfter } from "./support/frames.js";

before(() => init());

const LARGE = {
  lesson: "playground",
  data: { shape: "circle", points: 20_000 },
  layers: [40, 40, 1].map((units) => ({ units, activation: units > 1 ? "relu" : "sigmoid" })),
};

for (const batch of [50, "all"]) {
  test(`numbers that were worked out over frames are the run's own, with a batch of ${batch}`, () => {
    const { lab, settle } = labAfter(3, { ...LARGE, batch });
    assert.ok(lab.preparation < 1);
    settle();
    assert.equal(lab.preparation, null);

    const trainer = new Trainer({ ...LARGE, batch });
    trainer.run(3);
    const { train, test } = lab.facts.results;
    assert.deepEqual({ train, test }, trainer.evaluate());
    assert.equal(lab.facts.curve("updates").before[1], trainer.step().cost);
    assert.deepEqual(lab.facts.health, labAfter(3, { ...LARGE, batch }).lab.facts.health);
  });
}

test("another view of the same update is ready at once, and another update is not", () => {
  const { lab, settle } = labAfter(1, LARGE);
  assert.notEqual(lab.preparation, null);
  settle();
  const { cost } = lab.facts.results.train;
  lab.execute(show({ digits: 6 }));
  assert.equal(lab.preparation, null);
  for (const command of [{ type: "step" }, change({ l2: 0.1 })]) {
    lab.execute(command);
    assert.notEqual(lab.preparation, null);
    settle();
    assert.notEqual(lab.facts.results.train.cost, cost);
  }
});

test("a small lab never waits", () => {
  assert.equal(labAfter(1, { lesson: "digits" }).lab.preparation, null);
});
