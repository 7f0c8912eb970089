// Writes dist/ from www/ and the compiled core. With the argument "debug", nothing is minified.
import { mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { type BuildOptions, build } from "esbuild";
import { minify } from "terser";
import { classicScript, inlineScript, labPage } from "../www/files/page.js";
import { ENGLISH, LANGUAGES } from "../www/wording/index.js";
import { courseLoader } from "./course/read.js";
import { BROWSERS, loaders } from "./loaders.js";

const isDebug = process.argv[2] === "debug";

const read = (path: string): string => readFileSync(path, "utf8");

async function bundle(entry: string, options: BuildOptions = {}): Promise<string> {
  const { outputFiles } = await build({
    entryPoints: [entry],
    bundle: true,
    minify: !isDebug,
    legalComments: "none",
    target: BROWSERS,
    // A tagged template cannot be escaped, because its tag sees the raw text. Lowered to strings, it can.
    // The lowered form is still one frozen array for each place, with the `raw` that Lit checks for.
    supported: { "template-literal": false },
    plugins: loaders(isDebug),
    ...options,
    write: false,
  });
  return outputFiles[0]?.text.trim() ?? "";
}

/**
 * Writes a script in ASCII, because a browser reads it in the encoding of the host page. Terser, unlike esbuild,
 * escapes regular expressions too. Lines are kept short because Node prints the whole line of an uncaught error.
 */
async function finish(script: string): Promise<string> {
  const { code = "" } = await minify(script, {
    ecma: 2020,
    compress: isDebug ? false : { passes: 2 },
    mangle: !isDebug,
    format: { ascii_only: true, beautify: isDebug, max_line_len: 1500, comments: false },
  });
  return code;
}

/** The public types, after the generated ones that they refer to. The core's functions stay private. */
function types(): string {
  const generated = read("www/generated/core.d.ts").split(/^export (?:class|function) /m)[0];
  const api = read("www/api/types.ts")
    .replace(/^(\/\/ .*|import [^;]*;)\n/gm, "")
    .split("\n");
  const values =
    "export function init(): Promise<void>;\nexport const Trainer: TrainerClass;\nexport const differentiate: Differentiate;\n";
  return [api[0], generated?.replace(/\/\*\*(?:(?!\*\/)[\s\S])*\*\/\s*$/, ""), ...api.slice(1), values].join("\n");
}

const banner =
  "/*! backprop-lab, MIT licence. Includes Lit (BSD-3-Clause, Google LLC), idb (ISC, Jake Archibald), d3-contour (ISC, Mike Bostock), dagre, hucre and fflate (MIT), and a subset of STIX Two Math (Copyright 2001-2021 The STIX Fonts Project Authors; SIL Open Font License 1.1, https://openfontlicense.org). */";
const code = await bundle("www/index.ts", {
  format: "iife",
  globalName: "api",
  // The machinery of a panic alone fills the usual ten frames.
  banner: { js: isDebug ? "Error.stackTraceLimit = 50;" : "" },
});
const wrapped = await finish(
  `function backpropLabBundle(){${code}return{init:api.init,Trainer:api.Trainer,differentiate:api.differentiate}}`,
);
const bundled = wrapped.replace("{", `{${banner}`);
const script = classicScript(bundled);
const course = await finish(await bundle("www/course/main.ts", { format: "iife", plugins: [courseLoader] }));
const courseStyle = await bundle("www/course/course.css", { plugins: [] });
const noScript = LANGUAGES.map((words) => words.noScript).join(" ");

const files = {
  "backprop-lab.js": script,
  "backprop-lab.mjs": `export const{init,Trainer,differentiate}=(${bundled})();`,
  "backprop-lab.d.mts": types(),
  "FONT-LICENSE.txt": read("node_modules/@fontsource/stix-two-math/LICENSE"),
  "course.js": course,
  "embed.html": labPage(script, { title: ENGLISH.title, noScript }),
  "index.html": read("index.html")
    .replace(/<p id="unbuilt">.*?<\/p>/s, `<p id="unbuilt">${noScript}</p>`)
    .replace(/<!--.*?-->/gs, "")
    .replace(/<link rel="stylesheet".*>/, () => `<style>${courseStyle}</style>`)
    .replace(/<script src="dist\/(.*?)"><\/script>/g, (_, name) =>
      inlineScript(name === "course.js" ? course : script),
    ),
};

for (const [name, text] of Object.entries(files)) {
  const at = /\.m?js$/.test(name) ? text.search(/\P{ASCII}/u) : -1;
  if (at >= 0) throw new Error(`${name} is not ASCII at: ${text.slice(at, at + 80)}`);
}

rmSync("dist", { recursive: true, force: true });
mkdirSync("dist");
for (const [name, text] of Object.entries(files)) writeFileSync(`dist/${name}`, text);
const size = isDebug ? "a debug build" : `${(gzipSync(script).length / 1000).toFixed(1)} KB gzipped`;
console.error(`dist/backprop-lab.js: ${size}`);
