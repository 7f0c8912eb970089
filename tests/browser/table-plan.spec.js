// The plan by which a table is read: seeing it, changing it, and keeping it.
import { readFileSync } from "node:fs";
import { dataset, keptPlayground, PEOPLE, SURVEY, upload } from "./support/tables.js";
import { button, embed, expect, press, ready, test, type } from "./support.js";

const misread = (name) => readFileSync(`tests/misread/${name}`);
const menu = (lab, name) => lab.locator(".drawer").getByRole("combobox", { name });
const heads = (lab) => lab.locator(".preview thead th");
const leftOut = (lab) => lab.getByLabel("Rows left out").locator("li");
const openColumn = (lab, name) => lab.getByRole("button", { name: `Change how ${name} is read` }).click();
const configOf = (lab) => lab.evaluate(({ trainer }) => ({ ...trainer.config(), data: null }));

async function reload(page, lab) {
  await page.reload();
  await ready(lab);
  await press(lab, "Your table");
}

test("the plan shows both ends of the table, each column's role, and why a row is left out", async ({ page }) => {
  const lab = await keptPlayground(page);
  const total = PEOPLE.reduce((sum, { hours }) => sum + hours, 0);
  await upload(lab, "survey.csv", `${SURVEY}\nTotal,${total},6160,,`);
  const lines = [2, 3, 4, 5, 6, 27, 28, 29, 30, 31];
  await expect(lab.locator(".preview tbody th")).toHaveText(lines.map((line) => `✕${line}`));
  await expect(lab.locator(".preview tbody tr").last()).toContainText(PEOPLE.at(-1).email);
  await expect(heads(lab)).toContainText(["line", "left out", "0.5 to 10.5", "101 to 310", "3 categories", "(target)"]);
  await expect(leftOut(lab)).toHaveText([/line 32: a total.*Total/s]);

  await press(lab, "Leave out line 31");
  await type(lab.getByRole("textbox", { name: "leave out line" }), "15");
  await press(lab, "Leave out line 2");
  await press(lab, "Keep line 2");
  await press(lab, "Use this table");
  const { rows, leftOutRows } = await dataset(lab);
  expect([rows, leftOutRows.map(({ line }) => line)]).toEqual([28, [15, 31, 32]]);
});

test("a row that was taken for a summary can be kept", async ({ page }) => {
  const lab = await keptPlayground(page);
  await upload(lab, "marks.csv", misread("summary-german.csv"));
  await expect(lab.locator(".drawer")).toContainText("24 rows are used");
  await press(lab, "Keep line 27");
  await expect(lab.locator(".preview tbody tr").last()).toContainText("Durchschnitt");
});

test("a column's type, decimal mark and missing values can be changed", async ({ page }) => {
  const lab = await keptPlayground(page);
  await upload(lab, "survey.csv", SURVEY.replace(/\.5,/g, ".500,"));
  await openColumn(lab, "room");
  await menu(lab, "read as").selectOption("categories");
  await expect(lab.getByRole("group", { name: "room" })).toContainText("101 · 205 · 310");
  await type(lab.getByLabel("missing values"), "310");
  await expect(heads(lab).nth(3)).toContainText(/2 categories\s*10 missing/);

  await upload(lab, "prices.csv", "price;sold\n4.372;no\n1.250;yes\n2.125;no\n3.875;yes");
  await openColumn(lab, "price");
  await menu(lab, "decimal mark").selectOption("comma (1,5)");
  await expect(heads(lab).nth(1)).toContainText("1250 to 4372");
});

test("the sheet, separator and header can be changed, and changed back when there is no plan", async ({ page }) => {
  const lab = await keptPlayground(page);
  await upload(lab, "book.xlsx", misread("cover-sheet.xlsx"));
  await menu(lab, "sheet").selectOption({ index: 0 });
  await expect(lab.locator(".drawer").getByRole("alert")).toContainText("has no table");
  await menu(lab, "sheet").selectOption({ index: 1 });
  await expect(button(lab, "Use this table")).toBeEnabled();

  await upload(lab, "survey.csv", SURVEY);
  await menu(lab, "separator").selectOption("semicolon");
  await expect(lab.locator(".preview")).toHaveCount(0);
  await menu(lab, "separator").selectOption("comma");
  await menu(lab, "header rows").selectOption("2");
  await expect(lab.locator(".drawer")).toContainText("29 rows are used");
  await lab.getByLabel("first row is names").uncheck();
  await expect(heads(lab).nth(2)).toContainText("column 2");
  await press(lab, "Clear my choices");
  await expect(heads(lab).nth(2)).toContainText("hours");
});

