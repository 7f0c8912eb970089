// Joins a lab to the text around it: the links that drive it, and the phrases that show its numbers.
import type { LitElement, ReactiveController } from "lit";
import { LabError } from "../api/errors.js";
import { adjust } from "../lab/commands.js";
import type { Lab } from "../lab/lab.js";
import type { Screen } from "../views/screen.js";
import { labNamed, linkName } from "./identity.js";
import { OWN_KEYS, readOptions } from "./options.js";
import { noteScreen, phrasesOf } from "./phrase.js";
import { bringIntoSight } from "./scrolling.js";
import { documentParsed } from "./session.js";
import { followedLink } from "./surroundings.js";
import { followLink, isCommand, sightsOf } from "./text-link.js";

type Host = LitElement & { ready: Promise<void> };

export interface ProseSource {
  lab(): Lab | undefined;
  screen(): Screen | undefined;
  onRefusal(error: unknown): void;
}

/** The hash of an address, if that is on this page. */
function linkOn(address: string | undefined): URLSearchParams {
  const [page, ...hash] = (address ?? "").split("#");
  const isHere = [location.href, document.baseURI].some((own) => own.split("#")[0] === page);
  return new URLSearchParams(isHere ? hash.join("#") : "");
}

export class Prose implements ReactiveController {
  #listeners = new AbortController();

  constructor(
    readonly host: Host,
    readonly source: ProseSource,
  ) {}

  hostConnected(): void {
    // A lab that is a whole page has no text, and its hash is its configuration.
    if (this.host.hasAttribute("page")) return;
    this.#listeners = new AbortController();
    const options = { signal: this.#listeners.signal };
    addEventListener("click", (event) => this.#onClick(event), { ...options, capture: true });
    addEventListener("hashchange", () => this.#onAddress(), options);
    for (const type of ["pointerover", "pointerout", "focusin", "focusout"])
      this.host.renderRoot.addEventListener(type, (event) => this.#onPoint(event), options);
    documentParsed().then(() => this.#onAddress());
  }

  hostDisconnected(): void {
    this.#listeners.abort();
  }

  hostUpdated(): void {
    noteScreen(this.host, this.source.screen());
  }

  #onPoint({ type, target }: Event): void {
    const marked = type.endsWith("out") ? null : (target as Element).closest("[data-quantity]");
    for (const phrase of phrasesOf(this.host)) phrase.lightFor(marked?.getAttribute("data-quantity"));
  }

  /** The address does not change, so neither a reload nor Back can do it again. */
  #onClick(event: MouseEvent): void {
    const link = linkOn(followedLink(event));
    if (!isCommand(link)) return;
    // If the lab that it names is not there, the first one says so.
    if (this.host !== (labNamed(link.get("lab")) ?? document.querySelector("backprop-lab"))) return;
    event.preventDefault();
    this.#follow(link, event.target as Element);
  }

  /** A link from elsewhere is followed once, and then only its name stays in the address. */
  #onAddress(): void {
    const link = linkOn(location.href);
    if (!isCommand(link) || labNamed(link.get("lab")) !== this.host) return;
    const rest = new URLSearchParams([...link].filter(([key]) => OWN_KEYS.includes(key)));
    history.replaceState(history.state, "", new URL(`#${rest}`, location.href));
    this.#follow(link, null);
  }

  async #follow(link: URLSearchParams, clicked: Element | null): Promise<void> {
    const { host, source } = this;
    // A lab that cannot start says why itself.
    await host.ready.catch(() => {});
    const lab = source.lab();
    const top = clicked?.getBoundingClientRect().top ?? 0;
    let sights: string[] = [];
    try {
      const name = link.get("lab") ?? "";
      if (name !== linkName(host)) throw new LabError({ code: "no-such-lab", name: name.slice(0, 40) });
      const asked = sightsOf(link);
      if (lab) followLink(lab, link, readOptions(host));
      sights = asked;
    } catch (error) {
      lab?.execute(adjust({ error }));
      source.onRefusal(error);
    }
    await host.updateComplete;
    // A lab above the link may have grown, and must not push it from under the pointer.
    if (clicked) scrollBy({ top: clicked.getBoundingClientRect().top - top, behavior: "instant" });
    if (!(clicked && sights.includes("text"))) bringIntoSight(host, sights);
  }
}
