// The exported NumPy script holds only what its run uses, and still gives that run's cost.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { before, test } from "node:test";
import { createState } from "../../www/api/state.js";
import { numpyScript } from "../../www/files/export/numpy.js";
import { init, Trainer } from "../../www/index.js";

before(() => init());

const PARTS = ["L1", "L2", "prepare", "# encode", "# fill", "# scale"];

for (const [config, used] of [
  [{ lesson: "textbook" }, []],
  [{ lesson: "textbook", l1: 0.1 }, ["L1"]],
  [{ lesson: "iris-softmax", l2: 0.1 }, ["L2", "prepare", "# scale"]],
  [{ data: { table: "a,b,y\n1,red,0\n,blue,1\n3,green,0\n5,red,1" }, testShare: 0 }, PARTS.slice(2)],
]) {
  test(`the script for ${JSON.stringify(config)} has ${used.join(", ") || "nothing spare"}`, () => {
    const script = numpyScript(createState(config).run.export());
    assert.deepEqual(
      PARTS.filter((part) => script.includes(part)),
      used,
    );
    const printed = execFileSync("python3", ["-", "5"], { input: script, encoding: "utf8" });
    const trainer = new Trainer(config);
    trainer.run(5);
    const cost = Number(/training cost (.*)/.exec(printed)[1]);
    assert.ok(Math.abs(cost - trainer.evaluate().train.cost) < 1e-10, printed);
  });
}
