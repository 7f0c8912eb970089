// Opening the parts of the course page.
import { readdirSync } from "node:fs";
import { fileUrl } from "../support.js";

export const PARTS = readdirSync("course/en").flatMap((file) => /^\d+-(.+)\.md$/.exec(file)?.[1] ?? []);

export async function openCourse(page, address = "") {
  await page.goto("about:blank");
  await page.goto(fileUrl("dist/index.html") + address);
}

/** With every lab started and every answer open. Returns the labs. */
export async function openWholePart(page, part, language = "en") {
  await openCourse(page, `?lang=${language}#${part}`);
  await page.evaluate(async () => {
    for (const lab of document.querySelectorAll("backprop-lab")) await lab.ready;
    for (const answer of document.querySelectorAll("details")) answer.open = true;
  });
  return page.locator("backprop-lab");
}
