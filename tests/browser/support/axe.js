/** What axe finds against WCAG 2.1 AA, in the whole page or in the elements that a selector matches. */
export async function violations(page, within = "html") {
  await page.addScriptTag({ path: "node_modules/axe-core/axe.min.js" });
  const runOnly = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa"];
  const { violations } = await page.evaluate(([within, runOnly]) => axe.run(within, { runOnly }), [within, runOnly]);
  return violations.map(({ id, nodes }) => `${id}: ${nodes[0].html.slice(0, 150)} ${nodes[0].failureSummary}`);
}
