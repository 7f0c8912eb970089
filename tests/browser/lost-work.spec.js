// Within one tab, whatever discards work says so and can be undone.
import { predict, sigmoid } from "./support/network.js";
import {
  after,
  blanks,
  DATA,
  expectDiagram,
  expectNumbers,
  expectTable,
  expectUpdate,
  field,
  goTo,
  inDiagram,
  menu,
  notices,
  numbersIn,
  PHONE,
  publish,
  rateField,
  START,
  step,
  tableOf,
  tableRow,
  typeWithTabs,
  useTable,
  visit,
  W11,
  W12,
  withW11,
} from "./support/student.js";
import { button, edit, embed, embedConfig, expect, handle, ORIGIN, press, test, type } from "./support.js";

const undoThat = (lab) => press(notices(lab), "Undo that");
const editor = (lab) => lab.locator(".editor");

test.describe("Undo and Redo", () => {
  const EDITS = 200;

  test("go over 200 edits, by button, by key and by script", async ({ page }) => {
    const lab = await embed(page, "lesson=rates");
    const weightAfter = (edits) => (edits ? edits / 100 : 0.3);
    const expectEdits = (edits) => expectNumbers(tableRow(lab, W11).getByRole("button").last(), [weightAfter(edits)]);
    // Gives the weight on screen after each call.
    const call = (method, count) =>
      lab.evaluate(
        async (element, [method, count]) => {
          const seen = [];
          for (let made = 0; made < count; made++) {
            element[method]();
            await element.updateComplete;
            seen.push(
              Number(element.shadowRoot.querySelector('[data-editable][data-quantity="weight 0 0 0"]').textContent),
            );
          }
          return seen;
        },
        [method, count],
      );
    await lab.evaluate((element, edits) => {
      for (let made = 1; made <= edits; made++) {
        const parameters = element.trainer.parameters();
        parameters[0].weights[0][0] = made / 100;
        element.trainer.setParameters(parameters);
      }
    }, EDITS - 1);
    await tableRow(lab, W11).getByRole("button").last().dblclick();
    await type(editor(lab), "2");

    let edits = EDITS;
    for (const [keys, change] of [
      ["Control+z", -1],
      ["Meta+z", -1],
      ["Control+z", -1],
      ["Control+Shift+z", 1],
      ["Meta+Shift+z", 1],
      ["Control+y", 1],
    ]) {
      await page.keyboard.press(keys);
      edits += change;
      await expectEdits(edits);
    }
    await press(lab, "Undo");
    await expectEdits(EDITS - 1);
    await press(lab, "Redo");
    await expectEdits(EDITS);

    const weights = Array.from({ length: EDITS + 1 }, (_, made) => weightAfter(made));
    expect(await call("undo", EDITS)).toEqual(weights.slice(0, -1).reverse());
    await expect(button(lab, "Undo")).toBeDisabled();
    expect(await call("redo", EDITS)).toEqual(weights.slice(1));
    await expect(button(lab, "Redo")).toBeDisabled();
  });

  test("pass over moves, and a move does not cost the Redo", async ({ page }) => {
    const lab = await embed(page, "lesson=textbook");
    await step(lab, 3);
    await press(lab, "Back");
    await goTo(lab, 6);
    await press(lab, "2 Error");
    await handle(lab, W12).click();
    await lab.getByRole("checkbox", { name: "log scale" }).click();
    await press(lab, "Play");
    await press(lab, "Pause");
    await expect(button(lab, "Undo")).toBeDisabled();

    await goTo(lab, 0);
    await edit(lab, W11, "1");
    await step(lab, 2);
    await press(lab, "Undo");
    await expectDiagram(lab, START);
    await expect(button(lab, "Undo")).toBeDisabled();
    await step(lab);
    await press(lab, "Redo");
    await expectDiagram(lab, after(1, withW11(START, 1)), after(2, withW11(START, 1)));
  });

  test("leave the keys to the host's own fields, and to another lab", async ({ page, context }) => {
    await publish(context, "<input><backprop-lab></backprop-lab><backprop-lab></backprop-lab>");
    const first = await visit(page);
    const second = page.locator("backprop-lab").last();
    await edit(first, W11, "1");
    await page.locator("body > input").press("Control+z");
    await second.scrollIntoViewIfNeeded();
    await edit(second, W11, "2");
    await page.keyboard.press("Control+z");
    await expectDiagram(second, START);
    await expectDiagram(first, withW11(START, 1));
  });
});

