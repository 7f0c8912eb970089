// Takes the PyTorch lines of several graphs off the page, runs them, and compares what they print with the page.
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { expect } from "@playwright/test";
import { DIST } from "../support/files.js";
import { labIn } from "../support/lab.js";
import { withTorch } from "./python.js";

/** Each is a formula, its inputs, and the derivatives by any numbers that it names. */
const GRAPHS = [
  ["f = (x + y) * max(y, z)", { x: 1.5, y: 2, z: -1 }],
  ["3*max(x, y) + 5*min(x, y) + 7*max(2, x) + 11*min(y, 2)", { x: 2, y: 2 }],
  ["relu(x) + 3*leaky_relu(x) + 5*abs(x) + step(x)*y + silu(x)", { x: 0, y: 2 }],
  ["bipolar_sigmoid(x) * linear(y) / sigmoid(-x) - tanh(x)^2", { x: 0.3, y: -2 }],
  ["-x^2 + 2^-y + x^y^0.5 + (-3)^2*x - (y - x) + exp(1)*sqrt(x)*ln(y)*sin(x)/cos(y)", { x: 1.2, y: 0.7 }],
  ["x = x*x; n = 3; y = x; x = y^n; x", { x: -1.1 }, [1.21 ** 3 * Math.log(1.21)]],
  [
    "lambda * torch + η * w₁ + leaf * F + 损失 + __debug__",
    { lambda: 1, torch: 2, η: 3, "w₁": 4, leaf: 5, F: 6, 损失: 7, __debug__: 8 },
  ],
  ["x", { x: 1e-7 }],
];

export default async function ({ page, folder }) {
  const python = withTorch();
  await page.goto(`${pathToFileURL(join(DIST, "embed.html"))}#lesson=graph`);
  const lab = labIn(page);
  await lab.evaluate((element) => element.ready);
  const script = join(folder, "graph.py");
  for (const [formula, values, byNamedNumbers = []] of GRAPHS) {
    await lab.evaluate(({ trainer }, config) => trainer.configure(config), { formula, values });
    const lines = await lab.locator(".script-box textarea").inputValue();
    writeFileSync(script, `import torch\ntorch.set_printoptions(precision=14, sci_mode=True)\n${lines}`);
    const printed = Array.from(python(folder, script).matchAll(/tensor\(([^,]+),/g), ([, number]) => Number(number));
    const { gradients } = await page.evaluate((given) => BackpropLab.differentiate(...given), [formula, values]);
    const derivatives = [...Object.keys(values).map((name) => gradients[name]), ...byNamedNumbers];
    const expected = derivatives.map((derivative) => expect.closeTo(derivative, 11));
    expect(printed, formula).toEqual(expected);
  }
  return `${GRAPHS.length} graphs in PyTorch`;
}
