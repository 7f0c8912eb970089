// The engine, started from the page's own source.
import assert from "node:assert/strict";
import { test } from "node:test";
import { init, Trainer } from "../../www/index.js";

test("the engine starts with no DOM, and makes the textbook's update", async () => {
  assert.equal(typeof document, "undefined");
  await init();
  const { gradients } = new Trainer({ lesson: "textbook" }).step();
  assert.equal(gradients[0].weights[0][0].toFixed(4), "-0.1428");
});
