// The element in other people's pages.
import { button, edit, expect, fileUrl, handle, host, ORIGIN, press, ready, stepOf, test, type } from "./support.js";

const LAB = '<backprop-lab lesson="textbook"></backprop-lab>';

test("ten labs are independent, with the script loaded twice", async ({ page }) => {
  await host(page, `${LAB.repeat(10)}<script src="backprop-lab.js"></script>`);
  const labs = await page.locator("backprop-lab").all();
  await press(labs[7], "Step");
  await Promise.all(labs.map(ready));
  expect(await Promise.all(labs.map(stepOf))).toEqual([0, 0, 0, 0, 0, 0, 0, 1, 0, 0]);
  expect(await page.evaluate(() => new BackpropLab.Trainer({ lesson: "xor" }).status().step)).toBe(0);
});

test("hostile CSS changes nothing in a lab, and the lab leaks none", async ({ page }) => {
  const lab = await ready(await host(page, `${LAB}<button class="step">host</button>`));
  const measure = () =>
    lab
      .locator(".columns, button, table, svg.network, math")
      .evaluateAll((all) => all.map((each) => [each.clientWidth, each.clientHeight, getComputedStyle(each).color]));
  const before = await measure();
  await page.addStyleTag({
    content: `html { font-size: 40px } * { color: red !important; font: italic 30px/3 cursive !important; letter-spacing: 5px; text-transform: uppercase; white-space: pre; text-align: right; direction: rtl; --ink: lime }
      svg, table, math, div { display: none !important }`,
  });
  expect(await measure()).toEqual(before);
  await expect(button(page, "host")).not.toHaveCSS("min-width", "84px");
  expect(await page.evaluate(() => document.adoptedStyleSheets.length + document.styleSheets.length)).toBe(1);
});

test("it leaves the host's keys, address and scroll alone", async ({ page }) => {
  const lab = await ready(
    await host(
      page,
      `${LAB}<p style="height: 2000px"><script>keys = []; addEventListener("keydown", (event) => keys.push(event.key))</script>`,
    ),
  );
  await page.keyboard.press("ArrowRight");
  expect(await stepOf(lab)).toBe(0);
  await lab.getByLabel("rate").press("ArrowLeft");
  await button(lab, "Step").press("Space");
  await edit(lab, "bias 0 0", "1");
  expect(await page.evaluate(() => [keys, location.href, scrollY])).toEqual([["ArrowRight"], `${ORIGIN}/`, 0]);
});

test("it pauses when unseen", async ({ page }) => {
  const lab = await host(page, `${LAB}<p style="height: 3000px">`);
  await press(lab, "Play");
  await expect(button(lab, "Pause")).toHaveCount(1);
  await page.evaluate(() => scrollTo(0, 2000));
  await expect(button(lab, "Play")).toHaveCount(1);
});

test("it survives a move, frees its trainer when removed, and comes back as it was", async ({ page }) => {
  const lab = await ready(await host(page, `${LAB}<div id="other"></div>`));
  const facts = await lab.evaluate(async (element) => {
    const { trainer } = element;
    const settle = () => new Promise((resolve) => setTimeout(resolve, 20));
    trainer.run(4);
    document.querySelector("#other").append(element);
    await settle();
    const isKept = element.trainer === trainer;
    element.remove();
    await settle();
    const isFreed = await Promise.try(() => trainer.status()).then(
      () => false,
      (error) => /freed/.test(error.message),
    );
    document.body.append(element);
    await element.ready;
    return [isKept, isFreed, element.trainer.status().step];
  });
  expect(facts).toEqual([true, true, 4]);
});

test("it works inside a scaled slide", async ({ page }) => {
  const lab = await host(page, `<div style="width: 1600px; transform: scale(0.6); transform-origin: 0 0">${LAB}</div>`);
  await handle(lab, "bias 0 1").dblclick();
  const [label, editor] = [await handle(lab, "bias 0 1").boundingBox(), await lab.locator(".editor").boundingBox()];
  expect(
    Math.hypot(
      label.x + label.width / 2 - editor.x - editor.width / 2,
      label.y + label.height / 2 - editor.y - editor.height / 2,
    ),
  ).toBeLessThan(3);
});

