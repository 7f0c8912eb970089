// How an import of a style sheet, the module or the font becomes text, as www/assets.d.ts declares.
import { readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { build, type Plugin } from "esbuild";
import { mathsFaces } from "./font.js";

export const BROWSERS = ["chrome111", "firefox121", "safari17"];

export function loaders(isDebug: boolean): Plugin[] {
  const styles: Plugin = {
    name: "styles",
    setup(bundler) {
      bundler.onLoad({ filter: /\.css$/ }, async ({ path }) => {
        const options = { bundle: true, minify: !isDebug, target: BROWSERS };
        const { outputFiles } = await build({ ...options, entryPoints: [path], write: false });
        return { loader: "text", contents: outputFiles[0]?.text.trim() ?? "" };
      });
    },
  };
  const wasm: Plugin = {
    name: "wasm",
    setup(bundler) {
      bundler.onLoad({ filter: /\.wasm$/ }, ({ path }) => ({
        loader: "base64",
        contents: gzipSync(readFileSync(path), { level: isDebug ? 1 : 9 }),
      }));
    },
  };
  const font: Plugin = {
    name: "font",
    setup(bundler) {
      bundler.onResolve({ filter: /^virtual:maths-font$/ }, ({ path }) => ({ path, namespace: "font" }));
      bundler.onLoad({ filter: /./, namespace: "font" }, async () => ({
        loader: "json",
        contents: JSON.stringify(await mathsFaces()),
      }));
    },
  };
  return [styles, wasm, font];
}
