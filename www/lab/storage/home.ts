// Where one document is kept in the browser, and which stored versions are its own past.
import { sizesOf } from "../../api/sizes.js";
import { loadState } from "../../api/state.js";
import type { Display, Overview } from "../../generated/core.js";
import { withDifference } from "../difference.js";
import type { Work } from "../given-table.js";
import type { Stored } from "./database.js";
import * as database from "./database.js";
import { newId } from "./id.js";
import { addTracked, finishNoted } from "./journal.js";
import { isOriginId, readOrigin, writeOrigin } from "./origin.js";

/** A version remembers this many of the ones that it grew out of. */
const ANCESTORS = 20;
/** A table of more characters than this takes long enough to store for the page to be closed meanwhile. */
const LARGE_PART = 1e6;
/** A table of fewer characters is written with every version, in case another tab has deleted it meanwhile. */
const SMALL_PART = 1e5;

/** It is fixed when a lab opens, whatever becomes of the address afterwards. */
export interface Identity {
  /** The page and the lab on it. For a lab that a link opened, the link too. */
  lab: string;
  /** The run that the page configured. */
  run: string;
  /** The display that the page configured. */
  display: Display;
  /** Whether the page asked for it to be kept, so that the student must be told if it cannot be. */
  isPromised: boolean;
}

/** Other work on the same lab, from another tab, or from before it was replaced or the page changed. */
export interface Offer {
  id: string;
  time: number;
  outline?: database.Outline;
  isOfOtherRun: boolean;
  /** Whether it has work that neither the open document nor Undo has, and has not been waved away. */
  isWorthMention: boolean;
}

export type { Stored };

function withoutSmall(ids: string[], parts: Map<string, string>): string[] {
  return ids.filter((id) => (parts.get(id)?.length ?? Infinity) >= SMALL_PART);
}

function outlineOf(overview: Overview): database.Outline {
  return { sizes: sizesOf(overview), rate: overview.settings.rate, step: overview.step };
}

export class Home {
  identity: Identity;
  /** Whether a large table is on its way to the store, so that leaving the page now would lose it. */
  isWritingTable = false;
  #editedAt = 0;
  #includes: number[] = [];
  /** This document's versions that may still be in the store. */
  #own: string[] = [];
  /** The tables that need not be written again. */
  #storedParts: string[] = [];
  /** The homes that Undo and Redo lead to, with this one. */
  #neighbours: Home[] = [this];
  /** All of the lab's versions, when the store was last seen. */
  #versions: database.Version[] = [];

  constructor(identity: Identity, stored?: Stored) {
    this.identity = { ...identity, run: stored?.version.run ?? identity.run };
    if (!stored) return;
    const { version, parts } = stored;
    this.#editedAt = version.editedAt;
    this.#includes = [...version.includes, version.editedAt].slice(-ANCESTORS);
    this.#own = [version.id, ...version.replaces];
    this.#storedParts = withoutSmall(version.parts, parts);
  }

  get isEdited(): boolean {
    return this.#editedAt > 0;
  }

  followPage({ run, display }: Identity): void {
    if (run === this.identity.run) this.identity = { ...this.identity, display };
  }

  /** A home for the document that takes this one's place. What is stored of this one stays, and is offered. */
  beside(): Home {
    const home = new Home(this.identity);
    home.#storedParts = this.#storedParts;
    home.#neighbours = this.#neighbours;
    this.#neighbours.push(home);
    home.markEdited();
    return home;
  }

  markEdited(): void {
    const last = Math.max(...this.#neighbours.map((home) => home.#editedAt));
    // The fraction tells apart two tabs that are edited in the same millisecond.
    this.#editedAt = Math.max(Date.now(), Math.floor(last) + 1) + Math.random();
  }

  /** The state is read at once, and may be freed as soon as this returns. Resolves to whether it is stored whole. */
  async write({ run, notes, tableOrigin, hasOwnWork = false }: Work): Promise<boolean> {
    const parts = run.tableIds();
    if (tableOrigin && parts.includes(tableOrigin.dataId)) parts.push(tableOrigin.id);
    const partOf = (id: string): string => (id === tableOrigin?.id ? writeOrigin(tableOrigin) : run.saveTable(id));
    const newParts = parts.filter((id) => !this.#storedParts.includes(id));
    const contents = {
      text: run.saveWithoutTables(notes),
      parts: new Map(newParts.map((id) => [id, partOf(id)])),
    };
    const version: database.Version = {
      id: newId(),
      lab: this.identity.lab,
      run: this.identity.run,
      editedAt: this.#editedAt,
      writtenAt: Date.now(),
      includes: this.#includes,
      replaces: this.#own,
      parts,
      pageDisplay: this.identity.display,
      isHidden: false,
      hasOwnWork,
      outline: notes.graph ? undefined : outlineOf(run.overview(notes.display)),
    };
    this.#own = [version.id, ...this.#own];
    this.#storedParts = withoutSmall(parts, contents.parts);
    const isLarge = [...contents.parts.values()].some((part) => part.length > LARGE_PART);
    if (isLarge) this.isWritingTable = true;
    let isWhole = false;
    try {
      await addTracked(version, contents);
      const left = await database.tidy(version);
      isWhole = left !== null;
      this.#versions = left ?? this.#versions;
    } finally {
      if (isLarge) this.isWritingTable = false;
      if (isWhole) this.#own = this.#own.filter((id) => !version.replaces.includes(id));
      else this.#storedParts = [];
    }
    return isWhole;
  }

  /** A write does this too. */
  async readVersions(): Promise<void> {
    this.#versions = await database.versionsOf(this.identity.lab);
  }

  get offers(): Offer[] {
    const known = [this.#editedAt, ...this.#includes];
    const others = this.#versions.filter(({ id }) => !this.#own.includes(id));
    return others.map((version) => {
      const { id, run, editedAt, writtenAt, isHidden, outline } = version;
      const isOfOtherRun = run !== this.identity.run;
      const isAtHand =
        (!isOfOtherRun && known.includes(editedAt)) || this.#neighbours.some((home) => home.#own.includes(id));
      const isWorthMention = database.holdsWork(version) && !isAtHand && !isHidden;
      return { id, time: writtenAt, outline, isOfOtherRun, isWorthMention };
    });
  }
}

/** The newest work on this run, or with an `id` that version of the lab. Where storage is refused there is none. */
export async function findStored({ lab, run }: Pick<Identity, "lab" | "run">, id?: string): Promise<Stored | null> {
  await finishNoted(lab).catch(() => {});
  return database.read(lab, (version) => (id ? version.id === id : version.run === run)).catch(() => null);
}

/** What the page has changed in its display since then is changed in the stored one too. */
export function openStored(identity: Identity, stored: Stored): Work & { home: Home } {
  const { version, text, parts } = stored;
  const tables = [...parts].flatMap(([id, part]) => (isOriginId(id) ? [] : [part]));
  const [tableOrigin] = [...parts].flatMap(([id, part]) => (isOriginId(id) ? [readOrigin(part)] : []));
  const work = { ...loadState(text, tables), tableOrigin, hasOwnWork: database.holdsWork(version) };
  if (version.run !== identity.run)
    return { ...work, home: new Home({ ...identity, display: version.pageDisplay }, stored) };
  const display = withDifference(work.notes.display, version.pageDisplay, identity.display);
  return { ...work, notes: { ...work.notes, display }, home: new Home(identity, stored) };
}