test("a question waits for its answer, which can be changed after a reload", async ({ page }) => {
  const lab = await keptPlayground(page);
  await upload(lab, "flats.csv", misread("thousands-point.csv"));
  await expect(lab.locator(".drawer").getByRole("alert")).toContainText('"2.123" (column "price")');
  await expect(button(lab, "Use this table")).toBeDisabled();
  await press(lab, "It is 2123");
  await expect(heads(lab).nth(1)).toContainText(/950 to \d{4}/);
  await press(lab, "Use this table");
  await reload(page, lab);
  await expect(button(lab, "It is 2123")).toHaveAttribute("aria-pressed", "true");
  await press(lab, "It is 2.123");
  await expect(heads(lab).nth(1)).toContainText(/1\.\d+ to 950/);
});

test("an answer that left a row out gives it back when it is changed", async ({ page }) => {
  const lab = await keptPlayground(page);
  await upload(lab, "survey.csv", SURVEY.replace(",7.5,", ",lots,"));
  await press(lab, "Leave out line 31");
  const answers = lab.locator(".question button");
  await answers.filter({ hasText: "Leave the row out" }).click();
  await expect(leftOut(lab)).toContainText(["line 3:", "line 31:"]);
  await answers.filter({ hasNotText: "Leave the row out" }).click();
  await expect(leftOut(lab)).toHaveText([/line 31:/]);
});

test("rows of the wrong length are left out with one button", async ({ page }) => {
  const lab = await keptPlayground(page);
  await upload(lab, "survey.csv", SURVEY.replace(",green,", ","));
  await expect(lab.locator(".drawer").getByRole("alert")).not.toContainText("skipRows");
  await press(lab, "Leave the row out");
  await press(lab, "Use this table");
  expect((await dataset(lab)).leftOutRows).toEqual([{ file: "table", line: 4, reason: "chosen" }]);
});

test("a slow file does not take the place of a later one", async ({ page }) => {
  const lab = await keptPlayground(page);
  await page.evaluate(() => {
    const { readAsText } = FileReader.prototype;
    FileReader.prototype.readAsText = function (file, encoding) {
      if (file.name !== "slow.csv") return readAsText.call(this, file, encoding);
      window.finishSlowFile = () =>
        new Promise((resolve) => {
          this.addEventListener("loadend", () => setTimeout(resolve, 200));
          readAsText.call(this, file, encoding);
        });
    };
  });
  await upload(lab, "slow.csv", "early,kind\n1.5,a\n2.5,b\n4.5,a");
  await expect(lab.locator(".drawer")).toContainText("Reading the file");
  await upload(lab, "survey.csv", SURVEY);
  await expect(lab.locator(".preview")).toContainText("hours");
  await page.evaluate(() => window.finishSlowFile());
  await press(lab, "Use this table");
  expect((await dataset(lab)).target).toBe("passed");
});

test("pasted text outlasts the drawer, a file, Undo and a reload", async ({ page }) => {
  const lab = await keptPlayground(page);
  const box = lab.getByLabel("Paste a table");
  await box.fill(SURVEY);
  await press(lab, "Share");
  await press(lab, "Your table");
  await upload(lab, "other.csv", "a,b\n1,2");
  await press(lab, "Remove other.csv");
  await expect(box).toHaveValue(SURVEY);
  await press(lab, "Use this table");
  await lab.evaluate((element) => element.undo());
  await press(lab, "Your table");
  await expect(box).toHaveValue(SURVEY);
  await lab.evaluate((element) => element.redo());
  await reload(page, lab);
  await expect(box).toHaveValue(SURVEY);
});

test("an encoding is kept with its file, and does not pass to the next", async ({ page }) => {
  const lab = await keptPlayground(page);
  const text = SURVEY.replace("hours", "größe");
  await upload(lab, "old.csv", Buffer.from(text, "latin1"));
  await menu(lab, "encoding").selectOption("WINDOWS-1252");
  await press(lab, "Use this table");
  await reload(page, lab);
  await expect(heads(lab).nth(2)).toContainText("größe");
  await upload(lab, "new.csv", text.replace("größe", "höhe"));
  await expect(heads(lab).nth(2)).toContainText("höhe");
});

