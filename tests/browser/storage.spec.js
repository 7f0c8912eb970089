// What a browser remembers of a lab: across reloads, tabs, links, and changes to the lecturer's page.
import { readFileSync } from "node:fs";
import {
  after,
  blanks,
  expectDiagram,
  expectNumbers,
  expectTable,
  expectUpdate,
  goTo,
  inDiagram,
  linkOf,
  menu,
  notices,
  publish,
  rateField,
  reload,
  START,
  step,
  tableOf,
  tableRow,
  useTable,
  visit,
  W11,
  withW11,
} from "./support/student.js";
import { button, download, edit, expect, handle, ORIGIN, press, ready, runToEnd, test, type } from "./support.js";

const homework = (attributes = 'lesson="textbook"') => `<backprop-lab id="hw" remember ${attributes}></backprop-lab>`;
const expectW11 = (lab, value) => expectNumbers(inDiagram(lab, W11), [value]);
const offer = (lab) => lab.locator(".notice.offer");

/** Each tab lists the size of everything that it gives to IndexedDB, and counts the transactions still open. */
test.beforeEach(({ context }) =>
  context.addInitScript(() => {
    const { put } = IDBObjectStore.prototype;
    const { transaction } = IDBDatabase.prototype;
    window.written = [];
    window.unfinished = 0;
    IDBObjectStore.prototype.put = function (value, ...rest) {
      window.written.push(JSON.stringify(value).length);
      return put.call(this, value, ...rest);
    };
    IDBDatabase.prototype.transaction = function (...given) {
      const opened = transaction.apply(this, given);
      window.unfinished++;
      for (const type of ["complete", "abort"]) opened.addEventListener(type, () => window.unfinished--);
      return opened;
    };
  }),
);

/** Waits out the delay with which moves are written together, and then gives the sizes written since the last call. */
async function takeWrites(page) {
  await page.waitForTimeout(300);
  await page.waitForFunction(() => window.unfinished === 0);
  return page.evaluate(() => window.written.splice(0));
}

async function close(page) {
  const closed = page.waitForEvent("close");
  await page.close({ runBeforeUnload: true });
  await closed;
}

async function newTab(context, address) {
  const page = await context.newPage();
  return { page, lab: await visit(page, address) };
}

test.describe("two tabs", () => {
  test.beforeEach(({ context }) => publish(context, homework()));

  for (const [old, use] of [
    ["was edited earlier", (lab) => edit(lab, W11, "1")],
    ["is untouched", () => {}],
  ]) {
    for (const leaving of ["reloaded", "closed"]) {
      test(`a tab that ${old} does not overwrite newer work when it is ${leaving}`, async ({ page, context }) => {
        await use(await visit(page));
        const second = await newTab(context);
        await edit(second.lab, W11, "2");
        await close(second.page);
        if (leaving === "closed") await close(page);
        const lab = leaving === "closed" ? (await newTab(context)).lab : await reload(page);
        await expectDiagram(lab, withW11(START, 2));
        await expect(offer(lab)).toHaveCount(0);
      });
    }
  }

  test("only running the old tab does not put it before the newer edit", async ({ page, context }) => {
    const first = await visit(page);
    await edit(first, W11, "1");
    const second = await newTab(context);
    await edit(second.lab, W11, "2");
    await close(second.page);
    await step(first, 3);
    await expectDiagram(await reload(page), withW11(START, 2));
  });

  test("when both are edited, the later opens and the other is offered", async ({ page, context }) => {
    const first = await visit(page);
    const second = await newTab(context);
    await edit(second.lab, W11, "2");
    await edit(first, W11, "1");
    await expect(offer(first)).toContainText("other work on this lab");
    await close(second.page);
    const lab = await reload(page);
    await expectW11(lab, 1);
    await press(offer(lab), "Open it");
    await expectW11(lab, 2);
    await press(notices(lab), "Undo that");
    await expectW11(lab, 1);
  });
});

