// The run as a PyTorch script.
import type { Export } from "../../generated/core.js";
import { batchesSection, dataSection, hasOwnBiases, header, overRows, parametersSection, partsOf } from "./python.js";

export function torchScript(run: Export): string {
  const { settings, activationCode, lossCode, optimizerCode } = run;
  const stride = settings.trainBiases ? 1 : 2;
  const memory = `for i in range(0, len(P), ${stride}):\n    optimizer.state[P[i]] = {${optimizerCode.torchMemory}}\n`;
  const reports = partsOf(run).map(
    ({ name, ending }) => `print("${name} cost", cost(X${ending}, Y${ending}).item())\n`,
  );
  const sums = hasOwnBiases(settings)
    ? "F.linear(a, weights, biases)"
    : "F.linear(a, weights) + (biases if biases.numel() else 0)";
  const terms = [settings.l1 > 0 && "L1 * w.abs().sum()", settings.l2 > 0 && "L2 / 2 * w.square().sum()"].filter(
    Boolean,
  );
  const penalty = terms.length ? ` + sum(${terms.join(" + ")} for w in P[::2])` : "";
  return `${header(run, "\nimport torch\nimport torch.nn.functional as F")}
ACTIVATIONS = [${activationCode.map(({ torch }) => torch).join(", ")}]

${parametersSection(run)}P = [torch.tensor(p, requires_grad=True) for p in P]

${dataSection(run)}

${batchesSection(run)}

def cost(x, y):
    a, y = torch.tensor(x), torch.tensor(y)
    for activation, weights, biases in zip(ACTIVATIONS, P[::2], P[1::2]):
        z = ${sums}
        a = activation(z)
    loss = ${lossCode.torch}
    return loss${overRows(settings)}${penalty}

trained = ${settings.trainBiases ? "P" : "P[::2]"}
optimizer = torch.optim.${optimizerCode.torch}
${optimizerCode.torchMemory ? memory : ""}for rows in islice(batches(), UPDATES):
    optimizer.zero_grad()
    cost(X[rows], Y[rows]).backward()
    optimizer.step()

${reports.join("")}`;
}
