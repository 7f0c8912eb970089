// Writes the page. A part is built when it is first shown and then stays, and a change of language leaves its labs alone.
import type { Edition, Part } from "./types.js";

/** A part with fewer sections has no list of them, and its labs take the whole width. */
const LISTED_SECTIONS = 4;

export function make(tag: string, properties: object, ...children: (Node | string)[]): HTMLElement {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

function need(selector: string): HTMLElement {
  const element = document.querySelector<HTMLElement>(selector);
  if (!element) throw new Error(`index.html has no ${selector}`);
  return element;
}

function build({ name, sections }: Part): HTMLElement {
  const prose = '<div class="prose"></div>';
  const section = ({ id, labs }: Part["sections"][number]): string =>
    `<section id="${id}"><h2></h2>${prose}${labs.map(({ html }) => html + prose).join("")}</section>`;
  const article = make("article", { tabIndex: -1, innerHTML: sections.map(section).join("") });
  article.dataset.part = name;
  need("main").append(article);
  return article;
}

/** Answers that were open stay open. */
function fill(article: HTMLElement, { title, sections }: Part): void {
  const wereOpen = [...article.querySelectorAll("details")].map(({ open }) => open);
  const texts = sections.flatMap(({ heading, prose }) => [heading, ...prose]);
  for (const [place, holder] of [...article.querySelectorAll("section > h2, section > .prose")].entries())
    holder.innerHTML = texts[place] ?? "";
  for (const [place, answer] of [...article.querySelectorAll("details")].entries()) answer.open = !!wereOpen[place];
  article.setAttribute("aria-label", title);
  article.dataset.language = document.documentElement.lang;
}

function writeNavigation({ words, parts }: Edition, part: Part): void {
  const partLinks = parts.map((other) => {
    const link = make("a", { href: `#${other.name}` }, other.title);
    if (other === part) link.setAttribute("aria-current", "page");
    return link;
  });
  need("#parts").replaceChildren(...partLinks);
  need("#parts").setAttribute("aria-label", words.parts);

  const list = need("#sections");
  list.replaceChildren(...part.sections.map(({ id, heading }) => make("a", { href: `#${id}`, innerHTML: heading })));
  list.setAttribute("aria-label", words.sections);
  list.hidden = part.sections.length < LISTED_SECTIONS;

  const next = parts[parts.indexOf(part) + 1];
  const onward = next && make("a", { href: `#${next.sections[0]?.id}` }, make("span", {}, words.next), " ", next.title);
  need("#next").replaceChildren(onward ?? "");
}

/** Returns the part's element. */
export function showPart(edition: Edition, part: Part): HTMLElement {
  const { words, style, parts } = edition;
  document.title = part === parts[0] ? words.title : `${part.title} · ${words.title}`;
  if (need("#edition").textContent !== style) need("#edition").textContent = style;
  need("h1").textContent = words.title;
  need("#credit").textContent = words.credit;
  writeNavigation(edition, part);

  const articles = [...document.querySelectorAll("article")];
  const article = articles.find(({ dataset }) => dataset.part === part.name) ?? build(part);
  for (const other of articles) other.hidden = other !== article;
  if (article.dataset.language !== document.documentElement.lang) fill(article, part);
  return article;
}

export function markSection(id: string | undefined): void {
  for (const link of need("#sections").querySelectorAll("a")) {
    if (link.hash === `#${id}`) link.setAttribute("aria-current", "location");
    else link.removeAttribute("aria-current");
  }
}

export function showLanguages(buttons: HTMLElement[]): void {
  need("#languages").replaceChildren(...buttons);
}

/** Paper cannot be clicked, so the answers are printed. */
export function openAnswersForPrinting(): void {
  const closed = [...document.querySelectorAll("details")].filter(({ open }) => !open);
  for (const answer of closed) answer.open = true;
  const close = (): void => {
    for (const answer of closed) answer.open = false;
  };
  addEventListener("afterprint", close, { once: true });
}