test.describe("work that is replaced", () => {
  const LINKS = '<a href="#lab=hw&fresh&rate=0.5&step=1">fast</a> <a href="#lab=hw&fresh&rate=0.01&step=1">slow</a>';
  const follow = (page, name) => page.getByRole("link", { name }).click();
  const WAYS = {
    "a link in the text": async (page) => {
      await follow(page, "fast");
      await follow(page, "slow");
    },
    "Restore the lesson": async (_page, lab) => {
      await press(lab, "Settings");
      await press(lab, "Restore the lesson");
    },
    "a file": (_page, lab) => lab.evaluate((it) => it.load(new BackpropLab.Trainer({ lesson: "textbook" }).save())),
    "a lesson": (_page, lab) => lab.evaluate(({ trainer }) => trainer.configure({ lesson: "textbook" })),
  };
  test.beforeEach(({ context }) => publish(context, LINKS + homework()));

  for (const [way, replace] of Object.entries(WAYS)) {
    test(`by ${way} is offered after a reload`, async ({ page }) => {
      await edit(await visit(page), W11, "1");
      const lab = await reload(page);
      await replace(page, lab);
      await expectW11(lab, 0.3);
      await takeWrites(page);
      await expect(offer(lab), "Undo still has it").toHaveCount(0);
      await reload(page);
      await expectW11(lab, 0.3);
      await press(offer(lab), "Open it");
      await expectW11(lab, 1);
      await expectW11(await reload(page), 1);
    });
  }

  test("is offered after its answers are cleared", async ({ page }) => {
    const lab = await visit(page);
    const blank = lab.locator(".blanks input").first();
    await press(lab, "Practise");
    await blank.fill("0.39");
    await blank.press("Enter");
    await press(lab, "Clear these answers");
    await reload(page);
    await expect(blank).toHaveValue("");
    await press(offer(lab), "Open it");
    await expect(blank).toHaveValue("0.39");
  });

  test("is not offered to one who only ran the lab and followed links, or who undid that", async ({ page }) => {
    const lab = await visit(page);
    const expectNoOffer = async () => {
      await reload(page);
      await press(lab, "Settings");
      await takeWrites(page);
      await expect(lab.locator(".offer, .offers")).toHaveCount(0);
    };
    await step(lab, 2);
    await press(lab, "Reset");
    await WAYS["a link in the text"](page);
    await expectNoOffer();
    await edit(lab, W11, "1");
    await follow(page, "fast");
    await press(lab, "Undo that");
    await takeWrites(page);
    await expectNoOffer();
    await expectW11(lab, 1);
  });

  test("twice is mentioned in one line, and stays in Settings when that is closed", async ({ page }) => {
    const lab = await visit(page);
    for (const weight of ["1", "2"]) {
      await edit(lab, W11, weight);
      await follow(page, "fast");
      await expectW11(lab, 0.3);
    }
    await press(offer(await reload(page)), "Close");
    await expect(offer(lab)).toHaveCount(0);
    await press(lab, "Settings");
    await expect(lab.locator(".offers button").last()).toContainText("2-2-1 · rate 0.1 · update");
    await lab.locator(".offers button").last().click();
    await expectW11(lab, 1);
  });
});

test.describe("a lab from a link", () => {
  async function withOwnWorkAndLink(page, context) {
    await publish(context, `<nav><a href="#notes">Notes</a></nav>${homework()}<h2 id="notes">Notes</h2>`);
    const lab = await visit(page);
    await edit(lab, W11, "5");
    const link = await linkOf(lab);
    await edit(lab, W11, "1");
    await page.goto("about:blank");
    return link;
  }

  test("never replaces the student's own, and is kept too", async ({ page, context }) => {
    const link = await withOwnWorkAndLink(page, context);
    const linked = await visit(page, link);
    await expectW11(linked, 5);
    await expect(notices(linked)).toContainText("kept apart from your own");
    await edit(linked, W11, "6");
    await page.getByRole("link", { name: "Notes" }).click();
    await expectW11(linked, 6);
    await edit(linked, W11, "7");
    await close(page);

    await expectW11((await newTab(context)).lab, 1);
    const { lab } = await newTab(context, link);
    await expectW11(lab, 7);
    await press(notices(lab), "Go to your own work");
    await expectW11(lab, 1);
  });

  test("can be shown as it was sent, without losing what was done to it", async ({ page, context }) => {
    const link = await withOwnWorkAndLink(page, context);
    await edit(await visit(page, link), W11, "6");
    const lab = await reload(page);
    await press(notices(lab), "Show it as it was sent");
    await expectW11(lab, 5);
    await step(lab);
    await expectW11(await reload(page), 6);
  });

  test("is kept in embed.html, where nothing asks to be remembered", async ({ page, context }) => {
    await publish(context, "");
    const link = await linkOf(await visit(page, "/embed.html#lesson=textbook"));
    const linked = await newTab(context, link);
    await edit(linked.lab, W11, "6");
    await close(linked.page);
    await expectW11((await newTab(context, link)).lab, 6);
  });
});

