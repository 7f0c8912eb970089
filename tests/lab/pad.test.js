// How well drawings are read by the network of the digits lesson.
import assert from "node:assert/strict";
import { before, test } from "node:test";
import { input } from "../../www/api/errors.js";
import { createState } from "../../www/api/state.js";
import { init } from "../../www/index.js";
import { Facts } from "../../www/lab/facts.js";
import { PLACES, strokesOf, UNSEEN } from "../browser/support/strokes.js";

before(() => init());

test("strokes that nothing was tuned on are read rightly 8 times in 10, at each size and place", () => {
  for (const seed of [1, 2, 3]) {
    const state = createState({ lesson: "digits", seed });
    state.run.run(input("run", 550));
    const facts = new Facts(state);
    for (const place of PLACES) {
      const isRead = ([digit, path]) => {
        const strokes = strokesOf(path, place).map((stroke) =>
          stroke.map((at) => at.map((share) => Math.round(1000 * share))),
        );
        return facts.readImage({ strokes, toward: null }).predicted === digit;
      };
      const right = UNSEEN.filter(isRead).length;
      assert.ok(right >= 0.8 * UNSEEN.length, `seed ${seed}, at ${place}: ${right} of ${UNSEEN.length}`);
    }
  }
});
