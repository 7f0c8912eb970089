// Checking a student's code: real NumPy programs, and the other ways in which arrays are printed.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { before, test } from "node:test";
import { init, Trainer } from "../../www/index.js";
import { exerciseConfig } from "../../www/lab/code-choices.js";

before(() => init());

const USUAL = { shape: [2, 3, 3, 1], activation: "tanh", output: "sigmoid", loss: "squared", l2: 0.1, seed: 1 };
const OTHERS = [
  { activation: "sigmoid" },
  { activation: "relu", loss: "cross-entropy", shape: [3, 4, 4, 1] },
  { shape: [3, 3, 2], output: "linear", l2: 0 },
  { shape: [4, 5, 2, 2], activation: "sigmoid", loss: "cross-entropy" },
];

function printedBy(configs) {
  const options = { input: JSON.stringify(configs), encoding: "utf8", maxBuffer: 1e8 };
  return JSON.parse(execFileSync("python3", ["tests/lab/programs.py"], options));
}

test("on 100 seeds, each bug is named, right code is not accused, and an unknown bug gets no name", () => {
  const choices = Array.from({ length: 100 }, (_, seed) => ({ ...USUAL, ...OTHERS[seed % 5], seed }));
  const configs = choices.map(exerciseConfig);
  let count = 0;
  for (const [seed, programs] of printedBy(configs).entries()) {
    const trainer = new Trainer(configs[seed]);
    for (const { isRight, bug, text, how } of programs) {
      const { correct, bugs, message } = trainer.checkGradients(text);
      const note = `seed ${seed}, ${how}: ${message}\n${text}`;
      assert.equal(correct, isRight, note);
      if (bug) assert.ok(bugs.includes(bug), note);
      else assert.deepEqual(bugs, [], note);
      // The usual choices show every bug, and tell each from the others.
      if (bug && !OTHERS[seed % 5]) assert.deepEqual(bugs, [bug], note);
      count++;
    }
    if (!OTHERS[seed % 5]) assert.equal(new Set(programs.map(({ bug }) => bug).filter(Boolean)).size, 14);
    trainer.free();
  }
  assert.ok(count > 7000, `${count} programs`);
});

test("the lesson has the arrays of the usual choices", () => {
  const { data, parameters } = new Trainer({ lesson: "code" }).config();
  const usual = exerciseConfig({ ...USUAL, l2: 0 });
  assert.deepEqual([data, parameters], [usual.data, usual.parameters]);
});

/** Linear, with E = ½ Σ (y − Y)², so that y − Y = (0.000125, −0.0005), and dW is that times x = (1, 2, −4). */
const small = () =>
  new Trainer({
    data: { inputs: [[1, 2, -4]], targets: [[-0.000125, 0.0005]] },
    layers: [{ units: 2, activation: "linear" }],
    init: { constant: 0 },
    loss: "squared",
  });

const ROWS = "[[0.000125, 0.00025, -0.0005], [-0.0005, -0.001, 0.002]]";
const BIASES = "db1 = [0.000125, -0.0005]";

test("arrays are read however they were printed", () => {
  const forms = {
    NumPy: `dW1 [[ 1.25e-04  2.50e-04 -5.00e-04]\n [-5.00e-04 -1.00e-03\n   2.00e-03]]\ndb1 (2, 1) [[ 0.000125]\n [-0.0005  ]]`,
    "a dict": `{'DB1': array([0.000125, -0.0005], dtype=float32), 'dw1': array(${ROWS}, dtype=float32)}`,
    "NumPy's scalars": `dW1: ${ROWS}\ndb1: [np.float64(0.000125), np.float64(-0.0005)]`,
    PyTorch: `W1.grad torch.Size([2, 3]) tensor([[ 0.0001,  0.0003, -0.0005],\n [-0.0005, -0.0010,  0.0020]], grad_fn=<MmBackward0>)\nb1.grad tensor([ 0.0001, -0.0005])`,
    MATLAB: `dW1 =\n\n   1.0e-03 *\n\n    0.1250    0.2500   -0.5000\n   -0.5000   -1.0000    2.0000\n\n\ndb1 =\n\n   1.0e-03 *\n\n    0.1250\n   -0.5000\n\ncost =\n\n 0.5\n>> `,
    "MATLAB, wrapped": `dW1 = 2×3\n  Columns 1 through 2\n\n 0.000125 0.000250\n -0.000500 -0.001000\n\n  Column 3\n\n -0.000500\n 0.002000\n${BIASES}`,
    R: `$dW1\n          [,1]     [,2]   [,3]\n[1,]  0.000125  0.00025 -5e-04\n[2,] -0.000500 -0.00100  2e-03\n\n$db1\n[1]  0.000125 -0.000500`,
    Julia: `dW1 = [0.000125 0.00025 -0.0005; -0.0005 -0.001 0.002]\ndb1 = 2-element Vector{Float64}:\n  0.000125\n −0.0005`,
    "a loop, as CS231n lays it out": `grad_W1:\r\n0.000125,-0.0005\r\n0.00025,-0.001\r\n-0.0005,0.002\r\ngrad_b1: 0.000125 -0.0005`,
    "row by row, in quotes": `dW1\n[ 0.000125, 0.00025, -0.0005 ]\n[ -0.0005, -0.001, 0.002 ]\ndb1 [ '0.000125', '-0.000500' ]`,
    "with the code and the weights": `W1 = [[0, 0, 0], [0, 0, 0]]\ndW1 = 1/m * dZ1 @ X.T\ndb1 = np.sum(dZ1, axis=1)\n$ python a.py\ndW[1] = ${ROWS}\n${BIASES}\n${BIASES}`,
  };
  for (const [name, text] of Object.entries(forms)) {
    const { correct, bugs, message } = small().checkGradients(text);
    assert.deepEqual([correct, bugs], [true, []], name);
    assert.equal(/so few digits/.test(message), name === "PyTorch", name);
  }
});