test.describe("a lab's identity", () => {
  test("has the page's query, but not its language", async ({ page, context }) => {
    await publish(context, homework());
    await edit(await visit(page, "/view.php?id=1"), W11, "1");
    const second = await visit(page, "/view.php?id=2");
    await expectW11(second, 0.3);
    await edit(second, W11, "2");
    await expectW11(await visit(page, "/view.php?lang=zh&id=1"), 1);
    await expectW11(await visit(page, "/view.php?id=2"), 2);
    await expectW11(await visit(page, "/other.php?id=2"), 0.3);
  });

  test("is fixed when it opens, whatever the host then does to the address", async ({ page, context }) => {
    await publish(context, homework());
    const lab = await visit(page, "/view.php?id=1");
    await page.evaluate(() => history.pushState(null, "", "?id=2"));
    await lab.evaluate((element) => element.setAttribute("title", "Homework"));
    await edit(lab, W11, "1");
    await expectW11(await reload(page), 0.3);
    await expectW11(await visit(page, "/view.php?id=1"), 1);
  });

  for (const attributes of ["", 'lesson="textbook"']) {
    test(`tells apart two of <backprop-lab remember ${attributes}>`, async ({ page, context }) => {
      await publish(context, `<backprop-lab remember ${attributes}></backprop-lab>`.repeat(2));
      const second = page.locator("backprop-lab").last();
      await edit(await visit(page), W11, "1");
      await edit(await ready(second), W11, "2");
      await expectW11(await reload(page), 1);
      await expectW11(await ready(second), 2);
    });
  }

  test("republished with another lesson, shows the new and offers the old", async ({ page, context }) => {
    const site = await publish(context, homework());
    await edit(await visit(page), W11, "1");
    site.body = homework('lesson="mazur"');
    const lab = await reload(page);
    await expectW11(lab, 0.15);
    await edit(lab, W11, "2");
    await reload(page);
    await expectW11(lab, 2);
    await expect(offer(lab)).toContainText("your work on another version of this lab");
    await press(offer(lab), "Open it");
    await expectDiagram(lab, withW11(START, 1));
    await expectW11(await reload(page), 2);
  });

  test("republished with another look, keeps the work and takes the look", async ({ page, context }) => {
    const site = await publish(context, homework('lesson="textbook" title="Week one"'));
    await edit(await visit(page), W11, "1");
    site.body = homework('lesson="textbook" title="Week two" hide="share"');
    const lab = await reload(page);
    await expectW11(lab, 1);
    await expect(lab.locator(".title")).toHaveText("Week two");
    await expect(button(lab, "Share")).toHaveCount(0);
    await expect(offer(lab)).toHaveCount(0);
  });
});

test.describe("a reload keeps", () => {
  test("a run that was finished with no edit, and a kept run", async ({ page, context }) => {
    await publish(context, homework('lesson="rates"'));
    const lab = await visit(page);
    await runToEnd(lab);
    await reload(page);
    await expectUpdate(lab, 30);
    await expectNumbers(tableRow(lab, W11).locator("td").last(), [after(30)[0].weights[0][0]]);
    await press(lab, "Keep this run");
    await type(rateField(lab), "0.03");
    await reload(page);
    await expect(lab.locator(".key")).toHaveText(["rate 0.1", "rate 0.03"]);
  });

  test("answers, even the one that is still being typed", async ({ page, context }) => {
    await publish(context, homework('lesson="textbook" practice="true"'));
    const lab = await visit(page);
    await type(blanks(lab).first(), "0.39");
    await page.keyboard.type("0.59");
    await reload(page);
    await expect(blanks(lab).first()).toHaveValue("0.39");
    await expect(blanks(lab).nth(1)).toHaveValue("0.59");
  });

  test("an Undo", async ({ page, context }) => {
    await publish(context, homework());
    const lab = await visit(page);
    await edit(lab, W11, "1");
    await edit(lab, W11, "2");
    await press(lab, "Undo");
    await expectW11(await reload(page), 1);
  });
});