test.describe("typed weights", () => {
  const TYPED = { [W11]: [0.11], "weight 0 1 1": [-0.22], "weight 1 0 0": [0.33], "bias 1 0": [0.44] };

  async function tableParameters(lab) {
    const cells = lab.locator(".derivatives [data-editable]");
    const pairs = await cells.evaluateAll((all) => all.map((cell) => [cell.dataset.quantity, cell.textContent]));
    return Object.fromEntries(pairs.map(([name, text]) => [name, numbersIn(text)]));
  }

  async function withTypedWeights(page) {
    const lab = await embed(page, "lesson=network");
    for (const [name, [value]] of Object.entries(TYPED)) await edit(lab, name, String(value));
    const before = await tableParameters(lab);
    expect(before).toMatchObject(TYPED);
    return { lab, before };
  }

  const expectKept = (lab, kept) => expect.poll(() => tableParameters(lab)).toMatchObject(kept);

  for (const name of ["inputs", "hidden 1", "output units"]) {
    test(`stay when "${name}" grows, and those that a smaller one drops come back with Undo`, async ({ page }) => {
      const { lab, before } = await withTypedWeights(page);
      await type(field(lab, name), "3");
      await expectKept(lab, before);
      expect(Object.keys(await tableParameters(lab)).length).toBeGreaterThan(Object.keys(before).length);
      await type(field(lab, name), "1");
      await expectKept(lab, { [W11]: [0.11], "weight 1 0 0": [0.33], "bias 1 0": [0.44] });
      await expect(notices(lab)).toContainText("no longer fit");
      await undoThat(lab);
      await expectKept(lab, before);
    });
  }

  test("stay when the seed changes", async ({ page }) => {
    const { lab } = await withTypedWeights(page);
    await press(lab, "Settings");
    await type(field(lab, "seed"), "7");
    await expect(field(lab, "seed")).toHaveValue("7");
    await expectKept(lab, TYPED);
  });

  test("stay through maxout and back", async ({ page }) => {
    const { lab, before } = await withTypedWeights(page);
    await menu(lab, "activation").selectOption("maxout");
    await menu(lab, "activation").selectOption("sigmoid");
    await expect.poll(() => tableParameters(lab)).toEqual(before);
  });

  test("stay when the shape changes in the middle of a run", async ({ page }) => {
    const { lab, before } = await withTypedWeights(page);
    await step(lab, 3);
    await type(field(lab, "hidden 1"), "3");
    await expectKept(lab, before);
    await undoThat(lab);
    await expectUpdate(lab, 3);
  });
});

test("an earlier edit says that it discards later ones, and Undo brings them back", async ({ page }) => {
  const lab = await embed(page, "lesson=textbook");
  const fifth = withW11(after(4), -2);
  const eighth = withW11(after(3, fifth), 1.5);
  for (const [update, text] of [
    [5, "-2"],
    [8, "1.5"],
    [2, "0.9"],
  ]) {
    await goTo(lab, update);
    await edit(lab, W11, text);
  }
  await expect(notices(lab)).toContainText("up to 8, were discarded. The edits made in them were discarded too.");
  await undoThat(lab);
  for (const [update, before] of [
    [2, after(1)],
    [5, fifth],
    [8, eighth],
  ]) {
    await goTo(lab, update);
    await expectDiagram(lab, before, after(1, before));
  }
});

