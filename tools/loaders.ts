// How an import of a style sheet or of the module becomes a string, as www/assets.d.ts declares.
import { readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { build, type Plugin } from "esbuild";

export const BROWSERS = ["chrome109", "firefox113", "safari16.4"];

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
  return [styles, wasm];
}