test("a changed plan keeps the student's network, and Undo brings back the plan before", async ({ page }) => {
  const lab = await keptPlayground(page);
  await upload(lab, "survey.csv", SURVEY);
  await press(lab, "Use this table");
  const hidden = [5, 3].map((units) => ({ units, activation: "relu" }));
  const training = { rate: 0.07, optimizer: "adam", batch: 4, reduction: "sum", momentum: 0.5 };
  const own = { layers: [...hidden, { units: 1, activation: "sigmoid" }], ...training };
  await lab.evaluate(({ trainer }, own) => trainer.configure(own), own);
  await reload(page, lab);
  await lab.getByRole("checkbox", { name: "room" }).uncheck();
  await press(lab, "Use this table");
  expect((await dataset(lab)).inputs).toEqual(["hours", "colour"]);
  expect(await configOf(lab)).toMatchObject(own);

  await press(lab, "Your table");
  await lab.evaluate((element) => element.undo());
  await expect(lab.getByRole("checkbox", { name: "room" })).toBeChecked();
  await lab.evaluate((element) => element.redo());
  await expect(lab.getByRole("checkbox", { name: "room" })).not.toBeChecked();

  await menu(lab, "target").selectOption("hours");
  await press(lab, "Use this table");
  const layers = [...hidden, { units: 1, activation: "linear" }];
  expect(await configOf(lab)).toMatchObject({ layers, loss: "squared", optimizer: "adam" });
});

test("a table in the page's options has its plan too", async ({ page }) => {
  const data = { table: SURVEY, ignore: ["room"] };
  const lab = await keptPlayground(page, `<script type="application/json">${JSON.stringify({ data })}</script>`);
  await press(lab, "Step");
  await reload(page, lab);
  await lab.getByRole("checkbox", { name: "room" }).check();
  await press(lab, "Use this table");
  expect((await dataset(lab)).inputs).toEqual(["hours", "room", "colour"]);
});

test("the plan of a 20 MB table can be changed after a reload", async ({ page }) => {
  const lab = await keptPlayground(page);
  const names = Array.from({ length: 24 }, (_, column) => `x${column}`);
  const cell = (row, column) => (1 + Math.abs(Math.sin(row * 31 + column * 7))).toFixed(6);
  const line = (row) => `${names.map((_, column) => cell(row, column))},${row % 3 ? "a" : "b"}`;
  const text = [`${names},kind`, ...Array.from({ length: 94_000 }, (_, row) => line(row))].join("\n");
  expect(text.length).toBeGreaterThan(20e6);
  await upload(lab, "large.csv", text);
  await button(lab, "Use this table").click({ timeout: 120_000 });
  const isLeavingSafe = () => dispatchEvent(new Event("beforeunload", { cancelable: true }));
  await page.waitForFunction(isLeavingSafe, null, { timeout: 120_000, polling: 200 });
  await reload(page, lab);
  expect((await dataset(lab)).rows).toBe(94_000);
  await lab.getByRole("checkbox", { name: "x0", exact: true }).uncheck({ timeout: 120_000 });
  await button(lab, "Use this table").click({ timeout: 120_000 });
  expect((await dataset(lab)).ignored).toEqual(["x0"]);
});

test("the plan and a case fit a phone, in Chinese", async ({ page }) => {
  await page.setViewportSize({ width: 360, height: 700 });
  const lab = await embed(page, "lesson=playground&lang=zh");
  const overflow = () => page.evaluate(() => document.documentElement.scrollWidth - innerWidth);
  await press(lab, "导入数据");
  await upload(lab, "成绩.xlsx", readFileSync("tests/workbooks/zh.xlsx"), "选择文件");
  await expect(lab.getByLabel("未使用的行")).toContainText("第 1 行：标题");
  expect(await overflow()).toBeLessThanOrEqual(0);
  for (const name of ["使用这个表格", "试一个新样本", "查看它的求导链"]) await press(lab, name);
  await expect(lab.locator(".case")).toContainText("使用初始权重");
  expect(await overflow()).toBeLessThanOrEqual(0);
});

test("a table is not used while the line to leave out is refused", async ({ page }) => {
  const lab = await keptPlayground(page);
  await upload(lab, "survey.csv", SURVEY);
  const line = lab.getByRole("textbox", { name: "leave out line" });
  await line.fill("15 16");
  await press(lab, "Use this table");
  await expect(line).toBeFocused();
  await type(line, "15");
  await press(lab, "Use this table");
  expect((await dataset(lab)).leftOutRows.map(({ line }) => line)).toEqual([15]);
});
