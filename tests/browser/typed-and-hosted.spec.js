// A typed number is its true value or is refused; and a lab on someone else's page works, or says why not.
import {
  after,
  blanks,
  expectDiagram,
  expectNumbers,
  expectUpdate,
  field,
  inDiagram,
  linkOf,
  notices,
  publish,
  START,
  step,
  visit,
  W11,
} from "./support/student.js";
import { button, edit, embed, embedConfig, expect, handle, ORIGIN, press, ready, test, type } from "./support.js";

const UNREADABLE = ["0.5^", "2x", "1 1/2", "1 2"];
const OTHER_SITE = "http://127.0.0.1:8123";
/** A browser counts localhost as secure. This name is answered by the test's own route. */
const PLAIN_HTTP = "http://notes.test";

const refusal = (lab) => lab.locator(".refusal");

test.describe("arithmetic in a field is its true value, or is refused", () => {
  /** Types into each text box in `place`, and reads what the box then holds and what is said beside it. */
  async function expectEveryField(page, place, names) {
    await expect(place.locator("input[type=text]")).toHaveCount(names.length);
    for (const name of names) {
      const input = field(place, name);
      const before = await input.inputValue();
      for (const text of UNREADABLE) {
        await type(input, text);
        await expect(refusal(place), name).toContainText(`"${text}" cannot be read as one number`);
        await expect(input).toHaveValue(text);
      }
      await page.keyboard.press("Escape");
      await expect(input).toHaveValue(before);
      await type(input, "10^3");
      const isRefused = (await refusal(place).count()) > 0;
      if (isRefused) await expect(refusal(place), name).toContainText(/1,?000|too large/);
      else await expect(input, name).toHaveValue("1000");
      if (isRefused) await page.keyboard.press("Escape");
      else await type(input, before);
    }
  }

  test("in the toolbar and Settings", async ({ page }) => {
    const lab = await embedConfig(page, { lesson: "network", panels: [["cost"], [], []] });
    await press(lab, "Settings");
    const names = ["rate", "L1 penalty", "L2 penalty", "seed", "inputs", "hidden 1", "output units"];
    await expectEveryField(page, lab, names);
  });

  test("in the fields for data", async ({ page }) => {
    const lab = await embedConfig(page, {
      lesson: "playground",
      panels: [["data", "chain"], [], []],
      controls: ["units"],
      hide: ["layers"],
      row: 0,
    });
    await expectEveryField(page, lab, ["hidden units", "data seed", "point"]);
    await type(field(lab, "point"), "301");
    await expect(refusal(lab)).toContainText('"point" takes a whole number from 1 to 300, not 301.');
  });

  test("in Set as homework", async ({ page }) => {
    const lab = await embedConfig(page, { lesson: "textbook", practice: true });
    await press(lab, "Set as homework");
    await expectEveryField(page, lab.locator(".drawer .typed"), ["or numbered sheets"]);
  });

  test("in the editor of a weight, an input and a target", async ({ page }) => {
    const lab = await embed(page, "lesson=textbook");
    for (const [name, value] of [
      [W11, 0.3],
      ["input 0", 1.5],
      ["target 0", 1],
    ]) {
      await handle(lab, name).dblclick();
      for (const text of UNREADABLE) {
        await type(lab.locator(".editor"), text);
        await expect(refusal(lab)).toContainText(`"${text}" cannot be read as one number`);
      }
      await page.keyboard.press("Escape");
      await expectNumbers(inDiagram(lab, name), [value]);
      await edit(lab, name, "10^3");
      await expectNumbers(inDiagram(lab, name), [1000]);
    }
  });

  test("in a blank, where the misread number would be the right answer", async ({ page }) => {
    const lab = await embedConfig(page, { lesson: "losses", practice: true });
    // The first blank is z = 1 × w + 2.
    for (const [text, z, isRight] of [
      ["0.5^2", 0.52, false],
      ["0.1*100", 0.1, false],
      ["1 1/2", 5.5, false],
      ["1 2", 12, false],
      ["10^3", 103, false],
      ["10^3", 1000, true],
      ["0.5^2", 0.25, true],
      ["0.1*100", 10, true],
    ]) {
      await edit(lab, W11, (z - 2).toFixed(2));
      await type(blanks(lab).first(), text);
      await expect(lab.locator(".practice .heading"), text).toContainText(`${Number(isRight)} of`);
      if (text.includes(" ")) await expect(lab.locator(".feedback")).toContainText("cannot be read as one number");
    }
  });
});

test("a count that cannot be is refused in its field's own words", async ({ page }) => {
  const lab = await embedConfig(page, { lesson: "textbook", controls: ["units"] });
  await press(lab, "Settings");
  for (const name of ["inputs", "hidden units", "hidden 1", "output units"]) {
    for (const text of ["2.5", "0"]) {
      await type(field(lab, name), text);
      await expect(refusal(lab)).toContainText(`"${name}" takes a whole number from 1 to 1,024, not ${text}.`);
      await page.keyboard.press("Escape");
    }
  }
  await expectDiagram(lab, START);
});

