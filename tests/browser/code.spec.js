// Check my code, as a student does it: download the starter, fill it in, run it, and paste what it prints.
import { execFileSync, spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { field, menu, notices, publish, reload, visit } from "./support/student.js";
import { button, download, embed, expect, press, test, type } from "./support.js";

const box = (lab) => field(lab, "What your program printed");
const verdict = (lab) => lab.locator(".code-verdict");

/** For tanh layers and a sigmoid output. `turn` takes an array to the layout that has a column for each row of data. */
const solution = (slope, turn) => `
def solve():
    t = ${turn}
    layers = len(parameters) // 2
    A, found = [t(X)], {}
    for l in range(1, layers + 1):
        Z = t(parameters[f"W{l}"]) @ A[-1] + t(parameters[f"b{l}"])
        A.append(np.tanh(Z) if l < layers else 1 / (1 + np.exp(-Z)))
    dZ = (A[-1] - t(Y)) * A[-1] * (1 - A[-1])
    for l in range(layers, 0, -1):
        W = t(parameters[f"W{l}"])
        found[f"dW{l}"] = t(dZ @ A[l - 1].T / m + globals().get("L2", 0) * W)
        found[f"db{l}"] = t(dZ.mean(axis=1, keepdims=True))
        dZ = W.T @ dZ * (${slope})
    return found

forward = lambda *given: None
backward = lambda *given: solve()
`;

function run(starter, slope, turn = "lambda array: array") {
  const script = starter.replace("\nprint(", `${solution(slope, turn)}\nprint(`);
  return execFileSync("python3", ["-"], { input: script, encoding: "utf8" });
}

const RIGHT = "1 - A[l - 1] ** 2";

test("the starter runs, a bug in it is named, and the mended code is right", async ({ page, context }, testInfo) => {
  await publish(context, '<backprop-lab id="code" lesson="code" remember></backprop-lab>');
  let lab = await visit(page);
  const starter = readFileSync(await download(page, button(lab, "Download"), testInfo), "utf8");
  expect(spawnSync("python3", ["-"], { input: starter, encoding: "utf8" }).stderr).toContain("Write forward().");

  await box(lab).fill(run(starter, "1 - np.tanh(A[l - 1]) ** 2"));
  lab = await reload(page);
  await expect(lab.locator(".array-marks li")).toHaveText([
    /dW3\s+✓/,
    /db3\s+✓/,
    /dW2\s+✕/,
    /db2\s+✕/,
    /dW1\s+✕/,
    /db1\s+✕/,
  ]);
  await expect(verdict(lab)).toContainText("you took the slope at A and not at Z");
  await expect(verdict(lab).locator(".maths")).toHaveAccessibleName(/^dZ \[2\] .*W \[3\].*dZ \[3\].*φ′ \[2\]/);
  await box(lab).fill(run(starter, RIGHT));
  await expect(verdict(lab)).toContainText("Every gradient is right.");
  await box(lab).fill("<b>dW1</b> = [[1 2]");
  await expect(verdict(lab)).toContainText(/No gradients|cut off/);
});

test("other choices give other arrays, and what was pasted for the old ones comes back with Undo", async ({ page }) => {
  await page.setViewportSize({ width: 320, height: 700 });
  const lab = await embed(page, "lesson=code");
  const starter = () => field(lab, "The starter script").inputValue();
  await box(lab).fill(run(await starter(), RIGHT));
  await type(field(lab, "shape"), "5-4-2");
  await expect(box(lab)).toHaveValue("");
  await press(notices(lab), "Undo that");
  await expect(verdict(lab)).toContainText("Every gradient is right.");

  await press(lab, "Redo");
  await menu(lab, "layout").selectOption({ index: 1 });
  await box(lab).fill(run(await starter(), RIGHT, "lambda array: array.T"));
  await expect(verdict(lab)).toHaveText(/Every gradient is right\.\s*$/);
  await type(field(lab, "shape"), "100-100");
  await expect(lab.locator(".refusal")).toContainText("too large");
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(320);
});
