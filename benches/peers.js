// Runs in the page. Each library is set up to train one workload, by its fastest public route,
// and gives a function that makes a number of epochs.
const RATE = 0.01;

function ours({ sizes, activation, batch, loss, inputs, targets }) {
  const output = sizes.at(-1) > 1 ? "softmax" : "sigmoid";
  const layers = sizes.slice(1).map((units, l) => ({ units, activation: l < sizes.length - 2 ? activation : output }));
  const trainer = new BackpropLab.Trainer({ data: { inputs, targets }, layers, loss, batch, rate: RATE });
  return (epochs) => {
    trainer.run((epochs * inputs.length) / batch);
    if (trainer.status().diverged) throw new Error("the run stopped early");
  };
}

/** Straight to its inner loop, with typed rows and no error report. */
function brainJs({ sizes, activation, inputs, targets }) {
  const net = new brain.NeuralNetwork({ hiddenLayers: sizes.slice(1, -1), activation });
  const rows = inputs.map((input, i) => ({ input: Float32Array.from(input), output: Float32Array.from(targets[i]) }));
  net.train(rows, { iterations: 1, learningRate: RATE });
  return (epochs) => {
    for (let epoch = 0; epoch < epochs; epoch++) for (const row of rows) net.trainPattern(row, false);
  };
}

function convNetJs({ sizes, activation, batch, inputs, targets }) {
  const [net, outputs] = [new convnetjs.Net(), sizes.at(-1)];
  net.makeLayers([
    { type: "input", out_sx: 1, out_sy: 1, out_depth: sizes[0] },
    ...sizes.slice(1, -1).map((units) => ({ type: "fc", num_neurons: units, activation })),
    outputs > 1 ? { type: "softmax", num_classes: outputs } : { type: "regression", num_neurons: 1 },
  ]);
  const trainer = new convnetjs.SGDTrainer(net, { learning_rate: RATE, momentum: 0, batch_size: batch });
  const rows = inputs.map((input, i) => [new convnetjs.Vol(input), outputs > 1 ? targets[i].indexOf(1) : targets[i]]);
  return (epochs) => {
    for (let epoch = 0; epoch < epochs; epoch++) for (const [input, target] of rows) trainer.train(input, target);
  };
}

/** Core operations on batches that are already tensors, which spares it the bookkeeping of `model.fit`. */
async function tensorFlow(backend, { sizes, activation, batch, inputs, targets }) {
  await tf.setBackend(backend);
  const layers = sizes
    .slice(1)
    .map((units, l) =>
      [tf.randomNormal([sizes[l], units], 0, sizes[l] ** -0.5), tf.zeros([units])].map((start) => tf.variable(start)),
    );
  const batches = Array.from({ length: inputs.length / batch }, (_, i) =>
    [inputs, targets].map((rows) => tf.tensor(rows.slice(i * batch, (i + 1) * batch))),
  );
  const optimizer = tf.train.sgd(RATE);
  const cost = ([x, y]) => {
    const z = layers.reduce((a, [weights, biases], l) => (l ? tf[activation](a) : a).matMul(weights).add(biases), x);
    return sizes.at(-1) > 1 ? tf.losses.softmaxCrossEntropy(y, z) : tf.squaredDifference(z.sigmoid(), y).mean();
  };
  return (epochs) => {
    for (let epoch = 0; epoch < epochs; epoch++)
      for (const rows of batches) optimizer.minimize(() => cost(rows), false, layers.flat());
  };
}

/** The best of seven runs of at least 40 ms, after those that find the length and warm it up. */
function nanosecondsPerRow(train, rows) {
  const times = [];
  for (let epochs = 1; times.length < 7; ) {
    const start = performance.now();
    train(epochs);
    const took = performance.now() - start;
    if (took < 40) epochs *= 2;
    else times.push((1e6 * took) / epochs / rows);
  }
  return Math.min(...times);
}

globalThis.timeAll = async (workload) => {
  await BackpropLab.init();
  tf.enableProdMode();
  tf.env().set("WASM_HAS_MULTITHREAD_SUPPORT", false);
  const { sizes, batch } = workload;
  const [rows, outputs] = [batch * Math.ceil(256 / batch), sizes.at(-1)];
  const inputs = Array.from({ length: rows }, (_, row) =>
    Array.from({ length: sizes[0] }, (_, i) => Math.sin(1e3 * Math.sin(row * sizes[0] + i + 1))),
  );
  const targets = inputs.map((_, row) =>
    Array.from({ length: outputs }, (_, k) => (outputs > 1 ? Number(row % outputs === k) : row % 2)),
  );
  const libraries = {
    ours,
    "brain.js": brainJs,
    ConvNetJS: convNetJs,
    "TF.js cpu": (data) => tensorFlow("cpu", data),
    "TF.js wasm": (data) => tensorFlow("wasm", data),
  };
  const times = {};
  for (const [name, setUp] of Object.entries(libraries))
    times[name] = nanosecondsPerRow(await setUp({ ...workload, inputs, targets }), rows);
  return times;
};

tf.wasm.setWasmPaths("/benches/node_modules/@tensorflow/tfjs-backend-wasm/dist/");