test("a link has the kept runs and the phase", async ({ page, context, browser }) => {
  await publish(context, homework('lesson="textbook"'));
  const lab = await visit(page);
  await step(lab, 2);
  await lab.evaluate((element) => element.trainer.configure({ panels: [["phases", "diagram", "cost"], [], []] }));
  await press(lab, "Keep this run");
  await type(rateField(lab), "0.5");
  await step(lab, 2);
  await press(lab, "3 Hubs");
  const elsewhere = await browser.newContext();
  await publish(elsewhere, homework());
  const opened = (await newTab(elsewhere, await linkOf(lab))).lab;
  await expect(opened.locator(".key")).toHaveText(["rate 0.1", "rate 0.5"]);
  await expect(button(opened, "3 Hubs")).toHaveAttribute("aria-pressed", "true");
  await expectDiagram(opened, after(1, START, 0.5));
  await elsewhere.close();
});

test("a lab is written on an edit and on a pause, and not while it plays", async ({ page, context }) => {
  await publish(context, homework('lesson="textbook" pace="100"'));
  const lab = await visit(page);
  const count = async () => Number((await lab.locator(".count b").textContent()).replace(",", ""));
  expect(await takeWrites(page)).toEqual([]);
  await edit(lab, W11, "1");
  expect(await takeWrites(page)).not.toEqual([]);
  await press(lab, "Play");
  await expect.poll(count).toBeGreaterThan(50);
  expect(await takeWrites(page)).toEqual([]);
  await press(lab, "Pause");
  expect(await takeWrites(page)).not.toEqual([]);
  // A tab that crashes has no last chance to write, so another tab must find the pause while this one is open.
  await expectUpdate((await newTab(context)).lab, await count());
});

test("a 20 MB table is written once, survives a reload, and costs no other lab its work", async ({ page, context }) => {
  const table = tableOf(20e6, "verdict");
  const tableLab = '<backprop-lab id="own" remember lesson="playground" hide="maps surface score chain cost">';
  await publish(context, `${tableLab}</backprop-lab>${homework()}`);
  const lab = await visit(page);
  const other = await ready(page.locator("#hw"));
  await edit(other, W11, "1");
  await useTable(lab, tableOf(20_000, "earlier"));
  await useTable(lab, table);
  await expectTable(lab, table);
  await step(lab, 2);
  await type(rateField(lab), "0.01");
  const large = async () => (await takeWrites(page)).filter((size) => size > 1e6);
  expect(await large(), "its used columns, and its file").toHaveLength(2);

  await reload(page);
  await expectTable(lab, table);
  await expectUpdate(lab, 2);
  await type(rateField(lab), "0.02");
  expect(await large()).toEqual([]);
  await expectW11(await ready(other), 1);
});

