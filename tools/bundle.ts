// Writes dist/ from www/ and the compiled core.
import { mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { type BuildOptions, build, type Plugin } from "esbuild";
import { minify } from "terser";
import { classicScript, inlineScript, labPage } from "../www/share/page.js";
import { en } from "../www/wording/en.js";
import { zh } from "../www/wording/zh.js";

const read = (path: string): string => readFileSync(path, "utf8");

const styles: Plugin = {
  name: "styles",
  setup(bundler) {
    bundler.onLoad({ filter: /\.css$/ }, async ({ path }) => ({
      loader: "text",
      contents: await bundle(path, { plugins: [] }),
    }));
  },
};

async function bundle(entry: string, options: BuildOptions = {}): Promise<string> {
  const target = ["chrome109", "firefox113", "safari16.4"];
  const { outputFiles } = await build({
    entryPoints: [entry],
    bundle: true,
    minify: true,
    legalComments: "none",
    target,
    plugins: [styles],
    ...options,
    write: false,
  });
  return outputFiles[0]?.text.trim() ?? "";
}

/** The public types, after the generated ones that they refer to. The core's functions stay private. */
function types(): string {
  const generated = read("www/generated/core.d.ts").split(/^export (?:class|function) /m)[0];
  const api = read("www/api.ts")
    .replace(/^(\/\/ |import ).*\n/gm, "")
    .split("\n");
  const values = "export function init(): Promise<void>;\nexport const Trainer: TrainerClass;\n";
  return [api[0], generated?.replace(/\/\*\*(?:(?!\*\/)[\s\S])*\*\/\s*$/, ""), ...api.slice(1), values].join("\n");
}

const banner =
  "/*! backprop-lab, MIT licence. Includes lit-html (BSD-3-Clause, Google LLC), hucre and fflate (MIT). */";
const code = await bundle("www/index.ts", {
  format: "iife",
  globalName: "api",
  // lit-html's build for Node loads without a DOM, and is the same in a browser.
  platform: "neutral",
  conditions: ["node"],
  loader: { ".lzma": "base64" },
});
// Terser saves a little more. Lines are kept short because Node prints the whole line of an uncaught error.
const { code: wrapped = "" } = await minify(
  `function backpropLabBundle(){${code}return{init:api.init,Trainer:api.Trainer}}`,
  {
    ecma: 2020,
    compress: { passes: 2 },
    format: { ascii_only: true, max_line_len: 1500, comments: false },
  },
);
const bundled = wrapped.replace("{", `{${banner}`);
const script = classicScript(bundled);
const course = await bundle("www/course/main.ts", { format: "iife" });
const courseStyle = await bundle("www/course/course.css", { plugins: [] });
const noScript = `${en.noScript} ${zh.noScript}`;

const files = {
  "backprop-lab.js": script,
  "backprop-lab.mjs": `export const{init,Trainer}=(${bundled})();`,
  "backprop-lab.d.mts": types(),
  "course.js": course,
  "embed.html": labPage(script, { title: en.title, noScript }),
  "index.html": read("index.html")
    .replace(/<p id="unbuilt">.*?<\/p>/s, `<p id="unbuilt">${noScript}</p>`)
    .replace(/<!--.*?-->/gs, "")
    .replace(/<link rel="stylesheet".*>/, () => `<style>${courseStyle}</style>`)
    .replace(/<script src="dist\/(.*?)"><\/script>/g, (_, name) =>
      inlineScript(name === "course.js" ? course : script),
    ),
};

rmSync("dist", { recursive: true, force: true });
mkdirSync("dist");
for (const [name, text] of Object.entries(files)) writeFileSync(`dist/${name}`, text);
console.error(`dist/backprop-lab.js: ${(gzipSync(script).length / 1000).toFixed(1)} KB gzipped`);
