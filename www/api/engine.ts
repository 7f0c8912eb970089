// Starts the wasm module, which all the labs on a page share.

import { fromBase64, gunzip } from "../bytes.js";
import start from "../generated/core.js";
import packed from "../generated/core.wasm";
import { LabError } from "./errors.js";

let starting: Promise<void> | undefined;
let started = false;

/** Call it, and wait, before making a `Trainer`. Calling it again is harmless. */
export function init(): Promise<void> {
  starting ??= instantiate();
  return starting;
}

export function isStarted(): boolean {
  return started;
}

async function instantiate(): Promise<void> {
  try {
    await start({ module_or_path: await gunzip(fromBase64(packed)) });
    started = true;
  } catch {
    throw new LabError({ code: (await isBlocked()) ? "blocked" : "old-browser" });
  }
}

/** A browser that refuses even the empty module has been told to; otherwise it lacks something newer. */
async function isBlocked(): Promise<boolean> {
  if (typeof WebAssembly === "undefined") return false;
  return WebAssembly.compile(Uint8Array.of(0, 97, 115, 109, 1, 0, 0, 0)).then(
    () => false,
    () => true,
  );
}
