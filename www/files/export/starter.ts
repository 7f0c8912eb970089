// The script that a student fills in: the arrays of one update, two empty functions, and a line that prints.
import { Printer } from "../../formula/printer.js";
import { textPen } from "../../formula/text.js";
import type { ArrayLayout, Settings, Starter } from "../../generated/core.js";
import type { Words } from "../../wording/index.js";
import { indented, matrix, penaltyLines, transposed } from "./python.js";

function parameterLines({ parameters }: Starter, layout: ArrayLayout): string[] {
  return parameters.flatMap(({ weights, biases }, place) => {
    const ofWeights = `"W${place + 1}": ${matrix(layout === "ng" ? weights : transposed(weights), 8)},`;
    const ofBiases = `"b${place + 1}": ${matrix(layout === "ng" ? transposed([biases]) : [biases], 8)},`;
    return biases.length ? [ofWeights, ofBiases] : [ofWeights];
  });
}

export function starterScript(starter: Starter, settings: Settings, layout: ArrayLayout, words: Words): string {
  const say = words.code.script;
  const printer = new Printer(textPen, words, 4);
  const rows = (values: number[][]): string => matrix(layout === "ng" ? transposed(values) : values);
  const forward = starter.forward.map((line) => printer.equation(line, false).join(" "));
  const layers = settings.layers.map(({ activation }, place) => say.layer(place + 1, words.activations[activation]));
  const labels = starter.parameters.flatMap(({ biases }, place) =>
    (biases.length ? ["dW", "db"] : ["dW"]).map((name) => `"${name}${place + 1}"`),
  );
  const isSoftmax = settings.layers.at(-1)?.activation === "softmax";
  const loss = say.losses[isSoftmax && settings.loss === "cross-entropy" ? "softmax" : settings.loss];
  const penalties = (["l1", "l2"] as const).filter((key) => settings[key] > 0);
  const cost = [say.cost[settings.reduction], loss, ...penalties.map((key) => say.penalties[key])];
  const shape = [starter.inputs[0]?.length, ...settings.layers.map(({ units }) => units)].join("-");
  const activations = settings.layers.slice(-2).map(({ activation }) => words.activations[activation]);
  const choices = [shape, ...activations, words.losses[settings.loss], `L2 ${settings.l2}`];
  return `"""${say.title}

${say.task}
${say.choices(choices.join(", "))}
"""
import numpy as np

np.set_printoptions(threshold=100_000)

# ${say.layouts[layout]}
X = ${rows(starter.inputs)}
Y = ${rows(starter.targets)}
m = ${starter.inputs.length}  # ${say.rows}

parameters = {
${indented(parameterLines(starter, layout))}
}
RATE = ${settings.rate}  # ${say.rate}
${penaltyLines(settings)}

def forward(X, parameters):
    """${say.forward}

${indented(forward.length ? forward : layers)}
    """
    raise NotImplementedError("${say.write("forward")}")


def backward(X, Y, parameters, cache):
    """${say.backward}

${indented([...cost, "", say.keys(labels.join(", "))])}
    """
    raise NotImplementedError("${say.write("backward")}")


print(backward(X, Y, parameters, forward(X, parameters)))
`;
}