for (const moment of ["during", "after"]) {
  test(`an edit made while practising outlasts a change of rate ${moment} practice`, async ({ page }) => {
    const lab = await embed(page, "lesson=textbook");
    const edited = withW11(after(2), -2);
    await step(lab, 2);
    await press(lab, "Practise");
    await edit(lab, W11, "-2");
    if (moment === "during") await type(rateField(lab), "0.5");
    await press(lab, "Stop practising");
    if (moment === "after") await type(rateField(lab), "0.5");
    await step(lab);
    await expectDiagram(lab, edited, after(1, edited, 0.5));
  });
}

test.describe("one click that replaces a table and its run can be undone:", () => {
  const TABLE = tableOf(20_000, "verdict");

  async function withTrainedTable(page) {
    const lab = await embed(page, "lesson=playground");
    await useTable(lab, TABLE);
    await step(lab, 3);
    return { lab, cost: await lab.locator(".cost .heading").textContent() };
  }

  async function expectUndone(lab, cost) {
    await undoThat(lab);
    await expectTable(lab, TABLE);
    await expectUpdate(lab, 3);
    await expect(lab.locator(".cost .heading")).toHaveText(cost);
  }

  test("going back to the lesson's data", async ({ page }) => {
    const { lab, cost } = await withTrainedTable(page);
    await press(lab, "Back to the lesson's data");
    await expect(menu(lab, "data")).toHaveValue("circle");
    await expectUndone(lab, cost);
  });

  test("opening a state file", async ({ page }) => {
    const { lab, cost } = await withTrainedTable(page);
    await press(lab, "Share");
    await lab.getByLabel("Open a state file").setInputFiles("tests/golden/v1-textbook-edited.json");
    await expectUpdate(lab, 7);
    await expectUndone(lab, cost);
  });
});

test("two remedies are undone one by one", async ({ page }) => {
  const lab = await embedConfig(page, { lesson: "textbook", rate: 40 });
  const remedy = lab.locator(".diagnosis button");
  await goTo(lab, 6);
  await remedy.click();
  await expect(rateField(lab)).not.toHaveValue("40");
  await type(rateField(lab), "30");
  await goTo(lab, 7);
  await remedy.click();
  await expectUpdate(lab, 0);
  await undoThat(lab);
  await expect(rateField(lab)).toHaveValue("30");
  await expectUpdate(lab, 7);
  await press(lab, "Undo");
  await press(lab, "Undo");
  await expect(rateField(lab)).toHaveValue("40");
  await expectUpdate(lab, 6);
});

test.describe("answers", () => {
  const FIRST = ["0.39", sigmoid(0.39).toFixed(4)];

  async function expectAnswers(lab, texts) {
    for (const [place, text] of texts.entries()) await expect(blanks(lab).nth(place)).toHaveValue(text);
  }

  async function withAnswers(page) {
    const lab = await embed(page, "lesson=textbook");
    await press(lab, "Practise");
    for (const [place, text] of FIRST.entries()) await type(blanks(lab).nth(place), text);
    await expect(lab.locator(".practice")).toContainText("2 of 27 right");
    return lab;
  }

  test("stay with their update through Step and Back", async ({ page }) => {
    const lab = await withAnswers(page);
    await step(lab);
    await expectAnswers(lab, ["", ""]);
    await type(blanks(lab).first(), "0.77");
    await press(lab, "Back");
    await expectAnswers(lab, FIRST);
    await expect(lab.locator(".practice")).toContainText("2 of 27 right");
    await step(lab);
    await expectAnswers(lab, ["0.77", ""]);
  });

  test("stay when the digits change: in Settings, by script, or by the page", async ({ page }) => {
    const lab = await withAnswers(page);
    await press(lab, "Settings");
    await menu(lab, "decimals").selectOption("6");
    await expectAnswers(lab, FIRST);
    await lab.evaluate((element) => element.trainer.configure({ digits: 9 }));
    await expect(menu(lab, "decimals")).toHaveValue("9");
    await expectAnswers(lab, FIRST);
    await lab.evaluate((element) => element.setAttribute("digits", "12"));
    await expect(menu(lab, "decimals")).toHaveValue("12");
    await expectAnswers(lab, FIRST);
  });

  test("are typed one after another with Tab, across the end of every phase", async ({ page }) => {
    const lab = await embedConfig(page, { lesson: "textbook", practice: true });
    const texts = Array.from({ length: 27 }, (_, place) => String(place));
    await blanks(lab).first().focus();
    await typeWithTabs(page, texts);
    await expect(lab.locator(":focus")).toHaveCount(1);
    await step(lab);
    await press(lab, "Back");
    expect(await blanks(lab).evaluateAll((all) => all.map((input) => input.value))).toEqual(texts);
  });
});

