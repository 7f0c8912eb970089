// The course page: its words in the reader's language, and its navigation.
import { courseEn } from "../wording/en/course.js";
import { type CourseWords, type Language, languageOf, WORDS } from "../wording/index.js";
import { courseZh } from "../wording/zh/course.js";

const COURSE: Record<Language, CourseWords> = { en: courseEn, zh: courseZh };

function make(tag: string, properties: object, ...children: (Node | string)[]): HTMLElement {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

function write(language: Language): void {
  const words = COURSE[language];
  document.documentElement.lang = language;
  document.title = WORDS[language].title;
  document.querySelector("h1")?.replaceChildren(document.title);
  document.querySelector("footer")?.replaceChildren(words.credit);
  for (const [lesson, [heading, paragraph, task]] of Object.entries(words.sections)) {
    const tryThis = make("p", {}, make("b", {}, words.tryThis), " ", task);
    document
      .querySelector(`#${lesson} .notes`)
      ?.replaceChildren(make("h2", {}, heading), make("p", {}, paragraph), tryThis);
  }
  const links = Object.entries(words.navigation).map(([lesson, name]) => make("a", { href: `#${lesson}` }, name));
  const others = (Object.keys(COURSE) as Language[]).filter((other) => other !== language);
  const switches = others.map((other) =>
    make("button", { lang: other, onclick: () => choose(other) }, COURSE[other].language),
  );
  document.querySelector("nav")?.replaceChildren(...links, ...switches);
}

/** The choice goes in the address, so that it lasts through a reload and travels with a link. */
function choose(language: Language): void {
  write(language);
  document.querySelector<HTMLElement>("nav button")?.focus();
  const address = new URL(location.href);
  address.searchParams.set("lang", language);
  history.replaceState(null, "", address);
}

document.getElementById("unbuilt")?.remove();
write(languageOf(new URLSearchParams(location.search).get("lang")));
