// What leaves a lab that has a user's table: only the used columns, and pictures that can be read alone.
import { readFileSync } from "node:fs";
import { inflateSync } from "node:zlib";
import { keptPlayground, PEOPLE, SURVEY, upload } from "./support/tables.js";
import { button, download, embed, embedConfig, expect, press, ready, test } from "./support.js";

/** With each packed state in it unpacked. */
function unpacked(text) {
  const states = [...text.matchAll(/state=([\w-]{40,})/g)].map(([, packed]) =>
    inflateSync(Buffer.from(packed, "base64url")),
  );
  return [text, ...states].join("\n");
}

async function allThatIsShared(page, lab, testInfo) {
  await press(lab, "Share");
  const drawer = lab.locator(".drawer");
  await expect(drawer).toContainText("hold your data");
  await expect(drawer.locator("textarea")).toHaveCount(3);
  const texts = await drawer.locator("textarea").evaluateAll((boxes) => boxes.map(({ value }) => value));
  const shared = texts.map(unpacked);
  for (const text of shared) expect(text).toContain("green");
  for (const target of await drawer.locator(".group > button").all()) {
    shared.push(readFileSync(await download(page, target, testInfo), "utf8"));
    // Chromium drops downloads that come more than ten in a second.
    await page.waitForTimeout(150);
  }
  expect(shared.length).toBeGreaterThan(14);
  return [...shared, await lab.evaluate((element) => element.save())];
}

const leaks = (texts) =>
  texts.filter((text) => /hidden\.example|Confidential/.test(text)).map((text) => text.slice(0, 80));

test("nothing that Share makes holds a left-out column or row, before a reload or after", async ({
  page,
}, testInfo) => {
  const lab = await keptPlayground(page);
  await upload(lab, "survey.csv", `Confidential\n${SURVEY}`);
  await expect(lab.locator(".preview")).toContainText(PEOPLE[0].email);
  await press(lab, "Use this table");
  await press(lab, "Step");
  expect(leaks(await allThatIsShared(page, lab, testInfo))).toEqual([]);
  await page.reload();
  expect(leaks(await allThatIsShared(page, await ready(lab), testInfo))).toEqual([]);
});

test("nor does it when the table came in the address", async ({ page }, testInfo) => {
  const lab = await embedConfig(page, { lesson: "playground", data: { table: SURVEY } });
  expect(leaks(await allThatIsShared(page, lab, testInfo))).toEqual([]);
});

async function image(page, lab, name, testInfo) {
  await press(lab, "Share");
  const file = readFileSync(await download(page, button(lab.locator(".drawer"), name), testInfo));
  await press(lab, "Share");
  return file;
}

/** The picture's size, and its pixels in a box that is given in shares of that. */
function pixelsOf(page, file, type, [left, top, width, height]) {
  const read = async ({ address, box }) => {
    const picture = Object.assign(new Image(), { src: address });
    await picture.decode();
    const context = new OffscreenCanvas(picture.width, picture.height).getContext("2d");
    context.drawImage(picture, 0, 0);
    const { data } = context.getImageData(...box.map((share, i) => share * (i % 2 ? picture.height : picture.width)));
    return Array.from({ length: data.length / 4 }, (_, i) => data.slice(4 * i, 4 * i + 3).join());
  };
  return page.evaluate(read, {
    address: `data:${type};base64,${file.toString("base64")}`,
    box: [left, top, width, height],
  });
}

test("long names differ in the diagram, and its image opens whatever they hold", async ({ page }, testInfo) => {
  const start = "How many hours a week do you spend";
  const names = `email,${start} on sport,${start} on sleep\u0001\uffff,${start} in which colour,passed`;
  const lab = await embedConfig(page, { lesson: "playground", data: { table: SURVEY.replace(/.*/, names) } });
  const labels = await lab
    .locator(".network .row-name")
    .evaluateAll((all) =>
      all.map((label) =>
        [...label.childNodes].flatMap((node) => (node.nodeType === Node.TEXT_NODE ? node.data : [])).join(""),
      ),
    );
  expect(labels).toEqual(["sport", "sleep", "blue", "green", "red"].map((word) => expect.stringContaining(word)));
  const pixels = await pixelsOf(page, await image(page, lab, "Diagram", testInfo), "image/svg+xml", [0, 0, 0.1, 0.5]);
  expect(new Set(pixels).size).toBeGreaterThan(1);
});

test("the diagram's image has the unit maps", async ({ page }, testInfo) => {
  const lab = await embed(page, "lesson=playground");
  const whole = await lab.locator("svg.network").boundingBox();
  const unit = await lab.locator("svg.network circle").nth(2).boundingBox();
  const middle = [
    (unit.x + unit.width / 4 - whole.x) / whole.width,
    (unit.y + unit.height / 4 - whole.y) / whole.height,
    unit.width / 2 / whole.width,
    unit.height / 2 / whole.height,
  ];
  const pixels = await pixelsOf(page, await image(page, lab, "Diagram", testInfo), "image/svg+xml", middle);
  expect(new Set(pixels).size).toBeGreaterThan(20);
});

test("the cost's image has the legend of its runs", async ({ page }, testInfo) => {
  const lab = await embed(page, "lesson=rates");
  const heightOf = (png) => png.readUInt32BE(20);
  await press(lab, "Step");
  const alone = await image(page, lab, "Cost", testInfo);
  await press(lab, "Keep this run");
  await lab.evaluate(({ trainer }) => trainer.configure({ rate: 2 }));
  const both = await image(page, lab, "Cost", testInfo);
  const top = heightOf(alone) / heightOf(both);
  expect(top).toBeLessThan(1);
  const pixels = await pixelsOf(page, both, "image/png", [0, top, 0.3, 1 - top]);
  const strokes = await lab
    .locator(".legend .key path")
    .evaluateAll((all) => all.map((path) => getComputedStyle(path).stroke));
  expect(strokes).toHaveLength(2);
  for (const stroke of strokes) expect(pixels).toContain(stroke.match(/\d+/g).join());
});
