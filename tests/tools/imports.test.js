// `./build.sh imports`, on small projects made for each test.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { test } from "node:test";

const CLEAN = {
  "www/assets.d.ts": 'declare module "*.css";',
  "www/index.ts": 'import "./element/element.js"; export * from "./api/index.js";',
  "www/element/element.ts": 'import { html } from "lit"; import "../views/toolbar.js"; import "../styles/index.css";',
  "www/views/toolbar.ts": 'import "../lab/undo.js"; import "../files/link.js";',
  "www/lab/undo.ts": 'import "../api/index.js"; // import "../views/toolbar.js";',
  "www/files/link.ts": 'export const text = `import "../lab/undo.js"`;',
  "www/api/index.ts": 'import type { Config } from "../generated/core.js";',
  "src/lib.rs": "pub use error::{Error, Result}; pub use serde_json::Value; pub use train::Run as Trainer;",
  "src/api.rs": "use crate::Trainer;",
  "src/web/mod.rs": "use crate::{api, tutor::{self, Mark}};",
  "src/tutor/mod.rs": "use crate::explain::Formula;",
  "src/explain/mod.rs": "use super::train::Run;",
  "src/train/mod.rs": "use crate::{Result, Value, data::Table};",
  "src/data/table/cells.rs": "use super::super::Table; use crate::math::*;",
  "src/math/mod.rs": `/// See [crate::train].
    fn f<'a>(_: &'a str) -> char { g("crate::web", r#"" crate::web"#, '}'); '"' }
    mod tests { use super::*; use super::super::Error; }`,
  "src/error.rs": "use crate::limits::Limit;",
  "src/limits.rs": "",
};

/** The problems that are printed for the clean project with these files added or replaced. */
function problemsWith(changes) {
  const root = mkdtempSync(join(tmpdir(), "imports-"));
  for (const [path, text] of Object.entries({ ...CLEAN, ...changes })) {
    mkdirSync(dirname(join(root, path)), { recursive: true });
    writeFileSync(join(root, path), text);
  }
  const { status, stderr } = spawnSync("bash", ["build.sh", "imports", root], { encoding: "utf8" });
  rmSync(root, { recursive: true });
  const problems = stderr.split("\n").filter((line) => /^(www|src)\//.test(line));
  assert.equal(status, problems.length ? 1 : 0, stderr);
  return problems;
}

test("a clean project passes, whatever its comments and strings say", () => {
  assert.deepEqual(problemsWith({}), []);
});

test("TypeScript may not import upward, in any spelling", () => {
  const imports = [
    'import type { A } from "../views/toolbar.js";',
    'export { b } from "../views/toolbar.js";',
    'type C = import("../views/toolbar.js").C;',
    'const d = () => import("../views/toolbar.js");',
  ];
  assert.deepEqual(
    problemsWith({ "www/lab/up.ts": imports.join("\n") }),
    [1, 2, 3, 4].map((line) => `www/lab/up.ts:${line}: lab may not import views (../views/toolbar.js)`),
  );
});

test("Rust may not import upward, in any spelling", () => {
  const imports = [
    "use crate::{Error, train::{Run}};",
    "use crate::Trainer;",
    "use super::super::train;",
    "fn f() { crate::train::run::<f64>() }",
    "mod tests { use super::super::super::train; }",
  ];
  const problems = problemsWith({ "src/network/up.rs": imports.join("\n") });
  assert.deepEqual(
    problems.map((problem) => problem.split(" (")[0]),
    [1, 2, 3, 4, 5].map((line) => `src/network/up.rs:${line}: network may not import train`),
  );
});

test("siblings may not import each other", () => {
  const changes = {
    "www/lab/save.ts": 'import "../files/link.js";\nimport "../styles/index.css";',
    "src/plot/mod.rs": "use crate::explain;",
  };
  assert.deepEqual(problemsWith(changes), [
    "www/lab/save.ts:1: lab may not import files (../files/link.js)",
    "www/lab/save.ts:2: lab may not import styles (../styles/index.css)",
    "src/plot/mod.rs:1: plot may not import explain (crate::explain)",
  ]);
});

test("a circle is refused, even inside a layer or through a type", () => {
  const changes = {
    "www/lab/a.ts": 'import "./b.js";',
    "www/lab/b.ts": 'import type { A } from "./a.js";',
    "src/limits.rs": "use crate::Result;",
  };
  assert.deepEqual(problemsWith(changes), [
    "www/lab/b.ts:1: a circle: www/lab/a.ts -> www/lab/b.ts -> www/lab/a.ts",
    "src/limits.rs:1: a circle: error -> limits -> error",
  ]);
});

test("what is in no layer is refused", () => {
  const changes = { "www/helpers.ts": "", "src/misc/mod.rs": "", "src/math/all.rs": "use crate::*;" };
  assert.deepEqual(problemsWith(changes), [
    'www/helpers.ts: "helpers" is not a layer in tools/check-imports.ts',
    "src/math/all.rs:1: crate::* is in no layer",
    'src/misc/mod.rs: "misc" is not a layer in tools/check-imports.ts',
  ]);
});
