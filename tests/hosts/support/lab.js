// What a student does with the textbook lab, and what should come of it.
import { expect } from "@playwright/test";

/** ∂E/∂w₁₁ in the first update. */
export const FIRST_DERIVATIVE = "\u22120.1428";

export const labIn = (page) => page.locator("backprop-lab");
export const button = (lab, name) => lab.getByRole("button", { name, exact: true });
export const stepOf = (lab) => lab.evaluate((element) => element.ready.then(() => element.trainer.status().step));

export async function pressStep(lab) {
  await button(lab, "Step").click();
  await expect.poll(() => stepOf(lab)).toBe(1);
  await expect(lab.getByText(FIRST_DERIVATIVE).filter({ visible: true }).first()).toBeVisible({ timeout: 20_000 });
}

export function expectTheme(lab, theme) {
  return expect(lab.locator(".lab")).toHaveAttribute("data-theme", theme);
}

/** Types 0.125 out of order. Arrows, digits and the full stop are all shortcuts in one host or another. */
export async function typeRate(page, lab) {
  const address = page.url();
  await lab.getByLabel(/^rate/).click();
  for (const key of ["ControlOrMeta+a", "0", ".", "2", "ArrowLeft", "1", "ArrowRight", "5", "Enter"]) {
    await page.keyboard.press(key, { delay: 30 });
  }
  await expect.poll(() => lab.evaluate((element) => element.trainer.config().rate)).toBe(0.125);
  expect(page.url()).toBe(address);
}

/** Opens Share's link in another tab, expects the same step there, and returns the link. */
export async function followLink(page, lab) {
  await button(lab, "Share").click();
  const link = await lab.getByLabel("Link to this moment").inputValue();
  await button(lab, "Share").click();
  const tab = await page.context().newPage();
  await tab.goto(link);
  await expect.poll(() => stepOf(labIn(tab))).toBe(await stepOf(lab));
  await tab.close();
  return link;
}

export async function download(page, lab, name, path) {
  await button(lab, "Share").click();
  const [file] = await Promise.all([page.waitForEvent("download"), button(lab, name).click()]);
  await file.saveAs(path);
}
