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

/** The whole update is under `jit`. With no `Worker`, its wasm backend keeps to one thread, like the others. */
async function jaxJs(dtype, { sizes, activation, batch, inputs, targets }) {
  globalThis.Worker = undefined;
  const {
    defaultDevice,
    grad,
    init,
    jit,
    nn,
    numpy: np,
    tree,
  } = await import("/benches/node_modules/@jax-js/jax/dist/index.js");
  await init("wasm");
  defaultDevice("wasm");
  const array = (values) => np.array(values, { dtype });
  const weights = (l) =>
    Array.from({ length: sizes[l] }, (_, i) =>
      Array.from({ length: sizes[l + 1] }, (_, j) => Math.sin(i * 7 + j * 13 + 1) / sizes[l] ** 0.5),
    );
  let layers = sizes.slice(1).map((units, l) => [array(weights(l)), array(Array(units).fill(0))]);
  const batches = Array.from({ length: inputs.length / batch }, (_, i) =>
    [inputs, targets].map((rows) => array(rows.slice(i * batch, (i + 1) * batch))),
  );
  const activate = activation === "tanh" ? np.tanh : nn[activation];
  const cost = (layers, x, y) => {
    const z = layers.reduce((a, [weights, biases], l) => np.dot(l ? activate(a) : a, weights).add(biases), x);
    return sizes.at(-1) > 1
      ? nn
          .logSoftmax(z)
          .mul(y)
          .sum()
          .mul(-1 / batch)
      : np.square(nn.sigmoid(z).sub(y)).mean();
  };
  const update = jit((layers, x, y) => {
    const gradients = grad(cost)(tree.ref(layers), x, y);
    return tree.map((parameter, gradient) => parameter.sub(gradient.mul(RATE)), layers, gradients);
  });
  return (epochs) => {
    for (let epoch = 0; epoch < epochs; epoch++) for (const [x, y] of batches) layers = update(layers, x.ref, y.ref);
    if (!Number.isFinite(layers[0][0].ref.dataSync()[0])) throw new Error("jax-js overflowed");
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
    "jax-js f32": (data) => jaxJs("float32", data),
    "jax-js f64": (data) => jaxJs("float64", data),
  };
  const times = {};
  for (const [name, setUp] of Object.entries(libraries))
    times[name] = nanosecondsPerRow(await setUp({ ...workload, inputs, targets }), rows);
  return times;
};

tf.wasm.setWasmPaths("/benches/node_modules/@tensorflow/tfjs-backend-wasm/dist/");