test.describe("when saving fails", () => {
  const FAILED = "This browser could not save your work";

  test("for lack of room, the student is told and given the file, and the older work stays", async ({
    page,
    context,
  }, testInfo) => {
    const earlier = tableOf(20_000, "earlier");
    const table = tableOf(2e6, "verdict");
    await publish(context, homework('lesson="playground" hide="maps surface score chain cost"'));
    const browser = await context.newCDPSession(page);
    await browser.send("Storage.overrideQuotaForOrigin", { origin: ORIGIN, quotaSize: 300_000 });
    const lab = await visit(page);
    await useTable(lab, earlier);
    await takeWrites(page);
    await expect(notices(lab)).not.toContainText(FAILED);
    await useTable(lab, table);
    await expect(lab.getByRole("alert").getByText(FAILED)).toBeInViewport();
    const file = await download(page, button(lab, "Download it as a file"), testInfo);

    await reload(page);
    await expectTable(lab, earlier);
    await press(lab, "Share");
    await lab.getByLabel("Open a state file").setInputFiles(file);
    await expectTable(lab, table);
    await expect(notices(lab)).toContainText(FAILED);
    await browser.send("Storage.overrideQuotaForOrigin", { origin: ORIGIN });
    await type(rateField(lab), "0.01");
    await expect(notices(lab)).not.toContainText(FAILED);
    await expectTable(await reload(page), table);
  });

  test("for a table, edits made meanwhile do not cost the older work", async ({ page, context }) => {
    await publish(context, homework());
    // A full store refuses the table, but may still have room for a small write.
    await context.addInitScript(() => {
      const { commit } = IDBTransaction.prototype;
      IDBTransaction.prototype.commit = function () {
        if (window.written.splice(0).some((size) => size > 50_000)) this.abort();
        else commit.call(this);
      };
    });
    const lab = await visit(page);
    await edit(lab, W11, "1");
    await takeWrites(page);
    await lab.evaluate(async (element, table) => {
      element.load(new BackpropLab.Trainer({ data: { table }, show: ["step"] }).save());
      // The table's write has begun, and has not yet failed.
      for (const rate of [0.01, 0.02]) {
        await element.updateComplete;
        element.trainer.configure({ rate });
      }
    }, tableOf(400_000, "verdict").text);
    await expect(notices(lab)).toContainText(FAILED);
    await takeWrites(page);
    await expectW11(await reload(page), 1);
  });

  test("in a sandbox with no storage, the student is told at the first edit", async ({ page, context }) => {
    await publish(context, homework());
    await context.route(`${ORIGIN}/frame`, (route) =>
      route.fulfill({
        body: '<iframe src="/" sandbox="allow-scripts" width="1200" height="760"></iframe>',
        contentType: "text/html",
      }),
    );
    await page.goto(`${ORIGIN}/frame`);
    const lab = page.frameLocator("iframe").locator("backprop-lab");
    await expect(handle(lab, W11)).toBeVisible();
    await expect(notices(lab)).not.toContainText(FAILED);
    await edit(lab, W11, "1");
    await expect(notices(lab)).toContainText(FAILED);
  });
});

test.describe("what format 1 left in localStorage", () => {
  async function withOldState(page, context, name, attributes) {
    const site = await publish(context, "");
    const text = readFileSync(`tests/golden/${name}.json`, "utf8");
    await page.goto(ORIGIN);
    await page.evaluate((text) => localStorage.setItem("backprop-lab / hw", text), text);
    site.body = homework(attributes);
    return reload(page);
  }

  test("opens with its edits and its past, and gives way to newer work", async ({ page, context }) => {
    const lab = await withOldState(page, context, "v1-textbook-edited");
    await expectUpdate(lab, 7);
    await expect(rateField(lab)).toHaveValue("0.3");
    await expectDiagram(lab, after(3, after(3), 0.3), after(4, after(3), 0.3));
    await goTo(lab, 2);
    await expect(rateField(lab)).toHaveValue("0.1");
    await expectDiagram(lab, after(1), after(2));
    await edit(lab, W11, "1");
    await expectW11(await reload(page), 1);
  });

  test("opens with its answers and its look", async ({ page, context }) => {
    const lab = await withOldState(page, context, "v1-practice");
    await expect(lab).toContainText("Work out update 4");
    await expect(blanks(lab).first()).toHaveValue("0.5");
    await expect(blanks(lab).nth(2)).toHaveValue("-0.9");
    await press(lab, "Settings");
    await expect(menu(lab, "decimals")).toHaveValue("6");
  });

  test("is offered if the page now has another lesson", async ({ page, context }) => {
    const lab = await withOldState(page, context, "v1-textbook-edited", 'lesson="mazur"');
    await expectW11(lab, 0.15);
    await press(offer(lab), "Open it");
    await expectUpdate(lab, 7);
  });
});
