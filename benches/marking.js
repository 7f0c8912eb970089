// Marking a class's answer files on the page.
import { readFileSync } from "node:fs";

const SMALL_CLASS = 20;
const LARGE_CLASS = 200;

async function setHomework(open) {
  const page = await open("dist/embed.html#lesson=textbook&practice=true");
  await page.getByRole("button", { name: "Set as homework" }).click();
  return page;
}

/** Runs in the student's page. Each student types something in every blank, and takes their file. */
async function answerFiles(count) {
  const sheet = document.querySelector("backprop-assignment").shadowRoot;
  const frame = () => new Promise(requestAnimationFrame);
  const files = [];
  URL.createObjectURL = (blob) => files.push(blob.text()) && "#";
  HTMLAnchorElement.prototype.click = () => {};
  for (let student = 1; student <= count; student++) {
    location.hash = `student=s${student}`;
    while (!sheet.textContent.includes(`s${student}`) || !sheet.querySelector(".asked input")) await frame();
    for (const [place, blank] of sheet.querySelectorAll(".asked input").entries()) {
      blank.value = Math.sin(student * place).toFixed(4);
      blank.dispatchEvent(new Event("input"));
    }
    await frame();
    [...sheet.querySelectorAll("button")].find((button) => button.textContent.includes("Download my answers")).click();
    while (files.length < student) await frame();
  }
  return Promise.all(files);
}

/** Runs in the page. Gives the whole time, and the longest gap between frames. */
async function mark(input, texts) {
  const { files, items } = new DataTransfer();
  for (const [place, text] of texts.entries()) items.add(new File([text], `${place}.json`));
  const frame = () => new Promise((resolve) => requestAnimationFrame(() => resolve(performance.now())));
  const times = [await frame()];
  Object.assign(input, { files }).dispatchEvent(new Event("change"));
  while (!input.getRootNode().querySelector("[data-cause]")) times.push(await frame());
  return [times.at(-1) - times[0], Math.max(...times.slice(1).map((time, i) => time - times[i]))];
}

export async function marking(open, report) {
  const lecturer = await setHomework(open);
  const download = lecturer.waitForEvent("download");
  await lecturer.getByRole("button", { name: "Student's page" }).click();
  const body = readFileSync(await (await download).path());
  await lecturer.close();
  const student = await open("sheet", (page) =>
    page.route("**/sheet", (route) => route.fulfill({ body, contentType: "text/html" })),
  );
  const texts = await student.evaluate(answerFiles, LARGE_CLASS);
  await student.close();

  const timed = async (count) => {
    const page = await setHomework(open);
    const times = await page.getByLabel("Choose answer files").evaluate(mark, texts.slice(0, count));
    await page.close();
    return times;
  };
  const [little] = await timed(SMALL_CLASS);
  const [much, longest] = await timed(LARGE_CLASS);
  const detail = `${Math.round(little)} ms for ${SMALL_CLASS} students, and ${Math.round(much)} ms for ${LARGE_CLASS}`;
  report("marking a class: ten times the work costs", much / little, "×", "< 10", detail);
  report("marking a class: the longest wait", longest, " ms", "< 100");
}