test("attributes are live, and only a change of recipe starts the run again", async ({ page }) => {
  const lab = await host(page, LAB);
  const set = (name, value) =>
    lab.evaluate((element, [name, value]) => element.setAttribute(name, value), [name, value]);
  await press(lab, "Step");
  await set("show", "diagram step");
  await expect(lab.locator("button")).toHaveText(["Step"]);
  await expect(lab.locator(".panel")).toHaveCount(1);
  await set("lang", "zh");
  await expect(lab.locator("button")).toHaveText(["单步"]);
  expect(await stepOf(lab)).toBe(1);
  await set("rate", "oops");
  await expect(lab.getByRole("alert")).toContainText("rate");
  expect(await stepOf(lab)).toBe(1);
  await set("rate", "0.5");
  await expect
    .poll(() => lab.evaluate((element) => [element.trainer.config().rate, element.trainer.status().step]))
    .toEqual([0.5, 0]);
});

test("a lecturer's own network, numbers and symbols, with methods, events and CSS properties", async ({ page }) => {
  const config = {
    data: { inputs: [[2]], targets: [[1]] },
    layers: [{ units: 1, activation: "linear" }],
    parameters: [{ weights: [[3]], biases: [0] }],
    symbols: { inputs: ["u_k"] },
  };
  const lab = await host(
    page,
    `<script>steps = []; addEventListener("backprop-change", (event) => steps.push(event.detail.step))</script>
    <backprop-lab style="--backprop-backward: rgb(1, 2, 3)"><script type="application/json">${JSON.stringify(config)}</script></backprop-lab>`,
  );
  await (await ready(lab)).evaluate((element) => element.step());
  await expect(handle(lab, "input 0")).toContainText("uk");
  const derivative = lab.locator(".derivatives .backward").first();
  await expect(derivative).toHaveText("10.0000");
  await expect(derivative).toHaveCSS("color", "rgb(1, 2, 3)");
  await lab.evaluate((element) => element.back());
  expect(await page.evaluate(() => steps)).toEqual([1, 0]);
});

test("the theme follows the host, or an attribute", async ({ page }) => {
  const lab = await ready(await host(page, `<style>.night { color: #eee; background: #111 }</style>${LAB}`));
  await page.evaluate(() => document.body.classList.add("night"));
  await expect(lab.locator(".lab")).toHaveAttribute("data-theme", "dark");
  await lab.evaluate((element) => element.setAttribute("theme", "light"));
  await expect(lab.locator(".lab")).toHaveAttribute("data-theme", "light");
});

test("a wrong configuration shows a message in place", async ({ page }) => {
  await host(
    page,
    `<backprop-lab lesson="irs"></backprop-lab><backprop-lab><script type="application/json">{ rate: 1 }</script></backprop-lab>`,
  );
  await expect(page.getByRole("alert")).toHaveText([/"lesson" takes one of .*iris/, /JSON inside <backprop-lab>/]);
});

test("it runs under a strict content security policy that allows wasm", async ({ page }) => {
  const complaints = [];
  page.on("console", (message) => complaints.push(message.text()));
  const lab = await host(page, LAB, {
    "Content-Security-Policy":
      "default-src 'none'; img-src data:; script-src 'self' 'wasm-unsafe-eval'; require-trusted-types-for 'script'",
  });
  await press(lab, "Step");
  await press(lab, "Share");
  await expect(lab).toContainText("−0.1428");
  await expect(button(lab, "Step")).toHaveCSS("min-width", "84px");
  expect(complaints).toEqual([]);
});

test("where wasm is blocked, or the browser is too old, it says how to mend that", async ({ page }) => {
  await host(page, LAB, { "Content-Security-Policy": "script-src 'self'" });
  await expect(page.getByRole("alert")).toContainText("'wasm-unsafe-eval'");
  await page.addInitScript(() => delete window.WebAssembly);
  await page.goto(fileUrl("dist/embed.html"));
  await expect(page.getByRole("alert")).toContainText("too old");
});

test("embed.html works in a sandbox, takes options from its hash and reports its height", async ({ page }) => {
  await host(
    page,
    `<script>messages = []; onmessage = (event) => messages.push(event.data)</script>
    <iframe sandbox="allow-scripts" src="embed.html#lesson=textbook&rate=0.5&hide=settings" width="1000" height="300"></iframe>`,
  );
  const lab = page.frameLocator("iframe").locator("backprop-lab");
  await press(lab, "Step");
  await type(lab.getByLabel("rate"), "1");
  await expect(lab).toContainText("0.4428");
  await expect(button(lab, "Settings")).toHaveCount(0);
  const height = Math.ceil((await lab.boundingBox()).height);
  await expect
    .poll(() => page.evaluate(() => messages.slice(-2)))
    .toEqual([
      { type: "backprop-lab:height", height },
      { subject: "lti.frameResize", height },
    ]);
});
