import { readFileSync } from "node:fs";
import { button, configOf, download, edit, embed, embedConfig, expect, handle, press, test, type } from "./support.js";

const biasesOf = (lab) => lab.evaluate(({ trainer }) => trainer.parameters().map(({ biases }) => biases));

test("Mazur's network has one b₁ to edit, whose chain passes through both units", async ({ page }, testInfo) => {
  const lab = await embed(page, "lesson=mazur");
  await expect(lab.locator('svg .handle[data-quantity^="bias"]')).toHaveText([/common.*0\.35/, /common.*0\.6/]);
  await press(lab, "Step");
  await handle(lab, "bias 1 0").click();
  await expect(lab.locator(".chain")).toContainText("a sum over 2 paths");
  await expect(lab.locator(".path-sum")).toContainText("0.1004");
  await edit(lab, "bias 0 0", "0.5");
  expect(await biasesOf(lab)).toEqual([[0.5], [0.6]]);
  await press(lab, "Share");
  const weights = readFileSync(await download(page, button(lab, "Weights"), testInfo), "utf8");
  expect(weights.match(/.*bias.*/g)).toEqual(['1,"all","(bias)",0.5', '2,"all","(bias)",0.6']);
});

test("a shared bias keeps its label on a phone", async ({ page }) => {
  await page.setViewportSize({ width: 360, height: 640 });
  const lab = await embed(page, "lesson=mazur");
  await expect(lab.locator('svg .handle[data-quantity^="bias"]')).toHaveCount(2);
});

test("each convention can be chosen in Settings, and labels a kept run", async ({ page }) => {
  const lab = await embedConfig(page, { lesson: "xor", panels: [["cost"], ["diagram", "chain"], []] });
  await press(lab, "Step");
  await press(lab, "Keep this run");
  await press(lab, "Settings");
  const choose = (name, label) => lab.getByRole("combobox", { name }).selectOption({ label });
  await choose("loss", "mean squared error");
  await choose("rows are", "summed");
  await choose("optimizer", "momentum");
  await type(lab.getByRole("textbox", { name: "momentum" }), "0.5");
  await choose("biases", "none");
  expect(await configOf(lab)).toMatchObject({ loss: "mean-squared", reduction: "sum", momentum: 0.5 });
  expect(await biasesOf(lab)).toEqual([[], []]);
  await expect(lab.locator('[data-quantity^="bias"]')).toHaveCount(0);
  await expect(lab.locator(".legend .key").last()).toHaveText(/biases none.*rows are summed.*momentum 0\.5/);
  await press(lab, "Step");
  await expect(lab).toContainText("uses the sum of this derivative");
});

test("Nielsen's notation brackets the square of an output", async ({ page }) => {
  const lab = await embedConfig(page, {
    notation: "nielsen",
    layers: [2, 1].map((units) => ({ units, activation: "tanh" })),
  });
  await expect(lab.locator(".hubs .formula").first().getByRole("img")).toHaveAccessibleName(
    /1 minus open bracket a 1 .*3 close bracket to the power 2/,
  );
});

test("a worked example keeps its answers until Step", async ({ page }) => {
  for (const [lesson, figure] of Object.entries({
    mazur: "0.149780716",
    "han-kamber": "0.474",
    negnevitsky: "0.5097",
  })) {
    const lab = await embed(page, `lesson=${lesson}`);
    await expect(lab.locator(".figures")).toContainText("press Step");
    await expect(lab).not.toContainText(figure);
    await press(lab, "Step");
    await expect(lab.locator(".figures")).toContainText(figure);
  }
});
