// Playwright drives only its own build of Firefox, so this check uses Puppeteer, over WebDriver BiDi.
import { createRequire } from "node:module";
import { compareWithChromium, VIEWPORT } from "../support/engines.js";
import { find, fromNpm } from "../support/programs.js";

export default async function (context) {
  const puppeteer = createRequire(import.meta.url)(fromNpm("puppeteer-core", "24.43.1"));
  const firefox = await puppeteer.launch({
    browser: "firefox",
    executablePath: process.env.FIREFOX ?? find("firefox-esr", "firefox"),
    defaultViewport: VIEWPORT,
    // With no names to look up, Firefox's own services cannot leave this computer.
    extraPrefsFirefox: { "network.dns.disabled": true },
  });
  context.atEnd(() => firefox.close());
  await compareWithChromium("firefox", await firefox.newPage(), context);
  return await firefox.version();
}
