// Chooses the document that a lab has: the page's own, the student's stored work on it, or a link's.
import { loadState } from "../api/state.js";
import { unpackState } from "../files/link.js";
import { fingerprint, type Notes } from "../generated/core.js";
import { adjust } from "../lab/commands.js";
import { isSame } from "../lab/difference.js";
import type { LabDocument } from "../lab/document.js";
import type { TableOrigin } from "../lab/given-table.js";
import type { Lab } from "../lab/lab.js";
import { adoptFormat1 } from "../lab/storage/format-1.js";
import { findStored, Home, type Identity, openStored, type Stored } from "../lab/storage/home.js";
import type { Origin } from "../lab/ui.js";
import { format1State, storageName } from "./identity.js";
import { linkBeforeReload, noteOpenLink } from "./open-link.js";
import { linkOptions, type Options, readOptions, runOf, stateOf, tableOriginOf } from "./options.js";

export interface OpenerHost {
  element: HTMLElement;
  lab(): Lab | undefined;
  /** Starts a lab with this document, or puts it in the lab that there is. */
  show(document: LabDocument, origin: Origin): void;
  fail(error: unknown): void;
}

/** What the page asked for when it was last read. */
interface Page {
  options: Options;
  notes: Notes;
  lesson: string | null;
  identity: Identity;
  table: TableOrigin | undefined;
}

export class Opener {
  #page: Page | undefined;
  /** The link in the address when it was last read. */
  #linkInAddress = "";
  /** The last link that was opened. */
  #link = "";
  /** Stored work, read ahead because printing cannot wait for it. */
  #forPrinting: Stored | null = null;

  constructor(readonly host: OpenerHost) {}

  get pageTable(): TableOrigin | undefined {
    return this.#page?.table;
  }

  /** Brings the lab into line with the page's options and its address. A link that was just clicked opens as it was sent. */
  async follow(isClicked: boolean): Promise<void> {
    const old = this.#page;
    const page = this.#readPage();
    const linkInAddress = linkOptions(this.host.element).get("state") ?? "";
    const link = linkInAddress || (old ? "" : linkBeforeReload(page.identity.lab));
    const isNewLink = link !== "" && (isClicked || link !== this.#linkInAddress);
    const lab = this.host.lab();
    const hasRun = !!lab && old?.identity.run === page.identity.run;
    this.#page = page;
    this.#linkInAddress = linkInAddress;
    this.#forPrinting = null;
    if (hasRun && old !== page) {
      lab.execute({ type: "follow-page", before: old.notes, after: page.notes });
      lab.document.home?.followPage(page.identity);
    }
    if (isNewLink) {
      try {
        return await this.#openLink(link, isClicked);
      } catch (error) {
        this.host.fail(error);
      }
    }
    if (!hasRun) await this.openOwn("page");
  }

  /** Throws if the options cannot be used. */
  #readPage(): Page {
    const { element } = this.host;
    const options = readOptions(element);
    if (this.#page && isSame(options, this.#page.options)) return this.#page;
    const { run, notes } = stateOf(options);
    const { lesson, data } = run.overview(notes.display).settings;
    run.free();
    const isPromised = element.hasAttribute("remember");
    const identity = { lab: storageName(element), run: runOf(options), display: notes.display, isPromised };
    return { options, notes, lesson, identity, table: tableOriginOf(options, data) };
  }

  /** The student's own work on this page's run, or else the run as the page has it. */
  async openOwn(origin: Origin): Promise<void> {
    const page = this.#page ?? this.#readPage();
    const { identity } = page;
    noteOpenLink(identity.lab, "");
    const remembered = identity.isPromised ? await this.#recall(page).catch((error) => this.host.fail(error)) : null;
    this.host.show(
      remembered ?? { ...stateOf(page.options), home: identity.isPromised ? new Home(identity) : null },
      origin,
    );
  }

  async #recall({ identity, lesson }: Page): Promise<LabDocument | null> {
    const stored = await findStored(identity);
    if (stored) return openStored(identity, stored);
    const old = format1State(this.host.element);
    return old ? adoptFormat1(old, identity, lesson) : null;
  }

  /** A link's lab is a document of its own, and what is done to it is kept apart. */
  async #openLink(link: string, isAsSent: boolean): Promise<void> {
    const own = (this.#page ?? this.#readPage()).identity;
    const identity = { ...own, lab: `${own.lab} ${fingerprint(link)}`, run: "link" };
    const stored = isAsSent ? null : await findStored(identity);
    const document = stored
      ? openStored(identity, stored)
      : { ...loadState(await unpackState(link)), home: new Home(identity) };
    this.#link = link;
    noteOpenLink(own.lab, link);
    this.host.show(document, "link");
    const hasOwnWork = own.isPromised && !!(await findStored(own));
    const notice = { kind: "linked", hasChanges: !!stored, hasOwnWork } as const;
    if (notice.hasChanges || hasOwnWork) this.host.lab()?.execute(adjust({ notice }));
  }

  reopenLink(): Promise<void> {
    return this.#openLink(this.#link, true);
  }

  async openOffer(id: string): Promise<void> {
    const identity = this.host.lab()?.document.home?.identity;
    const stored = identity && (await findStored(identity, id));
    if (stored) this.host.show(openStored(identity, stored), "storage");
  }

  /** Goes back to what the page asks for. It is an edit of the document that is open. */
  restore(): void {
    this.host.lab()?.execute({ type: "open", state: stateOf(readOptions(this.host.element)), origin: "lesson" });
  }

  async readAheadForPrinting(): Promise<void> {
    const { element } = this.host;
    const identity = { lab: storageName(element), run: runOf(readOptions(element)) };
    const stored = await findStored(identity);
    if (!this.#page) this.#forPrinting = stored;
  }

  /** For a lab that has not been started. Nothing is kept of it. */
  documentForPrinting(): LabDocument {
    const { options, identity } = this.#readPage();
    return { ...(this.#forPrinting ? openStored(identity, this.#forPrinting) : stateOf(options)), home: null };
  }
}
