// The course page: which part is shown, in which language, and where in it the reader is.
import course from "virtual:course";
import { nearestLanguage } from "../wording/matching.js";
import { make, markSection, openAnswersForPrinting, showLanguages, showPart } from "./page.js";
import { goTo, type Place, placeIn } from "./place.js";
import type { Edition, Part } from "./types.js";
import { offerWayBack, withdrawWayBack } from "./way-back.js";

/** Milliseconds after scrolling stops, until the place is noted in the history. Browsers ration those notes. */
const SETTLING = 200;

/** What each entry of the browser's history holds. */
interface Visit {
  part: string;
  place: Place | null;
}

let edition = chooseEdition(new URLSearchParams(location.search).get("lang"));
let shown: { name: string; article: HTMLElement } | undefined;
/** Where the reader left each part. */
const places = new Map<string, Place | null>();
let settling: ReturnType<typeof setTimeout> | undefined;

/** In the language that `tag` names; failing that the browser's; failing that the first. */
function chooseEdition(tag: string | null): Edition {
  const languages = Object.keys(course);
  const language = nearestLanguage([tag ?? "", ...navigator.languages], languages) ?? languages[0] ?? "";
  const others = Object.entries(course).filter(([other]) => other !== language);
  document.documentElement.lang = language;
  showLanguages(
    others.map(([lang, { words }]) => make("button", { lang, onclick: () => speak(lang) }, words.language)),
  );
  return course[language] as Edition;
}

/** The choice goes in the address, so that it lasts through a reload and travels with a link. */
function speak(language: string): void {
  const place = shown ? placeIn(shown.article) : null;
  edition = chooseEdition(language);
  show(partOf(shown?.name ?? "") ?? firstPart());
  goTo(place);
  document.querySelector<HTMLElement>("#languages button")?.focus({ preventScroll: true });
  noteVisit();
}

function firstPart(): Part {
  return edition.parts[0] as Part;
}

/** The name of a part, a section or a lab. */
function targetOf(hash: string): string {
  return new URLSearchParams(hash.slice(1)).get("lab") ?? hash.slice(1);
}

function partOf(target: string): Part | undefined {
  const has = ({ id, labs }: Part["sections"][number]) => id === target || labs.some((lab) => lab.id === target);
  return edition.parts.find(({ name, sections }) => name === target || sections.some(has));
}

function show(part: Part): void {
  withdrawWayBack();
  if (shown && shown.name !== part.name) places.set(shown.name, placeIn(shown.article));
  shown = { name: part.name, article: showPart(edition, part) };
  markPresentSection();
}

function markPresentSection(): void {
  const sections = [...(shown?.article.querySelectorAll("section") ?? [])];
  const begun = sections.findLast((section) => section.getBoundingClientRect().top < innerHeight / 3);
  markSection((begun ?? sections[0])?.id);
}

/** Back, Forward and a reload return to the place that was noted. A part's own link returns to where it was left. */
function followAddress(visit: Visit | null): void {
  const target = targetOf(location.hash);
  const before = shown?.name;
  const part = partOf(visit?.part ?? target) ?? partOf(target ? (before ?? "") : "") ?? firstPart();
  show(part);
  if (visit) goTo(visit.place);
  else if (target === part.name) goTo(before === part.name ? null : (places.get(part.name) ?? null));
  else if (!target || target === part.sections[0]?.id) goTo(null);
  else document.getElementById(target)?.scrollIntoView();
  if (before && before !== part.name) shown?.article.focus({ preventScroll: true });
}

function noteVisit(): void {
  clearTimeout(settling);
  if (!shown) return;
  const address = new URL(location.href);
  const { lang } = document.documentElement;
  if (lang !== firstLanguage || address.searchParams.has("lang")) address.searchParams.set("lang", lang);
  history.replaceState({ part: shown.name, place: placeIn(shown.article) } satisfies Visit, "", address);
}

function onClick(event: MouseEvent): void {
  const link = event.target instanceof Element ? event.target.closest<HTMLAnchorElement>('a[href^="#"]') : null;
  if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
  noteVisit();
  const part = partOf(targetOf(link.hash));
  // A lab in another part must be shown before it is driven, so the labs get this link by way of the address.
  if (part && part.name !== shown?.name) event.stopImmediatePropagation();
  else if (link.hash.startsWith("#lab=")) offerWayBack(link, edition.words.back);
  if (link.hash === location.hash && !link.hash.includes("=")) followAddress(null);
}

function onScroll(): void {
  markPresentSection();
  clearTimeout(settling);
  settling = setTimeout(noteVisit, SETTLING);
}

const firstLanguage = document.documentElement.lang;
document.getElementById("unbuilt")?.remove();
history.scrollRestoration = "manual";
followAddress(history.state);
addEventListener("hashchange", () => followAddress(history.state));
addEventListener("beforeunload", noteVisit);
// This comes as soon as the address changes, so the old place is never noted in the new entry.
addEventListener("popstate", () => clearTimeout(settling));
addEventListener("click", onClick, { capture: true });
addEventListener("scroll", onScroll, { passive: true });
addEventListener("beforeprint", openAnswersForPrinting);
