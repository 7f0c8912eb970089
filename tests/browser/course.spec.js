// The course page: its parts, its addresses, its languages, and the text that drives its labs.
import { openCourse, openWholePart, PARTS } from "./support/course.js";
import { sigmoid } from "./support/network.js";
import { blanks, field, tableRow, W11 } from "./support/student.js";
import { button, COURSE, expect, press, ready, stepOf, test, type } from "./support.js";

/** The sections of the first release. Students have bookmarked them, and their labs are remembered under these names. */
const FIRST_SECTIONS = `textbook xor iris iris-softmax network notations horse-colic horse-colic-scaled activations
  vanishing dead-relu losses batches rates symmetry playground mazur han-kamber negnevitsky`.split(/\s+/);

const goToPart = (page, name) => page.locator("#parts").getByRole("link", { name }).click();
const topOf = async (locator) => (await locator.boundingBox()).y;

test("it opens on one running lab, and the first line leads a beginner through every part and lesson", async ({
  page,
}) => {
  await openCourse(page);
  await expect(page.locator("backprop-lab .columns")).toHaveCount(1);
  await expect(page.locator("backprop-lab")).toHaveCount(2);
  await page.getByRole("link", { name: "Begin with one weight" }).click();
  await expect(page.getByRole("heading", { name: "One weight" })).toBeInViewport();
  for (const part of PARTS.slice(2)) {
    await page.getByRole("link", { name: "Next part" }).click();
    await expect(page.locator("article:visible")).toHaveAttribute("data-part", part);
    await expect(page.locator("article:visible h2").first()).toBeInViewport();
  }
  const lessons = await page
    .locator("backprop-lab")
    .evaluateAll((labs) => labs.map((lab) => lab.getAttribute("lesson")));
  expect(new Set(lessons)).toEqual(new Set(COURSE));
});

test("old anchors arrive at their sections, whose labs keep their names", async ({ page }) => {
  await openCourse(page, "?lang=zh#horse-colic");
  await expect(page.locator("#horse-colic h2")).toBeInViewport();
  await expect(page.locator("#horse-colic backprop-lab")).toContainText("存活");
  for (const id of FIRST_SECTIONS) {
    await page.evaluate((id) => location.assign(`#${id}`), id);
    await expect(page.locator(`#${id} .prose`).first()).toBeInViewport();
    await expect(page.locator(`#${id} #${id}-lab[lesson="${id}"][remember]`)).toBeVisible();
  }
});

