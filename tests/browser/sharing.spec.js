import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { deflateSync } from "node:zlib";
import {
  button,
  download,
  edit,
  embed,
  expect,
  fileUrl,
  handle,
  host,
  press,
  ready,
  saved,
  stepOf,
  test,
  type,
} from "./support.js";

const linkOf = (lab) => lab.getByLabel("Link to this moment").inputValue();

async function editedMoment(lab) {
  await edit(lab, "weight 0 0 0", "0.9");
  for (let i = 0; i < 3; i++) await press(lab, "Step");
  await type(lab.getByLabel("rate"), "0.3");
  await handle(lab, "bias 0 1").click();
  await press(lab, "Share");
  return saved(lab);
}

test("a link opens this exact moment, and says that it is only for this computer", async ({ page, browser }) => {
  await page.goto(fileUrl("dist/index.html"));
  const lab = page.locator("#textbook backprop-lab");
  const state = await editedMoment(lab);
  await expect(lab).toContainText("only on this computer");
  const other = await browser.newPage();
  await other.goto(await linkOf(lab));
  const opened = await ready(other.locator("#textbook backprop-lab"));
  expect(await saved(opened)).toBe(state);
  await press(opened, "Back");
  expect(await stepOf(opened)).toBe(2);
  await edit(opened, "bias 0 0", "0.77");
  await other.reload();
  await expect(handle(opened, "bias 0 0").locator(".number")).toHaveText("0.77");
  await other.close();
});

test("reloading the course keeps a student's edits until the lesson is restored", async ({ page }) => {
  await page.goto(fileUrl("dist/index.html"));
  const lab = page.locator("#textbook backprop-lab");
  const state = await editedMoment(lab);
  await page.reload();
  expect(await saved(await ready(lab))).toBe(state);
  await press(lab, "Settings");
  await press(lab, "Restore the lesson");
  await page.reload();
  await expect(handle(lab, "weight 0 0 0").locator(".number")).toHaveText("0.3");
});

test("reloading the course keeps practice answers", async ({ page }) => {
  await page.goto(fileUrl("dist/index.html"));
  const lab = page.locator("#textbook backprop-lab");
  await press(lab, "Practise");
  await type(lab.locator(".blanks input").first(), "0.39");
  await page.reload();
  await expect(lab).toContainText("1 of 27 right");
});

test("a long link says so", async ({ page }) => {
  const lab = await embed(page, "lesson=horse-colic&optimizer=adam");
  await lab.evaluate((element) => element.trainer.run(1000));
  await press(lab, "Share");
  await expect(lab).toContainText("too long");
});

test("the HTML file, the state file and the snippets each give the lab again", async ({ page }, testInfo) => {
  const lab = await embed(page);
  const state = await editedMoment(lab);
  const files = {};
  for (const name of ["One HTML file", "State file", "backprop-lab.js", "embed.html"])
    files[name] = await download(page, button(lab, name), testInfo);
  const snippets = [
    await lab.getByLabel("In your own page").inputValue(),
    await lab.getByLabel("In an iframe").inputValue(),
  ];
  writeFileSync(testInfo.outputPath("notes.html"), `<meta charset="utf-8">${snippets.join("")}`);

  await page.goto(fileUrl(files["One HTML file"]));
  expect(await saved(await ready(lab))).toBe(state);
  await page.goto(fileUrl(testInfo.outputPath("notes.html")));
  await expect(handle(lab, "weight 0 0 0").locator(".number")).toHaveText("0.9");
  expect(await saved(await ready(page.frameLocator("iframe").locator("backprop-lab")))).toBe(state);
  await embed(page, "lesson=iris");
  await press(lab, "Share");
  await lab.getByLabel("Open a state file").setInputFiles(files["State file"]);
  await expect.poll(() => saved(lab)).toBe(state);
});

