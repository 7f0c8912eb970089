// What the course says about a run, checked by following its own links. `says` looks for the number in the text of
// every language. What usually happens, over many seeds, is in tests/engine/course.rs and lessons.rs.
import assert from "node:assert/strict";
import { before, test } from "node:test";
import { init } from "../../www/index.js";
import { experimentsOf, readSection, sectionsIn } from "./support/course.js";

before(() => init());

const { deepEqual, equal, ok } = assert;
const close = (got, wanted, tolerance = 1e-9) => ok(Math.abs(got - wanted) < tolerance, `${got} is not ${wanted}`);
const flat = (layers) => layers.flatMap(({ weights, biases }) => [...weights.flat(), ...biases]);
const paths = ({ report }) => report.chosen.chain.paths;
const deadIn = ({ health }) => health[0].units.filter(({ dead }) => dead).length;
const missed = ({ results }) =>
  results.rows.filter(({ test, classes }) => test && classes.actual !== classes.predicted);
const CORNERS = [
  [0, 0],
  [0, 1],
  [1, 0],
  [1, 1],
];

/** By section. `tried` has the outcome of each of its links in order, and `opened` each lab as it opens. */
const CLAIMS = {
  textbook({ tried: [ten], says }) {
    says(ten.first.cost, 4);
    says(ten.train.cost, 4);
    says(ten.report.error.left.value, 4);
    deepEqual([ten.overview.step, ten.overview.parameterCount], [10, 9]);
  },
  iris({ tried: [end], says }) {
    for (const count of [end.overview.step, end.overview.parameterCount, end.train.rows, end.test.correct]) says(count);
    const [{ classes }, ...others] = missed(end);
    deepEqual([classes.actual + classes.predicted, others], [3, []]);
  },
  "one-weight"({ tried: [quarter, half], says }) {
    says(flat(quarter.first.gradients)[0]);
    deepEqual([flat(quarter.layers), quarter.train.cost], [[1.5], 0]);
    deepEqual([flat(half.layers), flat(half.coming.after), half.train.cost], [[2.5], [0.5], 2]);
  },
  landscape({ tried: [plain, slow, momentum, adam], says }) {
    for (const parameter of flat(plain.layers)) says(parameter, 2);
    says(plain.train.cost, 4);
    says(slow.train.cost, 3);
    says(momentum.train.cost, 4);
    const { before, after, gradients } = adam.first;
    for (const place of [0, 1]) close(flat(after)[place] - flat(before)[place], 0.2, 1e-6);
    ok(flat(gradients)[0] / flat(gradients)[1] > 2);
  },
  neuron({ tried: [far], says, opened: [start] }) {
    for (const { coming } of [start, far]) says(flat(coming.gradients)[0], 4);
    const [output] = far.predict([1.5]);
    close(output, 1 / (1 + Math.exp(-5)));
    says(output * (1 - output), 4);
  },
  chain({ tried: [last, first], says }) {
    deepEqual(
      [last, first].map(({ report }) => report.chosen.parameter.layer),
      [2, 0],
    );
    for (const { report } of [last, first]) says(report.chosen.chain.derivative.value, 4);
  },
  fork({ tried: [tripled], says, opened: [start] }) {
    for (const { product } of [start, tripled].flatMap(paths)) says(product, 4);
    says(flat(tripled.coming.gradients)[0], 4);
    deepEqual(
      [start, tripled].map(({ coming }) => flat(coming.after)[0] > 0.8),
      [true, false],
    );
  },
  "nine-derivatives"({ tried: [one, zero] }) {
    deepEqual([one.report.hubs.length, one.report.parameters.length], [3, 9]);
    const vanished = zero.report.parameters.filter(({ derivative }) => derivative.left.value === 0);
    deepEqual(vanished.map(({ before }) => before.symbol).sort(), ["w_12", "w_22"]);
    equal(zero.report.chosen.before.symbol, "w_12");
  },
  network({ tried }) {
    deepEqual(
      tried.map((outcome) => paths(outcome).length),
      [2, 4],
    );
  },
  "why-backward"({ tried: [large], says, opened: [small] }) {
    says(large.overview.parameterCount);
    for (const { overview } of [small, large]) says(overview.parameterCount + 1);
  },
  graph({ tried: [raised], says, opened: [start] }) {
    const byY = ({ report }) => report.nodes.find(({ input }) => input === "y").derivative.value;
    says(byY(start));
    deepEqual([byY(raised), raised.isFinished], [3, true]);
  },
  xor({ tried: [alone, hidden, stalled], says }) {
    for (const output of alone.predict(...CORNERS)) close(output, 0.5);
    says(alone.train.cost, 4);
    equal(hidden.train.correct, 4);
    says(hidden.train.cost, 4);
    says(stalled.train.cost, 2);
    const doubts = stalled.predict(...CORNERS).map((output) => Math.round(2 * Math.min(output, 1 - output)));
    deepEqual(doubts.sort(), [0, 0, 1, 1]);
  },
  curve({ tried: [one, four], says }) {
    says(one.train.cost, 3);
    equal(four.results.rows.length, 9);
    for (const { output, target } of four.results.rows) close(output, target, 0.02);
  },
  "hidden-space"({ tried: [bent, linear], says }) {
    equal(bent.train.correct, bent.train.rows);
    for (const { train } of [bent, linear]) says(train.correct);
  },
  depth({ tried: [deep], says }) {
    for (const count of [deep.overview.parameterCount, deep.train.rows, deep.overview.epoch, deep.test.correct])
      says(count);
  },
  "iris-softmax"({ tried: [end, chosen], says }) {
    for (const count of [end.overview.step, end.test.correct]) says(count);
    equal(paths(chosen).length, 3);
    says(readSection("iris").opened[0].results.floor, 4);
  },
  digits({ tried: [epoch, end], says }) {
    deepEqual([epoch.overview.epoch, end.overview.epoch], [1, 50]);
    const { correct, rows } = end.test;
    for (const count of [end.overview.parameterCount, end.train.rows, rows, epoch.test.correct, correct]) says(count);
    says((100 * correct) / rows, 1);
  },
  rates({ tried: [crawl, zigzag, wild, small, right, large], says }) {
    says(crawl.train.cost, 2);
    says(zigzag.train.cost, 3);
    says(wild.train.cost, 0);
    for (const cost of [small.first.cost, small.train.cost]) says(cost, 2);
    ok(right.train.cost < 0.0001 && large.train.cost > large.first.cost);
  },
  symmetry({ tried: [same, random], says }) {
    const [first, ...others] = same.layers[0].weights;
    deepEqual(others, [first, first]);
    assert.notDeepEqual(first, [0.5, 0.5]);
    says(same.overview.step);
    says(same.train.cost, 2);
    says(random.train.cost, 4);
  },
  activations({ tried: [step, tanh] }) {
    deepEqual(step.layers[0], step.first.before[0]);
    ok(flat([step.coming.gradients[0]]).every((derivative) => derivative === 0));
    assert.notDeepEqual(step.layers[1], step.first.before[1]);
    deepEqual([step.train.correct, tanh.train.correct], [3, 4]);
  },
  vanishing({ tried: [sigmoid, tanh], says, opened: [{ health }] }) {
    ok(100 * health[0].gradient < health[6].gradient);
    says(sigmoid.train.cost, 3);
    says(tanh.test.correct);
    const sizes = tanh.first.gradients.map(({ weights }) => Math.hypot(...weights.flat()));
    ok(Math.max(...sizes) < 10 * Math.min(...sizes));
  },
  "dead-relu"({ tried: [three, gentle], says, opened: [start] }) {
    deepEqual([deadIn(three), deadIn(gentle)], [8, deadIn(start)]);
    says(gentle.test.correct);
  },
  losses({ tried: [squared, entropy], says, opened: [start] }) {
    for (const { predict } of [start, squared, entropy]) says(predict([1])[0], 2);
    says(squared.first.gradients[0].biases[0], 3);
    says(entropy.first.gradients[0].biases[0], 2);
  },
  batches({ tried, says }) {
    deepEqual(
      tried.map(({ overview }) => overview.step / 30),
      [1, 9, 90],
    );
    for (const { train } of tried) says(train.cost, 2);
  },
  overfitting({ tried: [early, late, penalised], says }) {
    for (const count of [late.overview.parameterCount, late.train.rows, late.test.rows]) says(count);
    for (const { cost } of [early.train, early.test, late.test, penalised.train, penalised.test]) says(cost, 3);
    says(late.train.cost, 5);
  },
  "horse-colic"({ tried: [end], says }) {
    const { correct, rows } = end.train;
    for (const count of [rows, end.results.baseline.correct, end.overview.epoch]) says(count);
    for (const right of [correct, end.results.baseline.correct]) says((100 * right) / rows, 1);
    ok(end.health[0].saturated > 0.95);
  },
  "horse-colic-scaled"({ tried: [{ train, test, health }, long], says }) {
    for (const { correct, rows } of [train, long.train]) says((100 * correct) / rows, 1);
    for (const count of [long.overview.epoch, long.test.correct]) says(count);
    ok(long.test.correct <= test.correct && long.test.cost > test.cost);
    for (const count of [test.correct, test.rows, (100 * test.correct) / test.rows]) says(count, 0);
    ok(health[0].saturated < 0.05);
  },
  playground({ tried: [two, three, squares, circle, spiral, solved, faster], says, opened: [start] }) {
    for (const { test } of [two, circle, spiral, faster]) says(test.correct);
    for (const { overview } of [circle, spiral]) deepEqual(overview.settings.layers, start.overview.settings.layers);
    deepEqual(
      squares.report.network.inputs.map(({ symbol }) => symbol),
      ["x_1^2", "x_2^2"],
    );
    for (const { test } of [three, solved]) equal(test.correct, 90);
    ok(squares.test.correct >= 89);
  },
  homework({ tried: [half, whole] }) {
    deepEqual(
      flat(whole.first.gradients),
      flat(half.first.gradients).map((derivative) => 2 * derivative),
    );
  },
  notations({ tried: [scalar, threshold] }) {
    deepEqual(scalar.layers, threshold.layers);
    const hubs = ({ report }) => report.hubs.map(({ left }) => left.value);
    deepEqual(
      hubs(threshold),
      hubs(scalar).map((hub) => -hub),
    );
  },
  mazur({ tried, says }) {
    deepEqual(
      tried.map((outcome) => [outcome.report.chosen.before.symbol, paths(outcome).length]),
      [
        ["w_5", 1],
        ["w_1", 2],
      ],
    );
    says(tried[0].train.cost, 9);
  },
  "han-kamber"({ tried: [{ report }] }) {
    const still = report.parameters.filter(({ before, after }) => before.value === after.value);
    deepEqual(still.map(({ before }) => before.symbol).sort(), ["w_24", "w_25"]);
    equal(report.chosen.before.symbol, "w_24");
  },
  negnevitsky({ tried: [one], says, opened: [start] }) {
    says(start.predict([1, 1])[0], 4);
    says(one.layers[1].biases[0], 4);
    equal(one.report.chosen.before.symbol, "θ_5");
  },
};

test("every section with an experiment has its claims here", () => {
  const sections = sectionsIn("en").filter((section) => experimentsOf(section).length > 0);
  deepEqual(
    Object.keys(CLAIMS),
    sections.map(({ id }) => id),
  );
});

for (const [id, check] of Object.entries(CLAIMS)) test(`#${id} tells the truth`, () => check(readSection(id)));