test("Tab goes from one editor to the next, and the last leaves the focus in the lab", async ({ page }) => {
  const lab = await embed(page, "lesson=textbook");
  // The table starts with the output layer.
  await tableRow(lab, "weight 1 0 0").getByRole("button").last().dblclick();
  await typeWithTabs(page, [7, 8, 9, 1, 2, 3, 4, 5, 6]);
  const hidden = {
    weights: [
      [1, 2],
      [4, 5],
    ],
    biases: [3, 6],
  };
  await expectDiagram(lab, [hidden, { weights: [[7, 8]], biases: [9] }]);
  await expect(lab.locator(":focus")).toHaveCount(1);

  await handle(lab, W11).dblclick();
  await typeWithTabs(page, [0.25, 0.75]);
  await expectNumbers(inDiagram(lab, W11), [0.25]);
  await expectNumbers(inDiagram(lab, W12), [0.75]);
});

for (const [device, options] of [
  ["a desktop", {}],
  ["a phone", PHONE],
]) {
  test.describe(`on ${device}`, () => {
    test.use(options);

    test("a refused rate stays in sight, and nothing trains until it is mended or given up", async ({ page }) => {
      const lab = await embed(page, "lesson=textbook");
      const refusal = lab.locator(".refusal");
      await rateField(lab).fill("0.0.5");
      for (const name of ["Step", "Play", "5 Update"]) {
        await press(lab, name);
        await expect(refusal).toContainText('"0.0.5" cannot be read as one number');
        await expect(refusal).toBeInViewport({ ratio: 1 });
        await expect(rateField(lab)).toHaveValue("0.0.5");
        await expect(button(lab, "Play")).toBeVisible();
        await expectUpdate(lab, 0);
      }
      await rateField(lab).fill("0.05");
      await step(lab);
      await expectDiagram(lab, START, after(1, START, 0.05));

      await type(rateField(lab), "0.0.5");
      await page.keyboard.press("Escape");
      await expect(refusal).toHaveCount(0);
      await expect(rateField(lab)).toHaveValue("0.05");
      await step(lab);
      await expectUpdate(lab, 2);
    });
  });
}

test.describe("on a phone", () => {
  test.use(PHONE);

  for (const updates of [0, 1]) {
    test(`a double tap in the table at update ${updates} moves nothing, and edits that weight`, async ({ page }) => {
      const lab = await embed(page, "lesson=textbook");
      const number = tableRow(lab, "weight 1 0 0").getByRole("button").last();
      await step(lab, updates);
      await number.scrollIntoViewIfNeeded();
      const box = await number.boundingBox();
      for (const _ of ["first", "second"]) {
        await page.touchscreen.tap(box.x + box.width / 2, box.y + box.height / 2);
        expect((await number.boundingBox()).y).toBeCloseTo(box.y, 0);
      }
      await expect(lab.locator(".editor-name")).toHaveText(/^w\D*1$/);
      await expect(lab.locator(".editor-name")).toBeInViewport({ ratio: 1 });
      await expect(editor(lab)).toHaveValue("0.7");
      await type(editor(lab), "2");
      const edited = [START[0], { weights: [[2, -0.6]], biases: [0.2] }];
      await expectNumbers(lab.locator(".derivatives [data-editable]"), [2, -0.6, 0.2, 0.3, -0.4, 0.1, -0.5, 0.8, -0.4]);
      if (updates)
        await expectNumbers(lab.locator(".hubs td > .number").first(), [predict(edited, DATA.inputs[0]) - 1]);
    });
  }
});