test("a shared link and a command both arrive at a lab in another part", async ({ page }) => {
  await openCourse(page, "#lab=mazur-lab&step=2");
  const lab = await ready(page.locator("#mazur-lab"));
  await expect.poll(() => stepOf(lab)).toBe(2);
  await press(lab, "Share");
  const shared = lab.getByLabel("Link to this moment");
  await expect(shared).toHaveValue(/#lab=mazur-lab&state=/);
  const { hash } = new URL(await shared.inputValue());
  await press(lab, "Step");
  await openCourse(page, hash);
  await expect(await ready(lab)).toBeInViewport();
  expect(await stepOf(lab)).toBe(2);

  await goToPart(page, "Start");
  await page
    .locator("#textbook .prose")
    .first()
    .evaluate((prose) => {
      prose.innerHTML = '<a href="#lab=mazur-lab&step=5">elsewhere</a>';
    });
  await page.getByRole("link", { name: "elsewhere" }).click();
  await expect(lab).toBeInViewport();
  await expect.poll(() => stepOf(lab)).toBe(5);
});

test("another language, another part, Back and a reload all keep the reader's place and work", async ({ page }) => {
  await openCourse(page, "#how-it-works");
  await page.locator("#sections").getByRole("link", { name: "A fork" }).click();
  await expect(page.locator("#sections [aria-current]")).toHaveText("A fork");
  const lab = await ready(page.locator("#fork-lab"));
  await page.locator("#fork .guess a").click();
  await press(lab, "Step");
  await page.locator("#fork summary").click();
  const question = page.locator("#fork .guess");
  await question.evaluate((element) => element.scrollIntoView());
  const top = await topOf(question);
  const expectSamePlace = async () => {
    await expect(question).toBeVisible();
    await expect.poll(async () => Math.abs((await topOf(question)) - top)).toBeLessThan(30);
    expect(await stepOf(await ready(lab))).toBe(1);
  };

  await press(page, "中文");
  await expect(page.locator("#fork h2")).toHaveText("遇到分叉");
  await expect(page.locator("#fork details p")).toBeVisible();
  await expect(button(lab, "撤销")).toBeEnabled();
  await expectSamePlace();
  await goToPart(page, "训练为何失败");
  await expect(question).toBeHidden();
  await page.goBack();
  await expectSamePlace();
  await page.goForward();
  await expect(page.locator("#rates h2")).toBeInViewport();
  await goToPart(page, "基本原理");
  await expectSamePlace();
  await page.reload();
  await expect(page).toHaveTitle(/基本原理/);
  await expectSamePlace();
});

test.describe("the text stays still", () => {
  /** Where an element is in each frame, from the first that has a lab's buttons until `lab` has started. */
  function watch([selector, lab]) {
    window.tops = new Promise((resolve) => {
      const tops = [];
      let left = 10;
      const look = () => {
        const root = document.querySelector(lab)?.shadowRoot;
        if (root) tops.push(document.querySelector(selector).getBoundingClientRect().top);
        if (root?.querySelector(".columns") && left-- === 0) resolve(tops);
        else requestAnimationFrame(look);
      };
      requestAnimationFrame(look);
    });
  }

  async function expectStill(page, top) {
    const tops = await page.evaluate(() => window.tops);
    expect(tops.filter((other) => Math.abs(other - (top ?? tops[0])) > 2)).toEqual([]);
  }

  const BELOW = ["#mazur-lab + .prose", "#mazur-lab"];

  test("when a lab starts at the top of the window, and on a reload there", async ({ page }) => {
    await openCourse(page, "#homework");
    await ready(page.locator("#homework-lab"));
    await page.evaluate(`scrollBy(0, document.querySelector("${BELOW[0]}").getBoundingClientRect().top - 300);
      (${watch})(${JSON.stringify(BELOW)})`);
    await expectStill(page, 300);
    await page.addInitScript(watch, BELOW);
    await page.reload();
    await expectStill(page, 300);
  });

  test("at an anchor below a lab", async ({ page }) => {
    await page.addInitScript(watch, ["#han-kamber h2", "#mazur-lab"]);
    await openCourse(page, "#han-kamber");
    await expectStill(page, 64);
  });
});

test("the links about the ½ show the derivatives, and keep the typed weights and answers", async ({ page }) => {
  await openCourse(page, "#homework");
  const lab = await ready(page.locator("#homework-lab"));
  await type(field(lab, "w 11"), "0.9");
  await press(lab, "Check my answers");
  await type(blanks(lab).first(), "0.75");
  const [x1, x2] = [1, 0.5];
  const hidden = sigmoid(0.9 * x1 - 0.3 * x2);
  const y = sigmoid(0.6 * hidden - 0.5 * sigmoid(0.4 * x1 + 0.1 * x2));
  const withHalf = (y - 1) * y * (1 - y) * 0.6 * hidden * (1 - hidden) * x1;
  for (const [place, derivative] of [withHalf, 2 * withHalf].entries()) {
    await page.locator("#homework .guess a").nth(place).click();
    await expect(tableRow(lab, W11)).toContainText(`−${Math.abs(derivative).toFixed(4)}`);
    await expect(tableRow(lab, W11)).toBeInViewport();
  }
  await press(lab, "Practise");
  await expect(blanks(lab).first()).toHaveValue("0.75");
});

test("a link that moves the page to its lab leaves a way back", async ({ page }) => {
  await openCourse(page, "#one-weight");
  await ready(page.locator("#one-weight-lab"));
  const link = page.locator("#one-weight .guess a").first();
  await link.evaluate((element) => element.scrollIntoView({ block: "center" }));
  await link.click();
  await expect(page.locator("#one-weight-lab")).toBeInViewport({ ratio: 0.9 });
  for (const width of [360, 1280]) {
    await page.setViewportSize({ width, height: 500 });
    await page.locator("#one-weight-lab").evaluate((lab) => lab.scrollIntoView());
    const { y, height } = await button(page, "Back to the text").boundingBox();
    expect(y + height, "it covers none of the lab").toBeLessThan(await topOf(page.locator("#one-weight-lab")));
  }
  await press(page, "Back to the text");
  await expect(link).toBeInViewport();
  await expect(link).toBeFocused();
  await expect(button(page, "Back to the text")).toHaveCount(0);
});

// The languages have the same links and phrases, and tests/lab checks what each link gives.
for (const part of PARTS) {
  test(`every link and live phrase works in ${part}`, async ({ page }) => {
    const labs = await openWholePart(page, part);
    for (const link of await page.locator('a[href^="#lab="]').all()) {
      const asked = new URLSearchParams((await link.getAttribute("href")).slice(1));
      const lab = page.locator(`#${asked.get("lab")}`);
      // A link that finds its lab set up already has nothing to say or to undo.
      await lab.evaluate(({ trainer }) => trainer.configure({ rate: 0.0123 }));
      await link.click();
      if (asked.has("fresh")) await expect(lab).toContainText("A link in the text");
      const [first, ...others] = asked.get("see")?.split(" ") ?? [];
      const panel = (name) => lab.locator(`[data-panel="${name}"]`);
      await expect(first === "text" ? link : first ? panel(first) : lab).toBeInViewport({ ratio: 0.6 });
      for (const name of others) await expect(panel(name)).toBeVisible();
      await expect(lab).not.toContainText(/NaN|undefined|\[object/);
      await expect(lab.locator(".notice.error")).toHaveCount(0);
      await lab.evaluate((element) => element.undo());
      await expect(lab).not.toContainText("A link in the text");
    }
    await labs.evaluateAll((labs) => labs.map((lab) => lab.step()));
    // Or a lab would scroll under the pointer, which lights what it is over.
    await page.mouse.move(0, 0);
    for (const phrase of await page.locator("backprop-number").all()) {
      const isNumber = (await phrase.innerHTML()) === "";
      await expect(phrase).toHaveText(isNumber ? /^−?\d/ : /^[a-z ]+$/);
      await phrase.focus();
      await expect(page.locator(`#${await phrase.getAttribute("lab")} [data-pointed]`).first()).toBeAttached();
    }
  });
}

test("a part is printed with its labs, its numbers and its answers, and without the navigation", async ({ page }) => {
  await openCourse(page, "#how-it-works");
  await ready(page.locator("#one-weight-lab"));
  await page.emulateMedia({ media: "print" });
  await page.evaluate(() => dispatchEvent(new Event("beforeprint")));
  await expect(page.locator("#chain-lab")).toContainText("The chain for");
  await expect(page.locator("#why-backward-lab").getByText("10 passes")).toBeVisible();
  await expect(page.locator("#chain backprop-number").last()).toHaveText("0.0291");
  await expect(page.locator(".prose details:not([open]), #parts:visible, #sections:visible")).toHaveCount(0);
  await page.evaluate(() => dispatchEvent(new Event("afterprint")));
  await expect(page.locator(".prose details[open]")).toHaveCount(0);
});
