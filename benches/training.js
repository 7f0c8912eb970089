// Nanoseconds for one training row, beside the JavaScript libraries, all in one page.

/** [name, layer sizes, hidden activation, batch, loss, goal] */
const WORKLOADS = [
  ["xor", [2, 2, 1], "sigmoid", 1, "squared", 2],
  ["iris", [4, 10, 1], "tanh", 90, "cross-entropy", 10],
  ["colic", [21, 21, 1], "sigmoid", 1, "squared", 8],
  ["spiral", [2, 8, 8, 1], "tanh", 10, "cross-entropy", 10],
  ["digits", [64, 64, 10], "relu", 32, "cross-entropy", 12],
  ["wide", [64, 128, 128, 10], "relu", 128, "cross-entropy", 2],
  ["images", [784, 64, 10], "relu", 64, "cross-entropy", 2],
  ["odd widths", [33, 47, 19, 3], "relu", 24, "cross-entropy", 8],
  ["deep and narrow", [9, 12, 12, 12, 12, 12, 12, 4], "tanh", 16, "cross-entropy", 8],
  ["batches of 7", [13, 29, 5], "sigmoid", 7, "cross-entropy", 8],
  ["single rows", [7, 15, 6, 3], "tanh", 1, "cross-entropy", 8],
];

const SCRIPTS = [
  "brain.js/dist/browser.js",
  "convnetjs/build/convnet.js",
  "@tensorflow/tfjs/dist/tf.min.js",
  "@tensorflow/tfjs-backend-wasm/dist/tf-backend-wasm.min.js",
];

export async function training(open, report) {
  const page = await open("");
  for (const script of SCRIPTS) await page.addScriptTag({ url: `benches/node_modules/${script}` });
  await page.addScriptTag({ url: "benches/peers.js" });
  for (const [name, sizes, activation, batch, loss, goal] of WORKLOADS) {
    const { ours, ...peers } = await page.evaluate((workload) => timeAll(workload), { sizes, activation, batch, loss });
    const times = Object.entries({ ours, ...peers }).map(([library, time]) => `${library} ${Math.round(time)}`);
    report(
      `${name}: ${sizes.join("-")} ${activation}, batch ${batch}`,
      Math.min(...Object.values(peers)) / ours,
      "×",
      `≥ ${goal}`,
      `ns a row: ${times.join(", ")}`,
    );
  }
  await page.close();
}
