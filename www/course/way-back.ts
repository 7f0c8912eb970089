// An experiment's link may move the page to its lab. This is the button that leads back to the question.

import { windowTop } from "../element/scrolling.js";
import { make } from "./page.js";

/** Milliseconds that a lab may take to start, and to bring itself into sight. */
const MOVING = 1000;

let offered = new AbortController();

export function withdrawWayBack(): void {
  offered.abort();
}

/** The button is there from when the link leaves the window until it is seen again. */
export function offerWayBack(link: HTMLElement, label: string): void {
  withdrawWayBack();
  offered = new AbortController();
  const goBack = (): void => {
    link.scrollIntoView({ block: "center" });
    link.focus({ preventScroll: true });
  };
  const button = make("button", { id: "way-back", onclick: goBack }, label);
  const onSeen = (entries: IntersectionObserverEntry[]): void => {
    if (!entries.at(-1)?.isIntersecting) document.body.append(button);
    else if (button.isConnected) withdrawWayBack();
  };
  const observer = new IntersectionObserver(onSeen, { rootMargin: `${-windowTop()}px 0px 0px` });
  const timer = setTimeout(() => button.isConnected || withdrawWayBack(), MOVING);
  observer.observe(link);
  offered.signal.addEventListener("abort", () => {
    clearTimeout(timer);
    observer.disconnect();
    button.remove();
  });
}