test("the update downloads as LaTeX and Markdown, and the pictures as images", async ({ page }, testInfo) => {
  const lab = await embed(page);
  await press(lab, "Step");
  await press(lab, "Share");
  const read = async (name, encoding = "utf8") =>
    readFileSync(await download(page, button(lab, name), testInfo), encoding);
  const latex = await read("LaTeX");
  expect(latex).toMatch(/\\frac\{\\partial E\}\{\\partial w_\{11\}\} &=.*\\approx -0\.1428/);
  expect(latex).toMatch(/^[ -~\n]*$/);
  expect(await read("Markdown")).toMatch(/### Hubs\n\n\$\$[^$]*-0\.0952/);
  expect(await read("Diagram")).toMatch(/^<svg xmlns.*0\.5963/s);
  expect(await read("Cost", "latin1")).toMatch(/^.PNG/);
});

test("a cut-off, damaged or newer state gets a message and changes nothing", async ({ page }) => {
  const lab = await embed(page);
  const state = await editedMoment(lab);
  const link = await linkOf(lab);
  for (const broken of [link.slice(0, -30), `${link.slice(0, -60)}AAAA${link.slice(-56)}`]) {
    await page.evaluate((address) => location.assign(address), broken);
    await expect(lab.getByRole("alert")).toContainText("cut off, damaged");
    expect(await saved(lab)).toBe(state);
  }
  const buffer = Buffer.from(state.replace('"version":2', '"version":99'));
  await lab.getByLabel("Open a state file").setInputFiles({ name: "new.json", mimeType: "application/json", buffer });
  await expect(lab.getByRole("alert")).toContainText("newer backprop-lab");
  expect(await saved(lab)).toBe(state);
});

test("a link that asks for a huge network, step or unpacked size is refused", async ({ page }) => {
  const state = JSON.parse(await saved(await embed(page)));
  const packed = (text) => `state=${deflateSync(text).toString("base64url")}`;
  const links = [
    [`layers=${JSON.stringify([{ units: 1e9, activation: "relu" }])}`, /units.*1,024/],
    [
      packed(
        JSON.stringify({
          ...state,
          run: { ...state.run, span: { first: 0, last: 1e15 }, now: { ...state.run.now, step: 1e15 } },
        }),
      ),
      /damaged/,
    ],
    [packed(Buffer.alloc(101e6, " ")), /too large/],
  ];
  for (const [hash, message] of links) {
    await page.goto("about:blank");
    await page.goto(`${fileUrl("dist/embed.html")}#${hash}`);
    await expect(page.getByRole("alert")).toContainText(message);
  }
});

test("golden links open at their files' step and parameters", async ({ page }) => {
  const names = readdirSync("tests/golden").filter((name) => name.endsWith(".link"));
  expect(names.length).toBeGreaterThanOrEqual(3);
  for (const name of names) {
    const file = JSON.parse(readFileSync(`tests/golden/${name.replace(".link", ".json")}`, "utf8"));
    const now = file.version === 1 ? file.now : { ...file.run.now, ...file.run.now.learned };
    const lab = await embed(page, readFileSync(`tests/golden/${name}`, "utf8").trim());
    const parameters = await lab.evaluate((element) =>
      element.trainer.parameters().flatMap(({ weights, biases }) => [...weights.flat(), ...biases]),
    );
    expect([await stepOf(lab), parameters]).toEqual([now.step, now.parameters]);
  }
});

test("markup stays text, in the downloaded file too, and no request leaves the page", async ({ page }, testInfo) => {
  const requests = [];
  page.on("request", (request) => requests.push(request.url()));
  const markup = `</script></title><img src=x onerror="hacked=1"><!--$&`;
  const options = new URLSearchParams({
    title: markup,
    symbols: JSON.stringify({ inputs: ["<img src=x>", "}$\\input{a}"] }),
  });
  const lab = await embed(page, options.toString());
  await press(lab, "Step");
  await press(lab, "Share");
  expect(readFileSync(await download(page, button(lab, "LaTeX"), testInfo), "utf8")).not.toContain("\\input");
  const snippet = await lab.getByLabel("In your own page").inputValue();
  const iframe = await lab.getByLabel("In an iframe").inputValue();
  await page.goto(fileUrl(await download(page, button(lab, "One HTML file"), testInfo)));
  await expect(page).toHaveTitle(markup);
  await expect(lab.locator(".title")).toHaveText(markup);
  await expect(handle(lab, "input 0")).toContainText("<img src=x>");
  expect(requests.filter((url) => !/^file:.*\.html/.test(url))).toEqual([]);
  await host(page, snippet + iframe);
  await expect(lab.locator(".title")).toHaveText(markup);
  await expect(page.locator("img")).toHaveCount(0);
});

/** With two hidden layers of this many units. */
async function shareWide(page, width) {
  const layers = [width, width, 3].map((units) => ({ units, activation: units > 3 ? "tanh" : "softmax" }));
  const lab = await ready(
    await host(page, `<backprop-lab id="big" lesson="iris-softmax" layers='${JSON.stringify(layers)}'></backprop-lab>`),
  );
  await press(lab, "Step");
  await press(lab, "Share");
  return lab;
}

test("Copy takes all of a link that is too long to show, and it opens", async ({ page, context }) => {
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  const lab = await shareWide(page, 100);
  await expect(lab.getByLabel("Link to this moment")).toHaveValue(/^.{300}…$/);
  await button(lab, "Copy").first().click();
  const link = await page.evaluate(() => navigator.clipboard.readText());
  await page.goto("about:blank");
  await page.goto(link);
  expect(await stepOf(await ready(lab))).toBe(1);
});

test("a large lab writes its link only when asked, and gives none that a browser would refuse", async ({ page }) => {
  const lab = await shareWide(page, 320);
  await press(lab, "Write the link and the snippets anyway");
  await expect(lab).toContainText(/too large for a link.*Download “One HTML file”/);
  await expect(lab.getByLabel(/Link to this moment|In an iframe/)).toHaveCount(0);
});