test("what is wrong is described, with no guess", () => {
  for (const [weights, said] of [
    [ROWS.replace("0.002", "0.002002"), /dW1 is wrong in 1 of its 6 entries \(0.002002 for 0.002 at \[1, 2\]\)/],
    ["[[0.000375, 0.00075, -0.0015], [-0.0015, -0.003, 0.006]]", /dW1 is 3 times the true value/],
    ["[[0.000125, 0.00025], [-0.0005, -0.001]]", /dW1 has the shape \(2, 2\), where it should have the shape/],
    ["[[0. 0. -0.] [0. 0. 0.]]", /dW1 is all zeros/],
    [ROWS.replace("0.002", "nan"), /not a finite number/],
  ]) {
    const { correct, bugs, message } = small().checkGradients(`dW1 = ${weights}\n${BIASES}`);
    assert.deepEqual([correct, bugs], [false, []], message);
    assert.match(message, said);
    assert.match(message, /^db1 is right\..*No single known bug/);
  }
  assert.deepEqual(small().checkGradients(`dW1 = None\n${BIASES}`), {
    correct: false,
    bugs: [],
    message: "db1 is right. dW1 is missing.",
  });
  assert.match(
    small().checkGradients("dW1 [[0.00 0.00 0.00] [0.00 0.00 0.00]] db1 [0.00 0.00]").message,
    /print more digits/,
  );
});

test("a bug is named with its factor and the right line, in the student's layout", () => {
  const config = exerciseConfig({ ...USUAL, shape: [2, 3, 1], l2: 0 });
  const twice = printedBy([config])[0].filter(({ bug }) => bug === "averaged-twice");
  const [ng, cs231n] = [twice[0], twice.at(-1)].map(({ text }) => new Trainer(config).checkGradients(text).message);
  assert.match(
    ng,
    /^dW2 and db2 are right\. dW1 is a fifth of the true value: you divided by m twice\..* dZ1 = W2ᵀ dZ2 ∘ φ′1$/,
  );
  assert.match(cs231n, /dZ1 = dZ2 W2ᵀ ∘ φ′1$/);
});

test("an L2 term that is divided by m is described, and the starter itself is not taken for gradients", () => {
  const printed = (layers) =>
    layers.map(({ weights, biases }, l) => `W${l + 1} ${JSON.stringify(weights)} b${l + 1} [${biases}]`).join("\n");
  const trainer = new Trainer({ lesson: "code", l2: 0.1 });
  const { bugs, message } = trainer.checkGradients(
    printed(new Trainer({ lesson: "code", l2: 0.1 / 5 }).step().gradients),
  );
  assert.deepEqual(bugs, []);
  assert.match(message, /dW3 is right but for its L2 term, which is 0.2 times what it should be/);
  assert.throws(() => trainer.checkGradients(printed(trainer.parameters())), /holds the weights themselves/);
});

test("text that cannot be checked is refused, with the cause", () => {
  for (const [text, said] of [
    ["", /No gradients were found/],
    ["Traceback: NotImplementedError", /No gradients were found/],
    [[1, 2], /"gradients" takes/],
    ["dW1 = [[1 2 ... 3]]", /dW1 has \.\.\. in place/],
    ["dW1 = [[1 2 3] [4 5", /dW1 is cut off/],
    ["dW1 = [[1 2 3] [4 5]]", /rows of different lengths/],
    ["db1 = [1 2]\ndb1 = [1 3]", /db1 is there twice/],
    ["dW0 = [1]", /the first layer is 1/],
    ["dW2 = [1]", /dW2 is not an array of this network/],
    [`${BIASES}${" ".repeat(500_000)}`, /the limit is 500,000 bytes/],
  ]) {
    assert.throws(() => small().checkGradients(text), said);
  }
});
