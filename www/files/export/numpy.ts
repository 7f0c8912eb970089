// The run as a NumPy script, with backpropagation written out.
import type { Activation, Export, LayerParameters, Optimizer, Recipe } from "../../generated/core.js";
import { array, batchesSection, dataSection, header, literal } from "./python.js";

/** a from z, then ∂E/∂z from da = ∂E/∂a. */
const ACTIVATIONS: Record<Activation, [string, string]> = {
  linear: ["z", "da"],
  step: ["1.0 * (z > 0)", "0 * da"],
  sigmoid: ["np.exp(-np.logaddexp(0, -z))", "da * a * (1 - a)"],
  tanh: ["np.tanh(z)", "da * (1 - a**2)"],
  relu: ["np.maximum(z, 0)", "da * (z > 0)"],
  "leaky-relu": ["np.maximum(z, 0.01 * z)", "da * np.where(z > 0, 1, 0.01)"],
  maxout: [
    "np.maximum(z[:, ::2], z[:, 1::2])",
    "np.stack([da * (z[:, ::2] == a), da * (z[:, ::2] != a)], 2).reshape(z.shape)",
  ],
  softmax: ["np.exp(z - np.logaddexp.reduce(z, 1, keepdims=True))", "a * (da - (da * a).sum(1, keepdims=True))"],
};

const RULES: Record<Optimizer, string> = {
  sgd: "P[i] -= RATE * g",
  momentum: "M[i] = 0.9 * M[i] + g\n        P[i] -= RATE * M[i]",
  adam: `M[i], V[i] = 0.9 * M[i] + 0.1 * g, 0.999 * V[i] + 0.001 * g**2
        P[i] -= RATE * M[i] / (1 - 0.9**t) / (np.sqrt(V[i] / (1 - 0.999**t)) + 1e-8)`,
};

export function arrays(layers: LayerParameters[]): string {
  return `[\n${layers.map(({ weights, biases }) => `    ${array(weights)},\n    ${array(biases)},\n`).join("")}]`;
}

export function numpyScript(run: Export, recipe: Recipe): string {
  const names = (recipe.layers ?? []).map(({ activation }) => activation);
  const functions = [...new Set(names)].map(
    (name) => `    "${name}": (lambda z: ${ACTIVATIONS[name][0]}, lambda da, z, a: ${ACTIVATIONS[name][1]}),\n`,
  );
  const [loss, delta] =
    recipe.loss === "squared"
      ? ["0.5 * (a - y) ** 2", "ACTIVATIONS[LAYERS[-1]][1](a - y, z, a)"]
      : names.at(-1) === "softmax"
        ? ["y * (np.logaddexp.reduce(z, 1, keepdims=True) - z)", "a * y.sum(1, keepdims=True) - y"]
        : ["np.logaddexp(0, z) - y * z", "a - y"];
  return `${header("")}
RATE, L1, L2 = ${recipe.rate}, ${recipe.l1}, ${recipe.l2}
LAYERS = ${literal(names)}
# Each activation, and how it passes a derivative back.
ACTIVATIONS = {
${functions.join("")}}

# The weights of the first layer, its biases, the weights of the second, and so on.
P = ${arrays(run.parameters)}
${run.memory.map((memory, i) => `${"MV"[i]} = ${arrays(memory)}\n`).join("")}
${dataSection(run)}


${batchesSection(run, recipe)}


def forward(x):
    zs, outputs = [], [x]
    for name, weights, biases in zip(LAYERS, P[::2], P[1::2]):
        zs.append(outputs[-1] @ weights.T + biases)
        outputs.append(ACTIVATIONS[name][0](zs[-1]))
    return zs, outputs


def cost(x, y):
    (*_, z), (*_, a) = forward(x)
    return np.sum(${loss}) / len(x) + sum(L1 * np.abs(w).sum() + L2 / 2 * np.sum(w**2) for w in P[::2])


def gradients(x, y):
    zs, outputs = forward(x)
    z, a, found = zs[-1], outputs[-1], []
    delta = ${delta}
    for layer in reversed(range(len(LAYERS))):
        weights = P[2 * layer]
        found[:0] = delta.T @ outputs[layer] / len(x) + L1 * np.sign(weights) + L2 * weights, delta.mean(0)
        if layer > 0:
            delta = ACTIVATIONS[LAYERS[layer - 1]][1](delta @ weights, zs[layer - 1], outputs[layer])
    return found


for t, rows in enumerate(islice(batches(), UPDATES), ${run.age + 1}):
    for i, g in ${recipe.trainBiases ? "enumerate(gradients(X[rows], Y[rows]))" : "list(enumerate(gradients(X[rows], Y[rows])))[::2]"}:
        ${RULES[recipe.optimizer ?? "sgd"]}

print("training cost", cost(X, Y))
${run.parts[1] ? 'print("test cost", cost(X_test, Y_test))\n' : ""}`;
}
