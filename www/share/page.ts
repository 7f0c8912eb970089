// The page that holds one lab and the script itself: embed.html, and the file that Share downloads.

export function escapeHtml(text: string): string {
  return text.replace(/[&<>"']/g, (letter) => `&#${letter.charCodeAt(0)};`);
}

/** JSON that cannot end the script element that holds it. */
export function inlineJson(json: string): string {
  return `<script type="application/json">${json.replace(/</g, "\\u003c")}</script>`;
}

export function inlineScript(script: string): string {
  return `<script>${script.replace(/<(?=!--|\/?script)/gi, "\\x3c")}</script>`;
}

/** The classic script, from the text of the function that the bundle is wrapped in. */
export function classicScript(bundle: string): string {
  return `window.BackpropLab??=(${bundle})();`;
}

/** The words inside the element show only if the script cannot run at all. */
export function labPage(
  script: string,
  lab: { title: string; saved?: string; lang?: string; noScript: string },
): string {
  return `<!doctype html>
<html${lab.lang ? ` lang="${escapeHtml(lab.lang)}"` : ""}>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<link rel="icon" href="data:,">
<title>${escapeHtml(lab.title)}</title>
<style>:root{color-scheme:light dark}body{margin:0 auto;max-width:1216px}</style>
<main><backprop-lab page>${lab.saved ? inlineJson(lab.saved) : ""}<p>${escapeHtml(lab.noScript)}</p></backprop-lab></main>
${inlineScript(script)}
</html>
`;
}
