// Reads course/: a folder for each language, with page.json, a Markdown file for each part, such as
// 2-how-it-works.md, and perhaps style.css.
import { existsSync, readdirSync, readFileSync } from "node:fs";
import type { Plugin } from "esbuild";
import type { Edition, PageWords, Part, Section } from "../../www/course/types.js";
import { tag as ENGLISH } from "../../www/wording/en/locale.js";
import { Markdown } from "./markdown.js";

const PART_FILE = /^\d+-(.+)\.md$/;
const HEADING = /^## (.+) \{#([\w-]+)\}$/m;
const LAB = /^(<backprop-lab\b[\s\S]*?<\/backprop-lab>)$/m;

function labOf(html: string): Section["labs"][number] {
  const id = /^<[^>]*\sid="([^"]+)"/.exec(html)?.[1];
  if (!id) throw new Error(`this lab needs an id: ${html}`);
  return { id, html };
}

/** A live number is of the last lab above it, or else of the section's first. */
function sectionOf(source: string, markdown: Markdown): Section {
  const [line, heading, id] = HEADING.exec(source) ?? [];
  if (!line || !heading || !id) throw new Error(`write a heading as "## Words {#id}": ${source.split("\n")[0]}`);
  const pieces = source.replace(line, "").split(LAB);
  const labs = pieces.filter((_, place) => place % 2 === 1).map(labOf);
  const texts = pieces.filter((_, place) => place % 2 === 0);
  const prose = texts.map((text, place) => markdown.html(text, labs[Math.max(0, place - 1)]?.id));
  return { id, heading: markdown.inline(heading), prose, labs };
}

function partOf(path: string, name: string, markdown: Markdown): Part {
  try {
    const [head = "", ...sections] = readFileSync(path, "utf8")
      .replaceAll("\r\n", "\n")
      .split(/^(?=## )/m);
    const title = /^# (.+)$/.exec(head.trim())?.[1];
    if (!title || sections.length === 0) throw new Error('it must begin with "# Its title", and then a "## " heading');
    return { name, title, sections: sections.map((section) => sectionOf(section, markdown)) };
  } catch (error) {
    throw new Error(`${path}: ${(error as Error).message}`);
  }
}

function editionOf(folder: string): Edition {
  const words: PageWords = JSON.parse(readFileSync(`${folder}/page.json`, "utf8"));
  const markdown = new Markdown(words);
  const files = readdirSync(folder).sort(new Intl.Collator("en", { numeric: true }).compare);
  const parts = files.flatMap((file) => {
    const name = PART_FILE.exec(file)?.[1];
    return name ? [partOf(`${folder}/${file}`, name, markdown)] : [];
  });
  const style = existsSync(`${folder}/style.css`) ? readFileSync(`${folder}/style.css`, "utf8") : "";
  return { words, style, parts };
}

/** What stays on the page when the language changes. */
function outline({ parts }: Edition): string[] {
  return parts.flatMap(({ name, sections }) =>
    sections.flatMap(({ id, labs }) => [`${name} #${id}`, ...labs.map(({ html }) => html)]),
  );
}

function checkAlike(course: Record<string, Edition>): void {
  const [[first, model] = ["", []], ...others] = Object.entries(course).map(
    ([language, edition]) => [language, outline(edition)] as const,
  );
  for (const [language, own] of others) {
    const at = [...model, ""].findIndex((line, place) => line !== (own[place] ?? ""));
    if (at < 0) continue;
    const has = (line = "nothing more") => `has ${line}`;
    throw new Error(
      `Each language needs the same sections and labs: ${first} ${has(model[at])} where ${language} ${has(own[at])}`,
    );
  }
}

function checkIds({ parts }: Edition): void {
  const ids = parts.flatMap(({ sections }) => sections.flatMap(({ id, labs }) => [id, ...labs.map((lab) => lab.id)]));
  const repeated = ids.find((id, place) => ids.indexOf(id) !== place);
  if (repeated) throw new Error(`The course has the id "${repeated}" twice`);
}

/** By language. English is first, if it is there, because the first is for readers whose own language is not. */
export function readCourse(folder = "course"): Record<string, Edition> {
  const folders = readdirSync(folder, { withFileTypes: true }).filter((entry) => entry.isDirectory());
  const tags = folders.map(({ name }) => name).sort((a, b) => Number(b === ENGLISH) - Number(a === ENGLISH));
  const course = Object.fromEntries(tags.map((tag) => [tag, editionOf(`${folder}/${tag}`)]));
  checkAlike(course);
  Object.values(course).forEach(checkIds);
  return course;
}

/** Provides `virtual:course`, as www/assets.d.ts declares. */
export const courseLoader: Plugin = {
  name: "course",
  setup(bundler) {
    bundler.onResolve({ filter: /^virtual:course$/ }, ({ path }) => ({ path, namespace: "course" }));
    bundler.onLoad({ filter: /./, namespace: "course" }, () => ({
      contents: `export default ${JSON.stringify(readCourse())}`,
    }));
  },
};
