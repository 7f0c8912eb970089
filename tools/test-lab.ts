// Runs tests/lab/ in Node, with no DOM. Each test is bundled first, so that it can import the TypeScript of www/.
// Any arguments choose the files whose names contain one of them.
import { spawnSync } from "node:child_process";
import { readdirSync, rmSync } from "node:fs";
import { build } from "esbuild";
import { loaders } from "./loaders.js";

const FOLDER = "www/generated/lab-tests";

const wanted = process.argv.slice(2);
const names = readdirSync("tests/lab")
  .filter((name) => name.endsWith(".test.js"))
  .filter((name) => !wanted.length || wanted.some((part) => name.includes(part)));
if (!names.length) throw new Error(`no test in tests/lab matches "${wanted.join(" ")}"`);

rmSync(FOLDER, { recursive: true, force: true });
await build({
  entryPoints: names.map((name) => `tests/lab/${name}`),
  outdir: FOLDER,
  bundle: true,
  packages: "external",
  platform: "node",
  target: "node20",
  format: "esm",
  sourcemap: true,
  plugins: loaders(true),
});

const bundles = names.map((name) => `${FOLDER}/${name}`);
const { status } = spawnSync(process.execPath, ["--enable-source-maps", "--test", ...bundles], { stdio: "inherit" });
process.exitCode = status ?? 1;
