// Homework, as a lecturer sets it and a student does it: on a page, on paper, and in a course system.
import { readFileSync } from "node:fs";
import { strFromU8, unzipSync } from "fflate";
import { workOut } from "./support/assignment.js";
import { violations } from "./support/axe.js";
import { button, download, embed, expect, fileUrl, numberOf, ORIGIN, press, test, type } from "./support.js";

async function set(page) {
  const lab = await embed(page, "lesson=textbook&notation=scalar");
  await press(lab, "Share");
  await press(lab, "Set as homework");
  await type(lab.getByLabel("title"), "Week <3> & co");
  return lab;
}

const blanks = (within) => within.locator(".asked input");

async function givenOn(within) {
  await expect(within.locator(".given mn.number")).toHaveCount(13);
  return (await within.locator(".given mn.number").allTextContents()).map(numberOf);
}

async function fillIn(within, answers, from = 0) {
  for (const [place, answer] of answers.entries()) await type(blanks(within).nth(from + place), answer);
}

test("a student's work outlasts a reload, and is marked against the reopened assignment", async ({ page }, info) => {
  const path = await download(page, button(await set(page), "Student's page"), info);
  await page.goto(fileUrl(path));
  await page.getByLabel("Name").fill("学生甲");
  await type(page.getByLabel("Student id"), "AB 12");
  const answers = workOut(await givenOn(page), "missing-slope");
  await fillIn(page, answers.slice(0, 26));
  await blanks(page).last().fill(answers[26]);
  await page.reload();
  await expect(page.getByText("27 of 27 answered · Marks: 25 of 27")).toBeVisible();
  await blanks(page).nth(7).focus();
  await expect(page.locator(".feedback")).toContainText("leave out the activation's slope");
  await page.keyboard.press("?");
  await expect(page.locator(".feedback")).not.toContainText(/\d\.\d/);
  expect(await violations(page)).toEqual([]);
  const text = readFileSync(await download(page, button(page, "Download my answers"), info), "utf8");
  await press(page, "Use another id");
  await type(page.getByLabel("Student id"), "cd34");
  await expect(page.getByText("0 of 27 answered")).toBeVisible();

  const lab = await embed(page, "lesson=mazur&practice=true");
  await press(lab, "Set as homework");
  const dataTransfer = await page.evaluateHandle((text) => {
    const transfer = new DataTransfer();
    transfer.items.add(new File([text], "ab12.json"));
    transfer.items.add(new File([text.slice(0, 200)], "cut.json"));
    return transfer;
  }, text);
  await lab.getByText("Or drop them here").dispatchEvent("drop", { dataTransfer });
  await expect(lab.locator(".refused")).toContainText("it answers “Week <3> & co”, but this one has no title");
  await lab.getByLabel("Open the one that the class was given").setInputFiles(path);
  await expect(lab.locator(".setting > :first-child")).toContainText("not from the lab on screen");
  await expect(lab.locator(".refused li")).toHaveText([/cut.json: it is damaged/]);
  await expect(lab.locator("[data-cause] summary")).toHaveText([/1\s+leave out the activation's slope/]);
  const csv = readFileSync(await download(page, button(lab, "Marks as CSV"), info), "utf8");
  expect(csv).toContain('"AB 12","学生甲",25,27,92.59,13,12,2,0,0,0,"missing-slope","ab12.json"');
  expect(await violations(page)).toEqual([]);
});

test("an exam asks for a few lines, and nothing on its page tells right from wrong", async ({ page }, info) => {
  const lab = await set(page);
  for (const name of ["show hints", "show marks"]) await lab.getByLabel(name).uncheck();
  await lab.getByText("All 27 quantities").click();
  await press(lab, "Clear the choice");
  await lab.getByRole("checkbox", { name: "Hubs", exact: true }).check();
  await page.goto(`${fileUrl(await download(page, button(lab, "Student's page"), info))}#student=7`);
  const answers = workOut(await givenOn(page));
  await expect(blanks(page)).toHaveCount(3);
  const markupAfter = async (text) => {
    await fillIn(page, [text], 2);
    await expect(page.getByText("1 of 3 answered")).toBeVisible();
    return page.locator("backprop-assignment").evaluate(({ shadowRoot }) => shadowRoot.innerHTML);
  };
  const markup = await markupAfter(answers[8]);
  expect(await markupAfter("0.987654")).toBe(markup);
  const readable = [await page.locator(".lab").textContent(), await page.locator(".lab").ariaSnapshot()];
  expect(readable.join(" ")).not.toMatch(/\.\d\d(?!7654)/);
  await expect(page.getByRole("button")).toHaveText(["Use another id", "Download my answers"]);
});

test("sheets have no solution and no link unless one is wanted, and their keys are right", async ({ page }, info) => {
  const lab = await set(page);
  await lab.getByLabel("student ids").fill("a1\nDoe, Jane");
  await expect(lab.locator(".unclear")).toHaveText("Doe, Jane");
  await expect(button(lab, "Print")).toHaveCount(0);
  await lab.getByLabel("student ids").fill("a1\nb2\tA name\nＡ1\n");
  await expect(lab.getByText("The ids read: a1 · b2")).toBeVisible();
  const fileOf = (name) => download(page, button(lab.getByRole("group", { name, exact: true }), "HTML"), info);
  expect(readFileSync(await fileOf("Sheets"), "utf8")).not.toContain("<a ");
  await type(lab.getByLabel("link to the student's page"), "https://example.edu/week3.html");
  const [sheets, keys] = [await fileOf("Sheets"), await fileOf("Keys")];
  await page.goto(fileUrl(sheets));
  await expect(page.locator("article h1")).toHaveText(["Week <3> & co", "Week <3> & co"]);
  const sheet = page.locator("article").last();
  await expect(sheet.locator("a")).toHaveAttribute("href", "https://example.edu/week3.html#student=b2");
  await expect(sheet.locator(".box")).toHaveText(Array(27).fill(""));
  await expect(sheet.locator(".node")).toHaveCount(6);
  await expect(sheet).not.toContainText(/\.\d\d/);
  const answers = workOut(await givenOn(sheet));
  await page.goto(fileUrl(keys));
  const boxes = await page.locator("article").last().locator(".box").allTextContents();
  expect(boxes.map(numberOf)).toEqual(answers.map((answer) => expect.closeTo(Number(answer), 3.9)));
});

/** A course page with scorm-again as its API. What is committed is kept for each student, as Moodle keeps it. */
async function courseFor(page, zip) {
  const files = unzipSync(readFileSync(zip));
  const start = await page.evaluate((xml) => {
    const manifest = new DOMParser().parseFromString(xml, "text/xml");
    return !manifest.querySelector("parsererror") && manifest.querySelector("resource").getAttribute("href");
  }, strFromU8(files["imsmanifest.xml"]));
  await page.route(`${ORIGIN}/**`, (route) => {
    const file = files[new URL(route.request().url()).pathname.slice(1)];
    return route.fulfill({ contentType: "text/html", body: file ? Buffer.from(file) : "<!doctype html><body>" });
  });
  await page.goto(ORIGIN);
  await page.addScriptTag({ path: "node_modules/scorm-again/dist/scorm12.js" });
  await page.evaluate(() => Object.assign(window, { records: {}, faults: [], writes: 0 }));
  const launch = async (student, mode = "normal", width = 714) => {
    await page.evaluate(launchInPage, { student, mode, width, start });
    return page.frameLocator("iframe");
  };
  const leave = () =>
    page.evaluate(async () => {
      const frame = document.querySelector("iframe");
      await new Promise((onload) => Object.assign(frame, { onload, src: "about:blank" }));
      frame.remove();
    });
  return { launch, leave, record: (student) => page.evaluate((student) => records[student], student) };
}

function launchInPage({ student, mode, width, start }) {
  const api = new Scorm12API({ logLevel: 5 });
  const { data = "", status = "not attempted", score = "" } = records[student] ?? {};
  const core = { student_id: student, lesson_mode: mode, lesson_status: status, score: { raw: score } };
  api.loadFromJSON({ cmi: { core, suspend_data: data } });
  const store = () => {
    const { core, suspend_data } = JSON.parse(JSON.stringify(api.cmi));
    writes += 1;
    records[student] = {
      data: suspend_data,
      status: core.lesson_status,
      score: core.score.raw,
      max: core.score.max,
      exit: core.exit,
    };
    return "true";
  };
  window.API = {
    LMSInitialize: (nothing) => api.LMSInitialize(nothing),
    LMSGetValue: (key) => api.LMSGetValue(key),
    LMSSetValue(key, value) {
      const isBadScore = key.includes(".score.") && !(/^\d{1,3}(\.\d*)?$/.test(value) && value <= 100);
      const isTaken = !isBadScore && value.length <= 4096 && api.LMSSetValue(key, value) === "true";
      writes += 1;
      if (!isTaken) faults.push(`${key} = ${value}`);
      return String(isTaken);
    },
    LMSCommit: () => (navigator.onLine ? store() : "true"),
    LMSFinish() {
      if (api.cmi.core.lesson_status === "not attempted") faults.push("finished with no status");
      return store();
    },
  };
  document.body.append(Object.assign(document.createElement("iframe"), { src: start, width, height: 666 }));
}

test("the SCORM package starts, resumes, finishes and is reviewed, and keeps students apart", async ({
  page,
}, info) => {
  const course = await courseFor(page, await download(page, button(await set(page), "SCORM package"), info));
  const overflow = (frame) => frame.locator("html").evaluate((root) => root.scrollWidth - root.clientWidth);
  let frame = await course.launch("first");
  const given = await givenOn(frame);
  const answers = workOut(given, "sign");
  expect(await course.record("first")).toMatchObject({ status: "incomplete", exit: "suspend", max: "100", score: "" });
  expect(await overflow(frame)).toBe(0);
  await fillIn(frame, answers.slice(0, 8));
  await blanks(frame).nth(8).fill(answers[8]);
  await course.leave();
  expect(Number((await course.record("first")).score)).toBe(29.63);

  frame = await course.launch("second", "normal", 367);
  expect(await givenOn(frame)).not.toEqual(given);
  await expect(frame.getByText("0 of 27 answered")).toBeVisible();
  expect(await overflow(frame)).toBe(0);
  await course.leave();

  frame = await course.launch("first");
  await expect(blanks(frame).nth(8)).toHaveValue(answers[8]);
  await fillIn(frame, answers.slice(9, 26), 9);
  await page.context().setOffline(true);
  await fillIn(frame, answers.slice(26), 26);
  await expect(frame.getByRole("alert")).toContainText("have not reached the course");
  await page.context().setOffline(false);
  await expect(frame.getByRole("alert")).toHaveCount(0);
  await press(frame, "Hand in");
  await press(frame, "Yes, hand in");
  await course.leave();
  const { status, score } = await course.record("first");
  expect([status, Number(score)]).toEqual(["completed", 96.3]);

  await page.evaluate(() => Object.assign(window, { writes: 0 }));
  frame = await course.launch("first", "review");
  await expect(blanks(frame).last()).toHaveValue(answers[26]);
  await expect(blanks(frame).last()).not.toBeEditable();
  await course.leave();
  frame = await course.launch("second", "browse");
  await fillIn(frame, ["1"]);
  await course.leave();
  const stored = () => indexedDB.databases().then((all) => all.length + localStorage.length + sessionStorage.length);
  expect([await page.evaluate("[writes, faults]"), await page.evaluate(stored)]).toEqual([[0, []], 0]);
});

test("with marks hidden, the course learns the score only when the work is handed in", async ({ page }, info) => {
  const lab = await set(page);
  await lab.getByLabel("show marks").uncheck();
  const course = await courseFor(page, await download(page, button(lab, "SCORM package"), info));
  const frame = await course.launch("first");
  await fillIn(frame, workOut(await givenOn(frame)).slice(0, 3));
  await press(frame, "Hand in");
  expect((await course.record("first")).score).toBe("");
  await press(frame, "Yes, hand in");
  expect(Number((await course.record("first")).score)).toBe(11.11);
  await expect(blanks(frame).first()).not.toBeEditable();
});

test("an answer that is typed again keeps its mark, on the page and in the course", async ({ page }, info) => {
  const course = await courseFor(page, await download(page, button(await set(page), "SCORM package"), info));
  const frame = await course.launch("first");
  const answers = workOut(await givenOn(frame), "none", 4).slice(0, 3);
  await fillIn(frame, answers);
  await blanks(frame).first().click();
  for (const key of ["End", "Backspace", answers[0].at(-1), "Tab"]) await page.keyboard.press(key);
  await expect(frame.getByText("Marks: 3 of 27")).toBeVisible();
  expect(Number((await course.record("first")).score)).toBe(11.11);
  await course.leave();
  expect(Number((await course.record("first")).score)).toBe(11.11);
});

test("a class's files are marked after the title is put back, and lost marks are accounted for", async ({
  page,
}, info) => {
  await page.goto(`${fileUrl(await download(page, button(await set(page), "Student's page"), info))}#student=7`);
  await fillIn(page, ["no idea"]);
  const answers = await download(page, button(page, "Download my answers"), info);
  const lab = await set(page);
  await type(lab.getByLabel("title"), "Week 4");
  await lab.getByLabel("Choose answer files").setInputFiles(answers);
  await press(lab, "Use the title “Week <3> & co”");
  await expect(lab.getByText("The mean is 0 of 27")).toBeVisible();
  await expect(lab.locator("[data-cause] summary")).toHaveText([/1\s+type something/, /1\s+leave a line blank/]);
  await expect(lab.locator(".field .head-count")).toHaveCount(27);
});

test("a long sheet keeps its given numbers in view, and says what the cost is", async ({ page }, info) => {
  await page.setViewportSize({ width: 1280, height: 800 });
  const lab = await embed(page, "lesson=xor&practice=true");
  await press(lab, "Set as homework");
  await page.goto(`${fileUrl(await download(page, button(lab, "Student's page"), info))}#student=7`);
  await expect(page.getByText("The cost C is the mean of the rows' errors.")).toBeVisible();
  await blanks(page).last().focus();
  await expect(page.locator(".givens")).toBeInViewport({ ratio: 1 });
});

test("Mazur's sheet is printed on one page", async ({ page, browserName }, info) => {
  test.skip(browserName !== "chromium", "Only Chromium writes a PDF.");
  const lab = await embed(page, "lesson=mazur&practice=true");
  await press(lab, "Set as homework");
  await lab.getByLabel("student ids").fill("a1\nb2");
  const sheets = button(lab.getByRole("group", { name: "Sheets", exact: true }), "HTML");
  await page.goto(fileUrl(await download(page, sheets, info)));
  await page.evaluate(() => document.fonts.ready);
  expect((await page.pdf({ format: "A4" })).toString("latin1").match(/\/Type \/Page\b/g)).toHaveLength(2);
});
