// The browser's store of labs. A write only ever adds a version, so no tab can overwrite another's work.
import { type DBSchema, type IDBPDatabase, openDB } from "idb";
import type { Display } from "../../generated/core.js";

export interface Version {
  id: string;
  /** The page and the lab on it. */
  lab: string;
  /** The run that the page configured. */
  run: string;
  /** When its last edit was made, or 0 if it has only been run. */
  editedAt: number;
  writtenAt: number;
  /** The `editedAt` of the versions that it grew out of. */
  includes: number[];
  /** Versions that are out of date once this one is stored. */
  replaces: string[];
  /** The ids of its tables and of their file. These are stored once for all versions of a lab. */
  parts: string[];
  /** The display that the page configured, so that a later change to the page can be told from the student's own. */
  pageDisplay: Display;
  /** Whether the student has asked not to be reminded of it. */
  isHidden: boolean;
  /** Earlier releases did not note this, so ask `holdsWork`. */
  hasOwnWork?: boolean;
  /** A graph has none, nor has a version from an earlier release. */
  outline?: Outline;
}

/** Enough of a run to tell it from the others in a list. */
export interface Outline {
  sizes: number[];
  rate: number;
  step: number;
}

export interface Contents {
  /** A saved state, less its tables. */
  text: string;
  parts: Map<string, string>;
}

export interface Stored extends Contents {
  version: Version;
}

interface Schema extends DBSchema {
  versions: { key: string; value: Version; indexes: { lab: string } };
  texts: { key: string; value: string };
  parts: { key: [lab: string, id: string]; value: string };
}

const STORES = ["versions", "texts", "parts"] as const;
/** Of one run, this many versions are kept beside the newest. */
const OTHER_VERSIONS = 10;

let connection: Promise<IDBPDatabase<Schema>> | undefined;

export async function connect(): Promise<IDBPDatabase<Schema>> {
  const forget = (): void => {
    connection = undefined;
  };
  connection ??= openDB<Schema>("backprop-lab", 1, {
    upgrade(database) {
      database.createObjectStore("versions", { keyPath: "id" }).createIndex("lab", "lab");
      database.createObjectStore("texts");
      database.createObjectStore("parts");
    },
    // The site's data is being cleared, or a later release is upgrading it.
    blocking(_current, _blocked, event) {
      (event.target as IDBDatabase).close();
      forget();
    },
    terminated: forget,
  }).catch((error) => {
    forget();
    throw error;
  });
  return connection;
}

function partsOf(lab: string): IDBKeyRange {
  return IDBKeyRange.bound([lab], [lab, []]);
}

/** A version lacks a table if another tab has deleted it, or if the write that was to store it failed. */
function isWhole({ parts }: Version, storedParts: string[]): boolean {
  return parts.every((id) => storedParts.includes(id));
}

/**
 * Those that no other replaces, the last edited first. Merely running a lab in an old tab does not put it before
 * newer work.
 */
function current(versions: Version[]): Version[] {
  const replaced = new Set(versions.flatMap((version) => version.replaces));
  const left = versions.filter((version) => !replaced.has(version.id));
  return left.sort((a, b) => b.editedAt - a.editedAt || b.writtenAt - a.writtenAt);
}

export function holdsWork({ hasOwnWork, editedAt }: Version): boolean {
  return hasOwnWork ?? editedAt > 0;
}

/** A run keeps its newest version, the one just written, and the last few that hold the student's own work. */
function worthKeeping(versions: Version[], written: Version): Version[] {
  const [newest, ...older] = versions.filter(({ run }) => run === written.run);
  const ofThisRun = [newest, ...older.filter(holdsWork).slice(0, OTHER_VERSIONS)];
  return versions.filter(
    (version) => version.run !== written.run || version.id === written.id || ofThisRun.includes(version),
  );
}

export async function versionsOf(lab: string): Promise<Version[]> {
  return current(await (await connect()).getAllFromIndex("versions", "lab", lab));
}

/** The first whole version that is wanted. It is all one transaction, so that another tab cannot take it away halfway. */
export async function read(lab: string, isWanted: (version: Version) => boolean): Promise<Stored | null> {
  const transaction = (await connect()).transaction(STORES);
  const stored = (await transaction.objectStore("parts").getAllKeys(partsOf(lab))).map(([, id]) => id);
  const versions = await transaction.objectStore("versions").index("lab").getAll(lab);
  const version = current(versions.filter((version) => isWhole(version, stored))).find(isWanted);
  if (!version) return null;
  const text = (await transaction.objectStore("texts").get(version.id)) ?? "";
  const parts = new Map<string, string>();
  for (const id of version.parts) parts.set(id, (await transaction.objectStore("parts").get([lab, id])) ?? "");
  return { version, text, parts };
}

/** It reads nothing first, so it can finish while the page is being left. `parts` are only the new ones. */
export async function add(version: Version, { text, parts }: Contents): Promise<void> {
  const transaction = (await connect()).transaction(STORES, "readwrite");
  const writes: Promise<unknown>[] = [transaction.done];
  try {
    for (const [id, part] of parts) writes.push(transaction.objectStore("parts").put(part, [version.lab, id]));
    writes.push(transaction.objectStore("texts").put(text, version.id));
    writes.push(transaction.objectStore("versions").put(version));
    transaction.commit();
  } catch (error) {
    writes.push(Promise.reject(error));
  }
  await Promise.all(writes);
}

/**
 * Deletes the versions that are replaced or not worth keeping, and the tables that no version uses. Returns the
 * versions that are left. If `written` is not whole, and no whole version has replaced it, it deletes nothing and
 * returns null.
 */
export async function tidy(written: Version): Promise<Version[] | null> {
  const { lab } = written;
  const transaction = (await connect()).transaction(STORES, "readwrite");
  const parts = transaction.objectStore("parts");
  const all = await transaction.objectStore("versions").index("lab").getAll(lab);
  const stored = (await parts.getAllKeys(partsOf(lab))).map(([, id]) => id);
  const whole = current(all.filter((version) => isWhole(version, stored)));
  const isReplaced = whole.some(({ replaces }) => replaces.includes(written.id));
  if (!isReplaced && !isWhole(written, stored)) return null;
  const kept = worthKeeping(whole, written);
  const used = new Set(kept.flatMap((version) => version.parts));
  const dropped = all.filter((version) => !kept.includes(version));
  await Promise.all([
    ...dropped.map(({ id }) => transaction.objectStore("versions").delete(id)),
    ...dropped.map(({ id }) => transaction.objectStore("texts").delete(id)),
    ...stored.filter((id) => !used.has(id)).map((id) => parts.delete([lab, id])),
    transaction.done,
  ]);
  return kept;
}

export async function hide(id: string): Promise<void> {
  const transaction = (await connect()).transaction("versions", "readwrite");
  const version = await transaction.store.get(id);
  if (version) await transaction.store.put({ ...version, isHidden: true });
}
