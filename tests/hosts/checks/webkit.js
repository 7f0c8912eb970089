// WebKitGTK, through its own WebDriver under Xvfb. On Debian these are webkit2gtk-driver, xvfb and xauth.
import { spawn } from "node:child_process";
import { writeFileSync } from "node:fs";
import { createServer } from "node:net";
import { expect } from "@playwright/test";
import { compareWithChromium, VIEWPORT } from "../support/engines.js";
import { find } from "../support/programs.js";

const KEYS = { Enter: "\uE007", Escape: "\uE00C", PageDown: "\uE00F" };

async function freePort() {
  const server = createServer();
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  const { port } = server.address();
  await new Promise((resolve) => server.close(resolve));
  return port;
}

/** The few calls of a Playwright page that the comparison makes. */
function tabOf(send) {
  const act = (type, actions) => send("/actions", { actions: [{ type, id: type, actions }] });
  const strokes = (keys) => keys.flatMap((value) => ["keyDown", "keyUp"].map((type) => ({ type, value })));
  const click = [
    { type: "pointerDown", button: 0 },
    { type: "pointerUp", button: 0 },
  ];
  return {
    goto: (url) => send("/url", { url }),
    reload: () => send("/refresh", {}),
    evaluate: (work, given = null) =>
      send("/execute/sync", { script: `return (${work})(arguments[0])`, args: [given] }),
    screenshot: async ({ path }) => writeFileSync(path, await send("/screenshot"), "base64"),
    mouse: { click: (x, y) => act("pointer", [{ type: "pointerMove", x: Math.round(x), y: Math.round(y) }, ...click]) },
    keyboard: { press: (key) => act("key", strokes([KEYS[key]])), type: (text) => act("key", strokes([...text])) },
  };
}

export default async function (context) {
  const port = await freePort();
  const screen = `-screen 0 ${VIEWPORT.width + 100}x${VIEWPORT.height + 100}x24`;
  const options = { detached: true, stdio: "ignore" };
  const driver = spawn(find("xvfb-run"), ["-a", "-s", screen, find("WebKitWebDriver"), `--port=${port}`], options);
  context.atEnd(() => process.kill(-driver.pid));
  const request = async (path, body) => {
    const response = await fetch(
      `http://127.0.0.1:${port}${path}`,
      body && { method: "POST", body: JSON.stringify(body) },
    );
    const { value } = await response.json();
    if (!response.ok) throw new Error(`${path}: ${value.error}: ${value.message}`);
    return value;
  };
  await expect(() => request("/status")).toPass({ timeout: 30_000 });
  const { sessionId, capabilities } = await request("/session", { capabilities: {} });
  const send = (path, body) => request(`/session/${sessionId}${path}`, body);
  await send("/window/rect", VIEWPORT);
  await compareWithChromium("webkit", tabOf(send), context);
  return `${capabilities.browserName} ${capabilities.browserVersion}`;
}
