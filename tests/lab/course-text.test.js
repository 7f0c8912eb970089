// The course's text as a whole: its languages agree, and all that it points to is there.
import assert from "node:assert/strict";
import { cpSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { test } from "node:test";
import { readCourse } from "../../tools/course/read.js";
import { TAGS } from "../../www/wording/index.js";
import { COURSE, hashesOf, htmlOf, matches, numbersOf, sectionsIn, wordsIn } from "./support/course.js";

const LANGUAGES = Object.keys(COURSE);

test("the labs speak every language of the course", () => {
  for (const language of LANGUAGES) assert.ok(TAGS.includes(language), language);
});

test("every language has the same links, live numbers, formulas, questions and decimals", () => {
  const outline = (section) => ({
    links: hashesOf(section),
    phrases: matches(htmlOf(section), /(<backprop-number[^>]*>)/g),
    formulas: matches(htmlOf(section).replace(/<mtext>.*?<\/mtext>/g, ""), /<div class="formula">(.*?)<\/div>/g).map(
      (formula) => formula.replace(/<[^>]*>/g, ""),
    ),
    answers: matches(htmlOf(section), /(<details>)/g).length,
    decimals: new Set(numbersOf(section).filter((number) => number.includes("."))),
  });
  for (const language of LANGUAGES) {
    for (const [place, section] of sectionsIn(language).entries())
      assert.deepEqual(outline(section), outline(sectionsIn("en")[place]), `${language} #${section.id}`);
  }
});

test("every anchor leads to a section, and no mark-up is left unread", () => {
  for (const sections of LANGUAGES.map(sectionsIn)) {
    const ids = sections.map(({ id }) => id);
    for (const section of sections) {
      for (const hash of hashesOf(section)) assert.ok(hash.startsWith("lab=") || ids.includes(hash), hash);
      assert.doesNotMatch(htmlOf(section).replace(/<[^>]*>/g, ""), /\$|\*\*|:::|\{\{|\[\[|\]\(#|\\/, section.id);
    }
  }
});

test("every button that the text names has that name in the labs", () => {
  const labels = (words) => (typeof words === "object" ? Object.values(words).flatMap(labels) : [words]);
  for (const language of LANGUAGES) {
    const named = matches(sectionsIn(language).map(htmlOf).join(""), /<span class="control">(.*?)</g);
    assert.ok(named.length > 0);
    for (const name of named) assert.ok(labels(wordsIn(language)).includes(name), `${language} has no "${name}"`);
  }
});

test("a slip in a Markdown file stops the build, and is named", (context) => {
  const folder = mkdtempSync(`${tmpdir()}/course-`);
  context.after(() => rmSync(folder, { recursive: true }));
  cpSync("course", folder, { recursive: true });
  const path = `${folder}/zh/1-start.md`;
  const text = readFileSync(path, "utf8");
  for (const [right, wrong, message] of [
    [" {#iris}", "", /1-start.md: write a heading as/],
    ["$Y$", "$\\frack{Y}$", /1-start.md: .*frack/],
    [' id="iris-lab"', "", /this lab needs an id/],
    ['lesson="iris"', 'lesson="xor"', /same sections and labs: en has .*"iris".* where zh has .*"xor"/],
  ]) {
    writeFileSync(
      path,
      text.replace(right, () => wrong),
    );
    assert.throws(() => readCourse(folder), message);
  }
});
