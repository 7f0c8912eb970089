import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";

const candidates = ["chromium", "chromium-browser", "google-chrome"].flatMap((name) =>
  process.env.PATH.split(delimiter).map((folder) => join(folder, name)),
);
const executablePath =
  process.env.CHROMIUM ??
  [...candidates, "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome"].find(existsSync);
if (!executablePath)
  throw new Error("The browser tests need Chromium or Chrome. Put it on PATH, or set CHROMIUM to its path.");

export const launchOptions = {
  executablePath,
  args: ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"],
};
