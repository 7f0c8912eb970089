// Every activation in the catalogue, so that a new one's Python is run as soon as it is listed.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { before, test } from "node:test";
import { definitions } from "../../www/api/catalogue.js";
import { input } from "../../www/api/errors.js";
import { createState } from "../../www/api/state.js";
import { numpyScript } from "../../www/files/export/numpy.js";
import { init } from "../../www/index.js";

before(() => init());

const UPDATES = 20;
const PRINT = "import json; print(json.dumps([x for p in parameters.values() for x in p.ravel().tolist()]))";

test("with each activation, the NumPy script makes the same updates within 1e-9", () => {
  for (const { name, mixesUnits } of definitions().activations) {
    const layers = [
      { units: 3, activation: mixesUnits ? "tanh" : name },
      { units: 3, activation: mixesUnits ? name : "sigmoid" },
    ];
    const { run } = createState({ lesson: "iris-softmax", layers, loss: "squared" });
    const script = `${numpyScript(run.export())}\n${PRINT}`;
    const printed = execFileSync("python3", ["-", String(UPDATES)], { input: script, encoding: "utf8" });
    run.run(input("run", UPDATES));
    const ours = run.parameters().flatMap(({ weights, biases }) => [...weights.flat(), ...biases]);
    const theirs = JSON.parse(printed.trim().split("\n").at(-1));
    assert.equal(theirs.length, ours.length, name);
    assert.ok(
      ours.every((value, place) => Math.abs(value - theirs[place]) < 1e-9),
      `${name}: ${ours} in the lab, and ${theirs} in NumPy`,
    );
    run.free();
  }
});
