// Hosts that differ from ours: in encoding, language, theme and line ends.
import { execFileSync } from "node:child_process";
import { cpSync, readFileSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { button, download, embed, expect, fileUrl, host, ORIGIN, press, ready, test } from "./support.js";

const nonAscii = (path) => readFileSync(path).filter((byte) => byte > 127).length;

test("the scripts are pure ASCII, and so is the copy that Share downloads", async ({ page }, testInfo) => {
  const lab = await embed(page, "lesson=textbook");
  await press(lab, "Share");
  const copy = await download(page, button(lab, "backprop-lab.js"), testInfo);
  for (const path of ["dist/backprop-lab.js", "dist/backprop-lab.mjs", "dist/course.js", copy])
    expect(nonAscii(path), path).toBe(0);
  expect(await textUnder(page, "gb2312", copy)).toBe(await textUnder(page, "utf-8"));
});

/** The text of a Chinese lab after one step, on a page with this charset. The script is served with none. */
async function textUnder(page, charset, script = "dist/backprop-lab.js") {
  const meta = charset ? `<meta charset="${charset}">` : "";
  const body = `<!doctype html>${meta}<script src="backprop-lab.js"></script><backprop-lab lang="zh"></backprop-lab>`;
  await page.route(`${ORIGIN}/`, (route) => route.fulfill({ body, contentType: "text/html" }));
  await page.route(`${ORIGIN}/backprop-lab.js`, (route) => route.fulfill({ path: script }));
  await page.goto(ORIGIN);
  const lab = await ready(page.locator("backprop-lab"));
  await lab.evaluate((element) => element.step());
  await expect(lab).toContainText("−0.1428");
  return lab.locator(".lab").textContent();
}

for (const [charset, encoding] of [
  ["gb2312", "GBK"],
  ["shift_jis", "Shift_JIS"],
  [null, "windows-1252"],
]) {
  test(`a page in ${charset ?? "no charset"} shows the same lab as one in UTF-8`, async ({ page }) => {
    const expected = await textUnder(page, "utf-8");
    expect(await textUnder(page, charset)).toBe(expected);
    expect(await page.evaluate(() => document.characterSet)).toBe(encoding);
  });
}

async function expectLanguage(page, language) {
  await expect(page.locator("html")).toHaveAttribute("lang", language);
  await expect(page.locator(".lab")).toHaveAttribute("lang", language);
}

for (const [locale, hash, language] of [
  ["en-GB", "", "en"],
  ["en-GB", "lang=zh-CN", "zh"],
  ["zh-CN", "", "zh"],
  ["zh-CN", "lang=en", "en"],
  ["zh-CN", "lang=fr", "zh"],
  ["fr-FR", "", "en"],
]) {
  test.describe(`in a browser set to ${locale}`, () => {
    test.use({ locale });
    test(`embed.html#${hash} and its lab are both in ${language}`, async ({ page }) => {
      await embed(page, hash);
      await expectLanguage(page, language);
    });
  });
}

test("the language of embed.html follows its hash there and back", async ({ page }) => {
  expect(readFileSync("dist/embed.html", "utf8")).toContain('<html lang="en">');
  await embed(page, "lang=zh");
  await expectLanguage(page, "zh");
  await page.goto(`${fileUrl("dist/embed.html")}#lesson=xor`);
  await expectLanguage(page, "en");
});

test("a lab saved as a page keeps its language in another browser", async ({ page }, testInfo) => {
  const lab = await embed(page, "lang=zh");
  await press(lab, "分享");
  await page.goto(fileUrl(await download(page, lab.getByRole("button", { name: /HTML/ }), testInfo)));
  await expectLanguage(page, "zh");
});

test.describe("with a dark system", () => {
  test.use({ colorScheme: "dark" });

  async function expectTheme(within, theme) {
    await expect(within.locator(".lab")).toHaveAttribute("data-theme", theme);
    await expect(within.locator("html")).toHaveCSS("color", theme === "dark" ? "rgb(255, 255, 255)" : "rgb(0, 0, 0)");
  }

  for (const [hash, framed, alone] of [
    ["lesson=textbook", "light", "dark"],
    ["theme=dark", "dark", "dark"],
    ["theme=light", "light", "light"],
  ]) {
    test(`embed.html#${hash} is ${framed} in a frame, and ${alone} on its own`, async ({ page }) => {
      await host(page, `<iframe src="embed.html#${hash}" sandbox="allow-scripts" width="900" height="600"></iframe>`);
      await expect(button(page.frameLocator("iframe"), "Step")).toBeVisible();
      await expectTheme(page.frameLocator("iframe"), framed);
      await embed(page, hash);
      await expectTheme(page, alone);
    });
  }
});

test("the module holds none of the builder's paths", () => {
  const module = readFileSync("www/generated/core.wasm");
  for (const path of [process.cwd(), homedir()]) expect(module.includes(`${path}/`), path).toBe(false);
});

test("a checkout that asks for CRLF gets every file byte for byte", () => {
  const git = (folder, ...words) => execFileSync("git", words, { cwd: folder, encoding: "utf8", stdio: "pipe" });
  // The files as they are now, in a repository of their own: this one may have changes that are not committed.
  const source = test.info().outputPath("source");
  const clone = test.info().outputPath("clone");
  const paths = [".gitattributes", "build.sh", ".ci", "index.html", "src", "tests/golden", "docs"];
  for (const path of paths) cpSync(path, join(source, path), { recursive: true });
  git(source, "init");
  git(source, "add", ".");
  git(source, "-c", "user.name=test", "-c", "user.email=test@example.org", "commit", "--no-gpg-sign", "-m", "Test");
  git(source, "clone", "--config", "core.autocrlf=true", ".", clone);

  const files = git(clone, "ls-files").trim().split("\n");
  expect(files).toContain("build.sh");
  expect(files.filter((file) => !readFileSync(join(clone, file)).equals(readFileSync(file)))).toEqual([]);
});
