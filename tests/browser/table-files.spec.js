// Files that only the page can open: workbooks, and text in other encodings.
import { readFileSync } from "node:fs";
import { tableReader } from "./support/table-reader.js";
import { workbook } from "./support/workbook.js";
import { expect, test } from "./support.js";

const misread = (name) => readFileSync(`tests/misread/${name}`);
const inputs = ({ columns }) => columns.filter(({ role }) => role.kind === "input").map(({ name }) => name);
const reasons = ({ columns }) => columns.flatMap(({ role }) => role.reason ?? []);

test("each file that is easy to misread reads as expected, or asks", async ({ page }) => {
  const read = await tableReader(page);
  const files = Object.entries(JSON.parse(misread("expected.json"))).filter(([, expected]) => expected.page);
  for (const [name, { page: _, note, mustAskAbout, ...expected }] of files) {
    const reading = await read(name, misread(name));
    if (mustAskAbout) {
      expect(reading.message ?? "", name).toContain(mustAskAbout);
      continue;
    }
    expect(reading.message, name).toBeNull();
    const target = reading.columns[reading.target];
    const got = { rows: reading.files[0].rows, inputs: inputs(reading), target: target.name };
    expect({ ...got, classes: target.holds.count }, name).toMatchObject(expected);
  }
});

test("a workbook's numbers, sheets and two-row header are its own", async ({ page }) => {
  const read = await tableReader(page);
  const open = (name, options) => read(name, misread(name), options);
  expect((await open("typed-numbers.xlsx")).columns[0].holds.range).toEqual({ least: 1.234, greatest: 250 });
  expect(inputs(await open("two-row-header.xlsx"))).toEqual(["平时", "期中", "期末"]);
  expect(inputs(await open("escaped-line-ends.xlsx"))).toEqual(["x (cm)", "y"]);
  expect((await open("cover-sheet.xlsx")).files[0]).toMatchObject({ sheet: 1, sheets: { length: 2 } });
  expect((await open("cover-sheet.xlsx", { sheet: 0 })).message).toContain("has no table");
});

test("dates are dates, times are times, and a currency with a D is numbers", async ({ page }) => {
  const read = await tableReader(page);
  const row = (place) => [
    { days: 43891 + place },
    { days: (9.5 + place) / 24, format: "hh:mm" },
    { days: 60.25 + place, format: "#,##0.00 [$Din.-241A]" },
    { days: -12.34 * place, format: "0.00 USD" },
    place % 2 ? "cat" : "dog",
  ];
  const reading = await read("a.xlsx", workbook([["day", "at", "fee", "cost", "kind"], ...[1, 0, 3, 2].map(row)]));
  expect(reading.files[0].firstRows[0].cells).toEqual(["2020-03-02", "10:30", "61.25", "-12.34", "cat"]);
  expect(reading.files[0].firstRows[1].cells).toEqual(["2020-03-01", "09:30", "60.25", "0", "dog"]);
  expect(reasons(reading)).toEqual(["date", "time"]);
});

test("workbooks that LibreOffice wrote in German and in Chinese are read", async ({ page }) => {
  const read = await tableReader(page);
  for (const [name, expected] of [
    ["de.xlsx", ["Übung", "Quote", "Gebühr", "bestanden"]],
    ["zh.xlsx", ["平时", "出勤率", "费用", "及格"]],
  ]) {
    const reading = await read(name, readFileSync(`tests/workbooks/${name}`));
    expect(reading.message, name).toBeNull();
    expect([inputs(reading), reasons(reading)]).toEqual([expected, ["id", "date", "time"]]);
    expect(reading.files[0].leftOut.map(({ reason }) => reason)).toEqual(["title", "summary", "summary"]);
    expect(reading.files[0].firstRows[0].cells.slice(1, 6)).toEqual(["2026-03-01", "09:30", "1.234", "0.5", "1200.5"]);
  }
});

test("a byte-order mark decides the encoding, and a wrong encoding is named", async ({ page }) => {
  const read = await tableReader(page);
  const text = "größe,art\n1.5,ä\n2.5,ö\n3.5,ä\n";
  const marked = Buffer.from(`\uFEFF${text}`, "utf16le");
  expect(inputs(await read("a.txt", marked, { encoding: "gb18030" }))).toEqual(["größe"]);
  expect(inputs(await read("a.txt", Buffer.from(marked).swap16()))).toEqual(["größe"]);
  expect(inputs(await read("a.csv", Buffer.from(text, "latin1"), { encoding: "windows-1252" }))).toEqual(["größe"]);
  expect((await read("a.csv", Buffer.from(text, "latin1"))).message).toContain("a.csv is not UTF-8");
  expect((await read("a.csv", Buffer.from("a,b\n1,2\n", "utf16le"))).message).toContain("a.csv is not UTF-8");
  expect((await read("a.csv", Buffer.from("a,b\n1,2\n"), { encoding: "utf-16" })).message).toContain("not UTF-16");
});

test("a question names the column, both readings and their options", async ({ page }) => {
  const read = await tableReader(page);
  const { message } = await read("a.csv", misread("thousands-point.csv"));
  expect(message).toContain('It is 2.123: set columns: { "price": { decimal: "point" } }.');
  expect(message).toContain('It is 2123: set columns: { "price": { decimal: "comma" } }.');
});

test("a workbook that is broken, or swells past the limit, is refused by name", async ({ page }) => {
  const read = await tableReader(page);
  expect((await read("a.xlsx", Buffer.from("not a zip"))).message).toContain("a.xlsx cannot be read");
  expect((await read("a.xlsx", workbook([[" ".repeat(151 * 2 ** 20)]]))).message).toContain("150 MB");
});