test.describe("a large lab", () => {
  test.beforeEach(async ({ page, context }) => {
    await page.addInitScript(() => {
      const { get } = Object.getOwnPropertyDescriptor(WebAssembly.Memory.prototype, "buffer");
      Object.defineProperty(WebAssembly.Memory.prototype, "buffer", {
        get() {
          window.memoryBytes = get.call(this).byteLength;
          return get.call(this);
        },
      });
    });
    await publish(context, "");
    await page.goto(ORIGIN);
  });

  /** With only its toolbar, so that no time goes on drawing. */
  async function addLab(page, config) {
    await page.evaluate((config) => {
      const json = JSON.stringify({ ...config, show: ["scrubber", "undo"] });
      document.body.innerHTML = `<backprop-lab><script type="application/json">${json}</script></backprop-lab>`;
      return document.querySelector("backprop-lab").ready;
    }, config);
    return page.locator("backprop-lab");
  }

  async function expectToSurviveRemoval(lab, updates) {
    const isSame = await lab.evaluate(async (element) => {
      const { trainer } = element;
      const before = JSON.stringify(trainer.parameters());
      const isFreed = () => {
        try {
          return !trainer.status();
        } catch {
          return true;
        }
      };
      element.remove();
      while (!isFreed()) await new Promise((resolve) => setTimeout(resolve, 20));
      document.body.append(element);
      await element.ready;
      return JSON.stringify(element.trainer.parameters()) === before;
    });
    expect(isSame).toBe(true);
    await expectUpdate(lab, updates);
  }

  test("with 990 × 990 weights and Adam is saved when it is removed, and comes back whole", async ({ page }) => {
    const row = Array(990).fill(0.5);
    const layers = [{ units: 990, activation: "linear" }];
    const lab = await addLab(page, { data: { inputs: [row], targets: [row] }, layers, optimizer: "adam" });
    await lab.evaluate((element) => element.trainer.run(2));
    await expectToSurviveRemoval(lab, 2);
  });

  test("with 350 changes of rate is saved when it is removed, and comes back whole", async ({ page }) => {
    const hidden = { units: 64, activation: "tanh" };
    const layers = [hidden, hidden, { units: 3, activation: "softmax" }];
    const lab = await addLab(page, { lesson: "iris-softmax", layers, optimizer: "adam", batch: 4 });
    await lab.evaluate(({ trainer }) => {
      for (let edit = 1; edit <= 350; edit++) {
        trainer.configure({ rate: 0.01 / edit });
        trainer.run(1);
      }
    });
    await expectToSurviveRemoval(lab, 350);
  });

  test("with 19,000 rows and 1,000 categories is rescaled 30 times in bounded memory, and saved", async ({ page }) => {
    const lines = Array.from({ length: 19_000 }, (_, row) => `k${row % 1000},${row % 7},${row % 3 ? "no" : "ok"}`);
    const lab = await addLab(page, {
      data: { table: ["kind,size,verdict", ...lines].join("\n"), include: ["kind"] },
      layers: [{ units: 1, activation: "sigmoid" }],
    });
    const result = await lab.evaluate((element) => {
      for (let edit = 1; edit <= 30; edit++) {
        element.trainer.run(1);
        element.trainer.configure({ scale: edit % 2 ? "range" : "standard" });
      }
      const bytes = window.memoryBytes;
      const copy = BackpropLab.Trainer.load(element.save());
      return { bytes, step: copy.status().step, weights: copy.parameters()[0].weights[0].length };
    });
    expect(result).toMatchObject({ step: 30, weights: 1001 });
    expect(result.bytes).toBeLessThan(1e9);
  });
});
