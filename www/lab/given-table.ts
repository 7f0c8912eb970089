// A table as the user gave it, with every column. Only the browser's own storage may keep one: a state has
// just the columns in use.
import type { State } from "../api/state.js";
import type { Table, TableContents, TableQuestion } from "../generated/core.js";

export interface GivenFile {
  name: string;
  /** A file on disk, a copy of its bytes, or what needs no decoding. */
  content: Blob | ArrayBuffer | TableContents;
}

export type TableChoices = Omit<Table, "table" | "test">;

export interface GivenTable {
  /** With none, the table is the pasted text. */
  file: GivenFile | null;
  pasted: string;
  test: GivenFile | null;
  encoding: string;
  choices: TableChoices;
  /** Those that have been answered. A list of rows or columns has only what that answer adds. */
  questions: TableQuestion[];
  /** The lesson whose settings it is to be trained with; empty for settings that suit it. */
  recipe: string;
}

/** What a run's data was read from. */
export interface TableOrigin {
  /** Tells it from other origins in storage. */
  id: string;
  /** The id of the data that it gave. */
  dataId: string;
  given: GivenTable;
}

/** A state, with what only this browser knows of it. */
export interface Work extends State {
  readonly tableOrigin?: TableOrigin;
  /** Whether the student has put something into it since the page, or a link in its text, last set it up. */
  readonly hasOwnWork?: boolean;
}

export const NO_TABLE: GivenTable = {
  file: null,
  pasted: "",
  test: null,
  encoding: "utf-8",
  choices: {},
  questions: [],
  recipe: "",
};
