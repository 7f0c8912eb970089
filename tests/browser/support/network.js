// A network with one hidden layer, a linear output and squared error, written out here so that the charts have
// something other than the engine to agree with. Parameters are [{ weights, biases }, { weights, biases }].

export const sigmoid = (z) => 1 / (1 + Math.exp(-z));

const sum = (values) => values.reduce((a, b) => a + b, 0);

function sums({ weights, biases }, inputs) {
  return weights.map((row, unit) => biases[unit] + sum(row.map((weight, input) => weight * inputs[input])));
}

export function predict([hidden, output], inputs, hiddenActivation = sigmoid) {
  return sums(output, sums(hidden, inputs).map(hiddenActivation))[0];
}

export function cost(parameters, { inputs, targets }) {
  const errors = inputs.map((row, place) => (predict(parameters, row) - targets[place][0]) ** 2 / 2);
  return sum(errors) / errors.length;
}

/** A copy with one parameter moved. A place with no input is a bias. */
export function moved(parameters, { layer, unit, input }, shift) {
  const copy = structuredClone(parameters);
  if (input === undefined) copy[layer].biases[unit] += shift;
  else copy[layer].weights[unit][input] += shift;
  return copy;
}

/** By central differences, so it shares nothing with backpropagation. */
export function derivative(parameters, data, place) {
  const nudge = 1e-6;
  return (cost(moved(parameters, place, nudge), data) - cost(moved(parameters, place, -nudge), data)) / (2 * nudge);
}

/** The parameters after 0, 1, … `updates` updates of gradient descent. */
export function descend(start, data, rate, updates) {
  const history = [start];
  while (history.length <= updates) {
    const before = history.at(-1);
    const stepped = (value, place) => value - rate * derivative(before, data, place);
    const after = before.map(({ weights, biases }, layer) => ({
      weights: weights.map((row, unit) => row.map((weight, input) => stepped(weight, { layer, unit, input }))),
      biases: biases.map((bias, unit) => stepped(bias, { layer, unit })),
    }));
    history.push(after);
  }
  return history;
}
