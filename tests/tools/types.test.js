// The types that the npm package ships.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { test } from "node:test";

test("the package's types compile by themselves", () => {
  const options = ["--ignoreConfig", "--strict", "--noEmit", "--target", "es2022", "--module", "nodenext"];
  const { status, stdout } = spawnSync("npx", ["tsc", ...options, "dist/backprop-lab.d.mts"], { encoding: "utf8" });
  assert.equal(status, 0, stdout);
});
