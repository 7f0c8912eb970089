// A page that has only the file reader and the core, under a policy that allows no workers and no requests.
import { readFileSync } from "node:fs";
import { buildSync } from "esbuild";

const ENTRY = `
  import { readTableFile } from "./www/files/table-file.ts";
  import { Input, initSync, readTable } from "./www/generated/core.js";
  import { messageOf } from "./www/api/errors.ts";
  import { words as en } from "./www/wording/en/index.ts";

  const bytesOf = (base64) => Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0));
  window.start = (wasm) => void initSync({ module: bytesOf(wasm) });
  window.read = async ({ name, base64, encoding, options }) => {
    try {
      const table = await readTableFile(new File([bytesOf(base64)], name), encoding);
      const reading = readTable(new Input("data", { table, ...options }));
      return { ...reading, message: reading.problem && messageOf(reading.problem, en) };
    } catch (error) {
      return { message: messageOf(error, en) };
    }
  };`;
const POLICY = "default-src 'none'; script-src 'nonce-reader' 'wasm-unsafe-eval'";

/** Gives a function that reads a file's bytes, and gives the reading with its problem in words as `message`. */
export async function tableReader(page) {
  const stdin = { contents: ENTRY, resolveDir: "." };
  const [script] = buildSync({ stdin, bundle: true, minify: true, write: false, logLevel: "error" }).outputFiles;
  await page.setContent(
    `<meta http-equiv="Content-Security-Policy" content="${POLICY}"><script nonce="reader">${script.text}</script>`,
  );
  await page.evaluate((wasm) => window.start(wasm), readFileSync("www/generated/core_bg.wasm", "base64"));
  return (name, bytes, { encoding, ...options } = {}) =>
    page.evaluate((file) => window.read(file), { name, base64: bytes.toString("base64"), encoding, options });
}
