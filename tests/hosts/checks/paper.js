// Homework sheets and keys in both languages: their LaTeX compiles, and their pages print. The PDFs are kept to look at.
import assert from "node:assert/strict";
import { copyFileSync, mkdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { CACHE, DIST } from "../support/files.js";
import { find, run } from "../support/programs.js";

const LANGUAGES = {
  en: { open: "Set as homework", title: "title", ids: "student ids", files: ["Sheets", "Keys"], tex: "pdflatex" },
  zh: { open: "布置作业", title: "标题", ids: "学号或", files: ["题目", "参考答案"], tex: "xelatex" },
};

const LABS = {
  textbook: { lesson: "textbook" },
  mazur: { lesson: "mazur" },
  batch: {
    layers: '[{"units":3,"activation":"relu"},{"units":2,"activation":"softmax"}]',
    data: '{"inputs":[[1,2],[2,1]],"targets":[[1,0],[0,1]]}',
    batch: "all",
    loss: "cross-entropy",
    optimizer: "momentum",
    l2: "0.01",
  },
};

const PDFS = join(CACHE, "paper");

function compile(folder, program, name) {
  run(folder, find(program), "-interaction=nonstopmode", "-halt-on-error", `${name}.tex`);
  const log = readFileSync(join(folder, `${name}.log`), "utf8");
  assert.deepEqual(log.match(/Missing character.*|Overfull \\hbox \(\d{2,}.*/g), null, name);
  copyFileSync(join(folder, `${name}.pdf`), join(PDFS, `${name}-latex.pdf`));
}

export default async function ({ page, folder }) {
  mkdirSync(PDFS, { recursive: true });
  const printed = await page.context().newPage();
  const save = async (button, name) => {
    const [file] = await Promise.all([page.waitForEvent("download"), button.click()]);
    await file.saveAs(join(folder, name));
  };
  for (const [lab, config] of Object.entries(LABS)) {
    for (const [lang, say] of Object.entries(LANGUAGES)) {
      await page.goto("about:blank");
      await page.goto(
        `${pathToFileURL(join(DIST, "embed.html"))}#${new URLSearchParams({ ...config, lang, practice: true })}`,
      );
      await page.getByRole("button", { name: say.open }).click();
      await page.getByLabel(say.title).fill("Q&A #3: 100% {by_hand} \\ ~^$");
      await page.getByLabel(say.ids).fill("s_001\ns_002");
      for (const [place, label] of say.files.entries()) {
        const name = `${lab}-${lang}-${["sheets", "keys"][place]}`;
        const group = page.getByRole("group", { name: label, exact: true });
        await save(group.getByRole("button", { name: "LaTeX" }), `${name}.tex`);
        await save(group.getByRole("button", { name: "HTML" }), `${name}.html`);
        compile(folder, say.tex, name);
        await printed.goto(pathToFileURL(join(folder, `${name}.html`)).href);
        await printed.pdf({ path: join(PDFS, `${name}.pdf`), format: "A4" });
      }
    }
  }
  return `the PDFs are in ${PDFS}`;
}
