// The run as a PyTorch script, and as the nearest call of scikit-learn.
import type { Activation, Export, Optimizer, Recipe } from "../../generated/core.js";
import { arrays } from "./numpy.js";
import { batchesSection, dataSection, header } from "./python.js";

const TORCH: Record<Activation, string> = {
  linear: "lambda z: z",
  step: "lambda z: (z > 0) + 0 * z",
  sigmoid: "torch.sigmoid",
  tanh: "torch.tanh",
  relu: "torch.relu",
  "leaky-relu": "F.leaky_relu",
  maxout: "lambda z: torch.where(z[:, 1::2] > z[:, ::2], z[:, 1::2], z[:, ::2])",
  softmax: "lambda z: z.softmax(1)",
};

export function torchScript(run: Export, recipe: Recipe): string {
  const names = (recipe.layers ?? []).map(({ activation }) => activation);
  const optimizers: Record<Optimizer, [string, string]> = {
    sgd: [`SGD(trained, lr=${recipe.rate})`, ""],
    momentum: [`SGD(trained, lr=${recipe.rate}, momentum=0.9)`, '"momentum_buffer": torch.tensor(M[i])'],
    adam: [
      `Adam(trained, lr=${recipe.rate})`,
      `"step": torch.tensor(${run.age}.0), "exp_avg": torch.tensor(M[i]), "exp_avg_sq": torch.tensor(V[i])`,
    ],
  };
  const [optimizer, memory] = optimizers[recipe.optimizer ?? "sgd"];
  const entropy = names.at(-1) === "softmax" ? "cross_entropy" : "binary_cross_entropy_with_logits";
  const stride = recipe.trainBiases ? 1 : 2;
  return `${header("\nimport torch\nimport torch.nn.functional as F")}
L1, L2 = ${recipe.l1}, ${recipe.l2}
ACTIVATIONS = [${names.map((name) => TORCH[name]).join(", ")}]

# The weights of the first layer, its biases, the weights of the second, and so on.
P = ${arrays(run.parameters)}
P = [torch.tensor(p, requires_grad=True) for p in P]
${run.memory.map((memory, i) => `${"MV"[i]} = ${arrays(memory)}\n`).join("")}
${dataSection(run)}


${batchesSection(run, recipe)}


def cost(x, y):
    a, y = torch.tensor(x), torch.tensor(y)
    for activation, weights, biases in zip(ACTIVATIONS, P[::2], P[1::2]):
        z = F.linear(a, weights, biases)
        a = activation(z)
    loss = ${recipe.loss === "squared" ? '0.5 * F.mse_loss(a, y, reduction="sum")' : `F.${entropy}(z, y, reduction="sum")`}
    return loss / len(x) + sum(L1 * w.abs().sum() + L2 / 2 * w.square().sum() for w in P[::2])


trained = P${stride > 1 ? "[::2]" : ""}
optimizer = torch.optim.${optimizer}
${memory && `for i in range(0, len(P), ${stride}):\n    optimizer.state[P[i]] = {${memory}}\n`}for rows in islice(batches(), UPDATES):
    optimizer.zero_grad()
    cost(X[rows], Y[rows]).backward()
    optimizer.step()

print("training cost", cost(X, Y).item())
${run.parts[1] ? 'print("test cost", cost(X_test, Y_test).item())\n' : ""}`;
}

const SKLEARN: Partial<Record<Activation, string>> = {
  linear: "identity",
  sigmoid: "logistic",
  tanh: "tanh",
  relu: "relu",
};

/** Its networks have one hidden activation of four, and no L1 penalty. */
export function sklearnActivation({ layers = [], l1 }: Recipe): string | undefined {
  const hidden = new Set(layers.slice(0, -1).map(({ activation }) => activation));
  return l1 || hidden.size > 1 ? undefined : SKLEARN[[...hidden][0] ?? "linear"];
}

export function sklearnScript(run: Export, recipe: Recipe, epochs: number): string {
  const isClassifier = !!run.parts[0]?.classes.length;
  const model = isClassifier ? "MLPClassifier" : "MLPRegressor";
  const ends = run.parts.map((_, isTest) => (isTest ? "_test" : ""));
  const labels = run.parts.map(
    ({ classes }, i) =>
      `y${ends[i]} = ${isClassifier ? `[${classes.map(([label]) => label).join(", ")}]` : `Y${ends[i]}${run.parts[0]?.targets[0]?.length === 1 ? ".ravel()" : ""}`}`,
  );
  return `"""The nearest scikit-learn call to a run from backprop-lab.

It has the same data and settings, but draws its own starting weights, and chooses its own output layer and loss.
"""

import numpy as np
from sklearn.neural_network import ${model}

${dataSection(run)}
${labels.join("\n")}

model = ${model}(
    hidden_layer_sizes=[${(recipe.layers ?? [])
      .slice(0, -1)
      .map(({ units }) => units)
      .join(", ")}],
    activation="${sklearnActivation(recipe)}",
    solver="${recipe.optimizer === "adam" ? "adam" : "sgd"}",
    learning_rate_init=${recipe.rate},
    momentum=${recipe.optimizer === "momentum" ? 0.9 : 0},
    nesterovs_momentum=False,
    alpha=${recipe.l2} * ${run.batch},  # scikit-learn divides its penalty by the size of a batch
    batch_size=${run.batch},
    shuffle=${recipe.shuffle ? "True" : "False"},
    max_iter=${epochs},
    n_iter_no_change=${epochs},
    random_state=${recipe.seed},
).fit(X, y)

${ends.map((end) => `print("${end ? "test" : "training"} score", model.score(X${end}, y${end}))\n`).join("")}`;
}
