// The run as a NumPy script, with backpropagation written out.
import type { Export } from "../../generated/core.js";
import {
  batchesSection,
  dataSection,
  hasOwnBiases,
  header,
  literal,
  overRows,
  parametersSection,
  partsOf,
} from "./python.js";

export function numpyScript(run: Export): string {
  const { settings, activationCode, lossCode, optimizerCode } = run;
  const names = settings.layers.map(({ activation }) => activation);
  const functions = activationCode.map(
    ({ numpy, numpyBack }, layer) => `    "${names[layer]}": (lambda z: ${numpy}, lambda da, z, a: ${numpyBack}),\n`,
  );
  const all = "enumerate(gradients(X[rows], Y[rows]))";
  const reports = partsOf(run).map(({ name, ending }) => `print("${name} cost", cost(X${ending}, Y${ending}))\n`);
  const isUsual = hasOwnBiases(settings);
  const added = isUsual ? "biases" : "(biases if biases.size else 0)";
  const ofBiases = isUsual
    ? "delta.sum(0)"
    : "(delta.sum(0) if biases.size > 1 else np.full(biases.shape, delta.sum()))";
  const reduced = overRows(settings);
  return `${header(run, "")}
LAYERS = ${literal(names)}

# Each activation, and how it passes a derivative back.
ACTIVATIONS = {
${[...new Set(functions)].join("")}}

${parametersSection(run)}
${dataSection(run)}

${batchesSection(run)}

def forward(x):
    zs, outputs = [], [x]
    for name, weights, biases in zip(LAYERS, P[::2], P[1::2]):
        zs.append(outputs[-1] @ weights.T + ${added})
        outputs.append(ACTIVATIONS[name][0](zs[-1]))
    return zs, outputs

def cost(x, y):
    (*_, z), (*_, a) = forward(x)
    return np.sum(${lossCode.numpy})${reduced} + sum(L1 * np.abs(w).sum() + L2 / 2 * np.sum(w**2) for w in P[::2])

def gradients(x, y):
    zs, outputs = forward(x)
    z, a, found = zs[-1], outputs[-1], []
    back = ACTIVATIONS[LAYERS[-1]][1]
    delta = ${lossCode.numpyDelta}
    for layer in reversed(range(len(LAYERS))):
        ${isUsual ? "weights = P[2 * layer]" : "weights, biases = P[2 * layer], P[2 * layer + 1]"}
        found[:0] = delta.T @ outputs[layer]${reduced} + L1 * np.sign(weights) + L2 * weights, ${ofBiases}${reduced}
        if layer > 0:
            delta = ACTIVATIONS[LAYERS[layer - 1]][1](delta @ weights, zs[layer - 1], outputs[layer])
    return found

for t, rows in enumerate(islice(batches(), UPDATES), AGE + 1):
    for i, g in ${settings.trainBiases ? all : `list(${all})[::2]`}:
        ${optimizerCode.numpy.join("\n        ")}

${reports.join("")}`;
}
