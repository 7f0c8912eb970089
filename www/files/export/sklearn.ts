// The nearest call of scikit-learn to a run.
import { definitionOf } from "../../api/catalogue.js";
import type { Export, ExportPart, Settings } from "../../generated/core.js";
import { dataSection, hasOwnBiases, literal, momentumLine, partsOf } from "./python.js";

/** Its networks have one hidden activation of a few, a bias for each unit, averaged rows and no L1 penalty. */
export function sklearnActivation(settings: Settings): string | null {
  const { layers, l1, reduction } = settings;
  const [activation = "linear", ...others] = new Set(layers.slice(0, -1).map((layer) => layer.activation));
  const suits = l1 === 0 && others.length === 0 && reduction === "mean" && hasOwnBiases(settings);
  return suits ? definitionOf(activation).sklearn : null;
}

export function sklearnScript(run: Export, epochs: number): string {
  const { settings, train, batch } = run;
  const isClassifier = train.classes.length > 0;
  const model = isClassifier ? "MLPClassifier" : "MLPRegressor";
  const labels = (part: ExportPart, ending: string): string => {
    if (isClassifier) return literal(part.classes.map(({ actual }) => actual));
    return train.targets[0]?.length === 1 ? `Y${ending}.ravel()` : `Y${ending}`;
  };
  // R², which is the score of a regression, has no value for one row.
  const report = ({ part, name, ending }: ReturnType<typeof partsOf>[number]): string =>
    isClassifier || part.rows.length > 1
      ? `print("${name} score", model.score(X${ending}, y${ending}))\n`
      : `print("${name} mean squared error", np.mean((model.predict(X${ending}) - y${ending}) ** 2))\n`;
  return `"""The nearest scikit-learn call to a run from backprop-lab.

It has the same data and settings, but draws its own starting weights, and chooses its own output layer and loss.
"""
import numpy as np
from sklearn.neural_network import ${model}

${dataSection(run)}
${partsOf(run)
  .map(({ part, ending }) => `y${ending} = ${labels(part, ending)}`)
  .join("\n")}

${momentumLine(settings)}model = ${model}(
    hidden_layer_sizes=${literal(settings.layers.slice(0, -1).map(({ units }) => units))},
    activation="${sklearnActivation(settings)}",
    ${run.optimizerCode.sklearn},
    learning_rate_init=${settings.rate},
    alpha=${settings.l2} * ${batch},  # scikit-learn divides its penalty by the size of a batch
    batch_size=${batch},
    shuffle=${settings.shuffle ? "True" : "False"},
    max_iter=${epochs},
    n_iter_no_change=${epochs},
    random_state=${settings.seed},
).fit(X, y)
${partsOf(run).map(report).join("")}`;
}
