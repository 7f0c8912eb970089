// Adds two languages to a copy of the project, by the steps in docs/architecture.md and no others, and builds it.
import { execFileSync } from "node:child_process";
import { appendFileSync, cpSync, mkdirSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { resolve } from "node:path";
import { buildSync } from "esbuild";

function edit(path, change) {
  writeFileSync(path, change(readFileSync(path, "utf8")));
}

function addWording(root, from, tag, translate) {
  const folder = `${root}/www/wording/${tag}`;
  cpSync(`${root}/www/wording/${from}`, folder, { recursive: true });
  for (const file of readdirSync(folder)) edit(`${folder}/${file}`, translate);
  edit(`${folder}/locale.ts`, (text) => text.replace(`"${from}"`, `"${tag}"`));
  appendFileSync(
    `${root}/www/wording/languages.ts`,
    `export { words as ${tag.replace("-", "")} } from "./${tag}/index.js";\n`,
  );
}

/** `zh-Hant` has a course, and a few Traditional words. `de` has no course, and English sentences with German numbers. */
export function buildWithAddedLanguages(root) {
  mkdirSync(root, { recursive: true });
  for (const path of ["www", "tools", "course/en", "course/zh", "index.html", "package.json"])
    cpSync(path, `${root}/${path}`, { recursive: true });
  symlinkSync(resolve("node_modules"), `${root}/node_modules`);

  // A project that has really gained one of these would otherwise have it twice.
  edit(`${root}/www/wording/languages.ts`, (text) => text.replace(/^export .* as (?!(en|zh) ).*\n/gm, ""));

  const traditional = (text) => text.replaceAll("反向传播", "反向傳播").replaceAll("设置", "設定");
  addWording(root, "zh", "zh-Hant", traditional);
  cpSync(`${root}/course/zh`, `${root}/course/zh-Hant`, { recursive: true });
  edit(`${root}/course/zh-Hant/page.json`, (text) => traditional(text).replace("中文", "繁體中文"));

  addWording(root, "en", "de", (text) =>
    text.replace('decimal: ".", group: ","', 'decimal: ",", group: "."').replace(/(?<=\d)\.(?=\d)/g, ","),
  );

  const outfile = `${root}/www/generated/bundle.mjs`;
  buildSync({
    entryPoints: [`${root}/tools/bundle.ts`],
    outfile,
    bundle: true,
    packages: "external",
    platform: "node",
    format: "esm",
  });
  execFileSync(process.execPath, [outfile, "debug"], { cwd: root, stdio: "pipe" });
}
