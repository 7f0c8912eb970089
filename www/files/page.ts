// The page that holds one lab and the script itself: embed.html, and the file that Share downloads.
import { ENGLISH, TAGS } from "../wording/index.js";
import { nearestLanguage } from "../wording/matching.js";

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

/**
 * Sets the page's language and colour scheme, which its lab then follows. The language is chosen as `wordsFor`
 * chooses it. A frame cannot see the colours of the page around it, so it is light unless its hash says otherwise.
 */
function pageScript(lang: string | undefined): string {
  return `{
  const follow = () => {
    const root = document.documentElement;
    const options = new URLSearchParams(location.hash.slice(1));
    const tags = [options.get("lang") ?? ${JSON.stringify(lang ?? "")}, ...navigator.languages];
    root.lang = (${nearestLanguage})(tags, ${JSON.stringify(TAGS)}) ?? "${ENGLISH.tag}";
    const theme = ["light", "dark"].find((name) => name === options.get("theme"));
    root.style.colorScheme = theme ?? (parent === window ? "light dark" : "light");
  };
  follow();
  addEventListener("hashchange", follow);
}`;
}

/** The words inside the element show only if the script cannot run at all. */
export function labPage(
  script: string,
  lab: { title: string; saved?: string; lang?: string; noScript: string },
): string {
  const inside = `${lab.saved ? inlineJson(lab.saved) : ""}<p>${escapeHtml(lab.noScript)}</p>`;
  return pageAround(`<backprop-lab page>${inside}</backprop-lab>`, script, lab.title, lab.lang);
}

export function pageAround(element: string, script: string, title: string, lang?: string): string {
  return `<!doctype html>
<html lang="${escapeHtml(lang ?? ENGLISH.tag)}">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<link rel="icon" href="data:,">
<title>${escapeHtml(title)}</title>
<style>body{margin:0 auto;max-width:1216px}</style>
${inlineScript(pageScript(lang))}
<main>${element}</main>
${inlineScript(script)}
</html>
`;
}