async function inFrame(page, context, attributes) {
  await publish(context, `<iframe ${attributes} width="1200" height="760"></iframe>`);
  await publish(context, "", OTHER_SITE);
  await page.goto(ORIGIN);
  return page.frameLocator("iframe").locator("backprop-lab");
}

test.describe("Copy", () => {
  async function expectToCopy(page, lab) {
    await press(lab, "Share");
    const link = await field(lab, "Link to this moment").inputValue();
    const copy = lab.locator(".copy", { hasText: "Link to this moment" }).getByRole("button");
    await copy.click();
    await expect(copy).toHaveAttribute("data-done");
    await page.evaluate(() => document.body.prepend(document.createElement("textarea")));
    const pasted = page.locator("body > textarea");
    await pasted.press("ControlOrMeta+v");
    await expect(pasted).toHaveValue(link);
  }

  test("works in a frame from another site", async ({ page, context }) => {
    await expectToCopy(page, await inFrame(page, context, `src="${OTHER_SITE}/embed.html"`));
  });

  test("works under the documented sandbox", async ({ page, context }) => {
    await expectToCopy(page, await inFrame(page, context, 'src="embed.html" sandbox="allow-scripts"'));
  });

  test("works on plain http", async ({ page, context }) => {
    await publish(context, "<backprop-lab></backprop-lab>", PLAIN_HTTP);
    const lab = await visit(page, PLAIN_HTTP);
    expect(await page.evaluate(() => isSecureContext)).toBe(false);
    await expectToCopy(page, lab);
  });

  test("says what to press where the browser refuses", async ({ page, context }) => {
    await context.addInitScript(() => {
      document.execCommand = () => false;
    });
    const lab = await inFrame(page, context, `src="${OTHER_SITE}/embed.html"`);
    await press(lab, "Share");
    await lab.locator(".copy", { hasText: "Link to this moment" }).getByRole("button").click();
    await expect(lab.getByText("The text is selected, so press Ctrl+C")).toBeInViewport();
  });
});

for (const sandbox of ["allow-scripts", "allow-scripts allow-downloads"]) {
  test(`Print under sandbox="${sandbox}" says why no window opens`, async ({ page, context }) => {
    const lab = await inFrame(page, context, `src="embed.html#practice=true" sandbox="${sandbox}"`);
    await press(lab, "Set as homework");
    const file = sandbox.includes("downloads") && page.waitForEvent("download");
    await press(lab.getByRole("group", { name: "Sheets" }), "Print");
    await expect(notices(lab).getByText("This page may not open a window to print from")).toBeInViewport();
    if (file) expect((await file).suggestedFilename()).toBe("homework-sheets.html");
  });
}

for (const [naming, id] of [
  ["an id", 'id="second"'],
  ["no id", ""],
]) {
  test(`a link to a page's second lab, with ${naming}, leads to it each time it is clicked`, async ({
    page,
    context,
  }) => {
    const labs = `<backprop-lab></backprop-lab><div style="height: 3000px"></div><backprop-lab ${id}></backprop-lab>`;
    const site = await publish(context, labs);
    const first = await visit(page);
    const second = await ready(page.locator("backprop-lab").last());
    const expectLinked = async () => {
      await expect(button(second, "Step")).toBeInViewport();
      await expectDiagram(second, after(1), after(2));
    };
    await step(second, 2);
    const link = await linkOf(second);
    site.body = `<a href="${link}">The example</a>${labs}`;

    await page.goto("about:blank");
    await page.goto(link);
    await expectLinked();
    await visit(page);
    for (const _ of ["first", "again"]) {
      await page.getByRole("link", { name: "The example" }).click();
      await expectLinked();
      await step(second);
      await expectUpdate(second, 3);
    }
    await expectUpdate(first, 0);
  });
}

for (const style of ["display: table", "float: left"]) {
  test(`a lab in a figure with "${style}" is usable, on a desktop and on a phone`, async ({ page, context }) => {
    await publish(context, `<figure style="${style}; margin: 0"><backprop-lab></backprop-lab></figure>`);
    for (const [width, least] of [
      [1280, 600],
      [360, 300],
    ]) {
      await page.setViewportSize({ width, height: 800 });
      const lab = await visit(page);
      await step(lab);
      await expect(lab).toContainText("−0.1428");
      expect((await lab.locator(".lab").boundingBox()).width).toBeGreaterThan(least);
      expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBeLessThanOrEqual(width);
    }
  });
}

test("Run to the end finishes while the lab is out of sight", async ({ page, context }) => {
  await publish(context, '<backprop-lab lesson="iris"></backprop-lab><div style="height: 5000px"></div>');
  const lab = await visit(page);
  // In one task, so that the run cannot end before the lab has left the screen.
  await button(lab, "Run to the end").evaluate((link) => {
    link.click();
    scrollTo(0, 5000);
  });
  await expect(lab).not.toBeInViewport();
  await expect(lab.locator(".count b")).toHaveText("10,000", { timeout: 60_000 });
});
