import { readFileSync } from "node:fs";
import { predict, sigmoid } from "./support/network.js";
import {
  embed,
  embedConfig,
  expect,
  fileUrl,
  handle,
  LESSONS,
  numberOf,
  press,
  runToEnd,
  stepOf,
  test,
  type,
} from "./support.js";

for (const lesson of LESSONS) {
  test(`${lesson} opens and steps in both languages, and fits a phone`, async ({ page }) => {
    for (const [lang, step, width] of [
      ["en", "Step", 1280],
      ["zh", "单步", 360],
    ]) {
      await page.setViewportSize({ width, height: 800 });
      const lab = await embed(page, `lesson=${lesson}&lang=${lang}&chosen=weight 0 0 0`);
      // A Step would change the gradients that the student's code is checked against, so that lab has none.
      if (lesson !== "code") await press(lab, step);
      if (lesson === "graph") await expect(lab.locator(".graph-node.current")).toHaveCount(1);
      else expect(await stepOf(lab)).toBe(lesson === "code" ? 0 : 1);
      await expect(lab.getByRole("alert")).toBeEmpty();
      await expect(lab).not.toContainText(/NaN|undefined|\[object/);
      expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(width);
    }
  });
}

test.describe("in a Chinese browser", () => {
  test.use({ locale: "zh-CN" });
  test("the language follows lang, then the browser, in errors too", async ({ page }) => {
    await page.goto(`${fileUrl("dist/embed.html")}#rate=fast`);
    await expect(page.getByRole("alert")).toContainText("“rate”应为");
    await expect(await embed(page, "lang=en")).toContainText("Press Step");
  });
});

/** What the Iris lesson should show with these parameters, from the file and the lesson's published recipe. */
function irisResults(parameters) {
  const lines = readFileSync("src/data/tables/iris.csv", "utf8").trim().split("\n");
  const rows = lines.slice(1).map((line) => line.split(",").map(Number));
  const lengths = rows.flatMap((row) => row.slice(0, 4));
  const least = Math.min(...lengths);
  const range = Math.max(...lengths) - least;
  const confusion = [0, 1, 2].map(() => [0, 0, 0]);
  let trainingCost = 0;
  for (const [place, row] of rows.entries()) {
    const inputs = row.slice(0, 4).map((length) => (length - least) / range);
    const output = sigmoid(predict(parameters, inputs, Math.tanh));
    const species = row[4];
    const target = species / 2;
    // The last 20 of each species are held out.
    if (place % 50 >= 30) confusion[species][Number(output > 0.2) + Number(output > 0.8)]++;
    else trainingCost -= (target * Math.log(output) + (1 - target) * Math.log(1 - output)) / 90;
  }
  return { confusion, trainingCost, correct: confusion[0][0] + confusion[1][1] + confusion[2][2] };
}

test("Iris ends where the reference run does, and a flower and a weight open their chain", async ({ page }) => {
  const reference = JSON.parse(readFileSync("tests/reference/cases.json", "utf8")).find(({ name }) => name === "iris");
  const { confusion, trainingCost, correct } = irisResults(reference.parameters);
  const lab = await embedConfig(page, reference.config);
  await runToEnd(lab);
  expect(await stepOf(lab)).toBe(reference.updates);
  await expect(lab.locator(".score .big")).toHaveText(`${correct} / 60`);
  await expect(lab.locator(".score tbody td")).toHaveText(confusion.flat().map(String));
  await expect(lab.locator(".outputs .mark")).toHaveCount(150);
  await expect(lab.locator(".scatter .ring")).toHaveCount(60 - correct);
  const listed = (await lab.locator(".listing dd").allTextContents()).map(numberOf);
  expect(listed).toHaveLength(11);
  expect(listed[0]).toBeCloseTo(reference.first.cost, 4);
  expect(listed[10]).toBeCloseTo(trainingCost, 4);
  await lab.locator('.outputs [data-row="77"]').dispatchEvent("click");
  await lab.locator('[data-quantity="weight 1 0 3"]').dispatchEvent("click");
  await expect(lab.locator(".chain")).toContainText("batch of 90 flowers");
  await expect(lab.locator('.row-bars .chosen[data-row="77"]')).toHaveCount(1);
});

test("Horse Colic lists every prediction beside a given figure, and any weight of its heat map opens", async ({
  page,
}) => {
  const lab = await embed(page, "lesson=horse-colic&publishedAccuracy=0.769");
  await runToEnd(lab);
  await expect(lab.locator(".predictions tbody tr")).toHaveCount(299);
  await expect(lab.locator(".score")).toContainText(/published: 76\.9%[\s\S]*“lived”: 59\.5%/);
  await lab.locator(".hit.map").click();
  await expect(lab.getByLabel("weight from").locator("option:checked")).toHaveText("peristalsis");
  await lab.getByLabel("output units").selectOption("2");
  await expect(lab.locator(".path-sum")).toContainText(/= path 1 \+ path 2\s+=/);
});

test("layers and units can be added and removed, and every path has its term", async ({ page }) => {
  const lab = await embed(page, "lesson=network");
  await press(lab, "Add a layer");
  await press(lab, "Step");
  await expect(lab.locator(".path")).toHaveCount(4);
  await type(lab.getByRole("textbox", { name: "hidden 2" }), "40");
  await press(lab, "Step");
  await expect(lab.locator(".chain")).toContainText("76 smaller paths");
  await press(lab, "Remove hidden 2");
  await press(lab, "Step");
  await expect(lab.locator(".path-sum")).toContainText(/= path 1 \+ path 2\s+=/);
});

test("a threshold is shown, and edited, with its own sign", async ({ page }) => {
  const lab = await embed(page, "lesson=negnevitsky");
  await expect(handle(lab, "bias 0 0")).toContainText(/ 0\.8\b/);
  await handle(lab, "bias 0 0").dblclick();
  await type(lab.locator(".editor"), "0.7");
  await lab.getByLabel("notation").selectOption("scalar");
  await expect(handle(lab, "bias 0 0")).toContainText(/−0\.7\b/);
});

test("kept runs are labelled with what differed, and set against epochs", async ({ page }) => {
  const lab = await embed(page, "lesson=batches");
  await runToEnd(lab);
  await press(lab, "Keep this run");
  await lab.getByLabel("batch").selectOption("10");
  await runToEnd(lab);
  await expect(lab.locator(".key")).toHaveText(["batch size all rows", "batch size 10"]);
  await expect(lab).toContainText("Cost by epoch");
});

test("one unit that says 0.5 everywhere draws no boundary on xor, and two hidden units do", async ({ page }) => {
  const lab = await embed(page, "lesson=xor");
  await runToEnd(lab);
  await expect(lab.locator("path.region")).toHaveCount(2);
  const alone = await embedConfig(page, { lesson: "xor", layers: [{ units: 1, activation: "sigmoid" }] });
  await runToEnd(alone);
  await expect(alone.locator(".tally")).toContainText("of 4");
  await expect(alone.locator("path.region")).toHaveCount(0);
});
