// The manual holds together: its links lead somewhere, and the README lists every page.
import assert from "node:assert/strict";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { test } from "node:test";

const DOCS = readdirSync("docs")
  .filter((name) => name.endsWith(".md"))
  .map((name) => `docs/${name}`);

const proseOf = (page) => readFileSync(page, "utf8").replace(/^(`{3,}).*?^\1$/gms, "");

/** As GitHub makes them from headings. */
function anchorsOf(page) {
  const headings = proseOf(page).match(/(?<=^#+ ).*/gm);
  return headings.map((heading) =>
    heading
      .toLowerCase()
      .replace(/[^\p{L}\p{N} _-]/gu, "")
      .replaceAll(" ", "-"),
  );
}

function linksOf(page) {
  const withoutCode = proseOf(page).replace(/`[^`\n]*`/g, "");
  return (withoutCode.match(/(?<=\]\()[^)]+/g) ?? []).filter((link) => !link.startsWith("https://"));
}

test("every link leads to a file, and to a heading that it has", () => {
  const pages = ["README.md", "CHANGELOG.md", ...DOCS];
  const broken = pages.flatMap((page) =>
    linksOf(page).flatMap((link) => {
      const [file, anchor] = link.split("#");
      const target = file ? join(dirname(page), file) : page;
      const arrives = existsSync(target) && (!anchor || anchorsOf(target).includes(anchor));
      return arrives ? [] : `${page}: ${link}`;
    }),
  );
  assert.deepEqual(broken, []);
});

test("the README links to every page", () => {
  const links = linksOf("README.md");
  assert.deepEqual(
    DOCS.filter((page) => !links.includes(page)),
    [],
  );
});
