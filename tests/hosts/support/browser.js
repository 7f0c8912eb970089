// Chromium, kept to this computer.

import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { chromium } from "@playwright/test";
import { launchOptions } from "../../browser/chromium.js";
import { CACHE } from "./files.js";

export function launchChromium() {
  return chromium.launch(launchOptions);
}

export async function newPage(browser) {
  const context = await browser.newContext({ viewport: { width: 1400, height: 900 }, colorScheme: "light" });
  context.setDefaultTimeout(20_000);
  await context.route(
    (url) => url.protocol !== "file:" && url.hostname !== "127.0.0.1",
    (route) => route.abort(),
  );
  return context.newPage();
}

export function screenshot(page, name) {
  mkdirSync(join(CACHE, "screenshots"), { recursive: true });
  return page.screenshot({ path: join(CACHE, "screenshots", `${name}.png`) });
}
