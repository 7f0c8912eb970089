// The run as a NumPy script to teach from: every layer's lines are written out, as the matrix notation has them.
import { biasKindOf } from "../../api/catalogue.js";
import type { Export, LayerParameters, LayerSpec } from "../../generated/core.js";
import { batchesSection, dataSection, header, indented, literal, matrix, partsOf, transposed } from "./python.js";

/** A definition's code, for one layer: Z is Z2 in layer 2. */
const inLayer = (code: string, layer: number): string => code.replace(/\b(Z|A|dA)\b/g, `$1${layer}`);

const incoming = (layer: number): string => (layer === 1 ? "X" : `A${layer - 1}`);

function dictionary(name: string, layers: LayerParameters[]): string {
  const lines = layers.flatMap(({ weights, biases }, place) => [
    `"W${place + 1}": ${matrix(weights, 8)},`,
    ...(biases.length ? [`"b${place + 1}": ${matrix(transposed([biases]), 8)},`] : []),
  ]);
  return `${name} = {\n${indented(lines)}\n}\n`;
}

class Writer {
  readonly layers: LayerSpec[];
  /** Layers count from 1, as in their names. */
  readonly numbers: number[];
  readonly last: number;
  readonly overRows: string;

  constructor(readonly run: Export) {
    this.layers = run.settings.layers;
    this.numbers = this.layers.map((_, place) => place + 1);
    this.last = this.layers.length;
    this.overRows = run.settings.reduction === "mean" ? " / m" : "";
  }

  bias(layer: number): string {
    return biasKindOf(this.layers[layer - 1] as LayerSpec);
  }

  names(layer: number): string[] {
    return this.bias(layer) === "none" ? [`W${layer}`] : [`W${layer}`, `b${layer}`];
  }

  /** The line that takes these out of a dictionary. */
  unpack(names: string[], from: string): string {
    return `${names.join(", ")} = ${names.map((name) => `${from}["${name}"]`).join(", ")}`;
  }

  activation(layer: number): Export["activationCode"][number] {
    return this.run.activationCode[layer - 1] as Export["activationCode"][number];
  }

  forward(): string[] {
    const lines = this.numbers.flatMap((layer) => [
      this.unpack(this.names(layer), "parameters"),
      `Z${layer} = W${layer} @ ${incoming(layer)}${this.bias(layer) === "none" ? "" : ` + b${layer}`}`,
      `A${layer} = ${inLayer(this.activation(layer).numpy, layer)}  # ${this.layers[layer - 1]?.activation}`,
      "",
    ]);
    const kept = this.numbers.flatMap((layer) => [`Z${layer}`, `A${layer}`]);
    return [...lines, `return {${kept.map((name) => `"${name}": ${name}`).join(", ")}}`];
  }

  cost(): string[] {
    const { lossCode, lossCancelsSlope, settings } = this.run;
    const weights = this.numbers.map((layer) => `parameters["W${layer}"]`).join(", ");
    const terms = [settings.l1 > 0 && "L1 * np.abs(W).sum()", settings.l2 > 0 && "L2 / 2 * (W**2).sum()"].filter(
      Boolean,
    );
    const note = lossCancelsSlope ? "  # Cross-entropy is worked from Z, so that it never meets log(0)." : "";
    return [
      ...(this.overRows ? ["m = X.shape[1]"] : []),
      "cache = forward(X)",
      this.unpack([`${lossCancelsSlope ? "Z" : "A"}${this.last}`], "cache"),
      `loss = ${inLayer(lossCode.numpy, this.last)}${note}`,
      ...(terms.length ? [`penalty = sum(${terms.join(" + ")} for W in [${weights}])`] : []),
      `return loss.sum()${this.overRows}${terms.length ? " + penalty" : ""}`,
    ];
  }

  deltaLines(layer: number): string[] {
    const { lossCode, lossCancelsSlope } = this.run;
    const ofLoss = inLayer(lossCode.numpyDelta, layer);
    const throughSlope = `dZ${layer} = ${inLayer(this.activation(layer).numpyBack, layer)}`;
    if (layer < this.last) return [`dA${layer} = parameters["W${layer + 1}"].T @ dZ${layer + 1}`, throughSlope];
    if (lossCancelsSlope) return [`dZ${layer} = ${ofLoss}  # The activation's slope cancels against the loss.`];
    return [`dA${layer} = ${ofLoss}`, throughSlope];
  }

  gradientLines(layer: number): string[] {
    const { l1, l2 } = this.run.settings;
    const weights = `parameters["W${layer}"]`;
    const penalty = `${l1 > 0 ? ` + L1 * np.sign(${weights})` : ""}${l2 > 0 ? ` + L2 * ${weights}` : ""}`;
    const axis = this.bias(layer) === "shared" ? "" : "axis=1, ";
    const lines = [
      `dW${layer} = dZ${layer} @ ${incoming(layer)}.T${this.overRows}${penalty}`,
      `db${layer} = dZ${layer}.sum(${axis}keepdims=True)${this.overRows}`,
    ];
    return lines.slice(0, this.names(layer).length);
  }

  backward(): string[] {
    const cached = this.numbers.map((layer) => this.unpack([`Z${layer}`, `A${layer}`], "cache"));
    const lines = [...this.numbers]
      .reverse()
      .flatMap((layer) => [...this.deltaLines(layer), ...this.gradientLines(layer), ""]);
    const found = this.numbers.flatMap((layer) => this.names(layer)).map((name) => `"d${name}": d${name}`);
    return [...(this.overRows ? ["m = X.shape[1]"] : []), ...cached, "", ...lines, `return {${found.join(", ")}}`];
  }

  trained(): string {
    const weights = this.numbers.map((layer) => `W${layer}`);
    return this.run.settings.trainBiases ? "parameters" : literal(weights);
  }
}

export function numpyScript(run: Export): string {
  const writer = new Writer(run);
  const memories = run.memory.map((layers, place) => dictionary("MV"[place] as string, layers));
  const parts = partsOf(run);
  const columns = parts.map(({ ending }) => `X${ending}, Y${ending} = X${ending}.T, Y${ending}.T\n`);
  const reports = parts.map(({ name, ending }) => `    print("${name} cost", cost(X${ending}, Y${ending}))\n`);
  return `${header(run, "")}

# A sigmoid of a very negative Z meets exp(-Z) = inf, and rightly gives 0.
np.seterr(over="ignore")


def forward(X):
    """From the inputs to the outputs. Each row of data is a column, and W is (units, inputs)."""
${indented(writer.forward())}


def cost(X, Y):
${indented(writer.cost())}


def backward(X, Y, cache):
    """From the outputs back to the first layer. dW1 is the derivative of the cost by W1, and has its shape."""
${indented(writer.backward())}


def update(gradients, t):
    """Moves each parameter against its gradient. It is the optimizer's update number t."""
    for name in ${writer.trained()}:
        gradient = gradients["d" + name]
        ${run.optimizerCode.numpy.join("\n        ")}


# The rest is this run's own: its parameters, its data, and the order of its batches.
${dictionary("parameters", run.parameters)}${memories.length ? `\n# What the optimizer remembers.\n${memories.join("")}` : ""}
${dataSection(run)}
${columns.join("")}
${batchesSection(run)}


if __name__ == "__main__":
    for t, rows in enumerate(islice(batches(), UPDATES), AGE + 1):
        cache = forward(X[:, rows])
        update(backward(X[:, rows], Y[:, rows], cache), t)

${reports.join("")}`;
}
