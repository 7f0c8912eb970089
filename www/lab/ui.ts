// How the controls stand. None of this is work, so none of it is saved or undone.

import type { ClassMarks } from "../api/assignment.js";
import type { Address } from "../api/quantity.js";
import type { Parameter, PlaneWindow } from "../generated/core.js";
import type { Fit, PasteProblem } from "./form/paste.js";
import type { GivenTable } from "./given-table.js";
import type { Offer } from "./storage/home.js";

export type Drawer = "table" | "worksheets" | "examples" | "settings" | "share";

/** A number being edited in place. The box is in the lab's own pixels. */
export interface Editor {
  quantity: Address;
  /** The panel that it is over. */
  panel: string;
  /** Its name, as it is read aloud. */
  name: string;
  text: string;
  left: number;
  top: number;
}

/** Text that was refused. It stays in its field, with the reason, until it is mended or given up. */
export interface Refused {
  text: string;
  error: unknown;
  /** The field's name, if it is in Settings, where it can be folded out of sight. */
  settingName?: string;
}

/** What an opened state came from. */
export type Origin = "lesson" | "file" | "table" | "link" | "storage" | "page" | "text";

/** One line about what has just happened. */
export type Notice =
  | { kind: "changed"; update: number; lastDiscarded: number | null; discardsEdits: boolean }
  | { kind: "restarted"; discardsRun: boolean; lostParameters: number; replacesWeights: boolean }
  | { kind: "kept"; dropsOldest: boolean }
  | { kind: "opened"; origin: Origin }
  | { kind: "linked"; hasChanges: boolean; hasOwnWork: boolean }
  | { kind: "cleared"; what: "runs" | "answers" | "drawing" | "numbers" | "form" }
  | { kind: "pasted"; outcome: Fit | PasteProblem }
  | { kind: "graph"; what: "example" | "reset" | "closed" }
  | { kind: "printed" }
  | { kind: "replayed"; from: number }
  | { kind: "no-window" }
  | { kind: "download-in-frame" };

/** A table on its way in. */
export interface TableDraft {
  given: GivenTable;
  /** Of the table that was in use when the draft was last changed. */
  originId: string | null;
}

/** A case being tried. */
export interface CaseDraft {
  isOpen: boolean;
  isChainOpen: boolean;
  /** A number as it was typed, or a category, by the name of its column. The target's is the right answer. */
  texts: ReadonlyMap<string, string>;
  parameter: Parameter | null;
}

/** The points that a pen passed through, from 0 to 1,000 across and down. */
export type Stroke = [number, number][];

export interface PadView {
  /** The stroke under way. It joins the document when the pen is lifted. */
  stroke: Stroke | null;
  /** Where the keys have moved the pen to. */
  pen: [number, number];
  /** Whether a row of the data is being read, although there may be a drawing. */
  showsRow: boolean;
  /** The class that is traced back to the pixels, if not the predicted one. */
  toward: number | null;
}

export interface Ui {
  speed: number;
  drawer: Drawer | null;
  editor: Editor | null;
  /** By the id of the field. */
  refused: Readonly<Record<string, Refused>>;
  /** What the last command threw. */
  error: unknown;
  notice: Notice | null;
  /** Other work on this lab that the browser holds. */
  offers: readonly Offer[];
  hasSavingFailed: boolean;
  /** The last text that Copy was pressed for. */
  copied: { label: string; text: string; isDone: boolean } | null;
  /** The blank that practice is at, and how many hints each has had, by the blanks' ids. */
  practice: { blank: string | null; hints: Readonly<Record<string, number>> };
  /** What a click on the decision surface does. A number adds a point with that target. */
  surface: { tool: "trace" | "remove" | number; x: number; y: number };
  /** Where the chosen parameter has been dragged to on the slope chart. */
  draggedTo: number | null;
  /** What is in the hand: a slider at a value, or a point of a picture whose axes stay as they were. */
  drag: { picture: string; value?: number; window?: PlaneWindow } | null;
  isGradientCheckOpen: boolean;
  /** Whether a graph that would scroll is drawn small enough to fit. */
  isGraphShrunk: boolean;
  /** How far Present has walked through an update. Any other update is at its start. */
  beat: { update: number; place: number } | null;
  /** Whom sheets are printed for. Students' ids and marks stay out of the document, so that no link holds them. */
  homework: { ids: string; count: number };
  answerFiles: readonly File[];
  classMarks: ClassMarks | null;
  /** The share that is done of making sheets, or of marking. */
  homeworkProgress: number | null;
  table: TableDraft | null;
  /** The column whose fields are open, and how far the lists of columns and of left-out rows are unfolded. */
  tableView: { column: number | null; columnPages: number; rowPages: number };
  case: CaseDraft;
  pad: PadView;
  /** The homework form, and how far its rows are unfolded. Until it is opened or closed, the lab decides. */
  form: { isOpen: boolean | null; pages: number };
}

export const NEW_UI: Ui = {
  speed: 1,
  drawer: null,
  editor: null,
  refused: {},
  error: null,
  notice: null,
  offers: [],
  hasSavingFailed: false,
  copied: null,
  practice: { blank: null, hints: {} },
  surface: { tool: "trace", x: 0, y: 0 },
  draggedTo: null,
  drag: null,
  isGradientCheckOpen: false,
  isGraphShrunk: false,
  beat: null,
  homework: { ids: "", count: 30 },
  answerFiles: [],
  classMarks: null,
  homeworkProgress: null,
  table: null,
  tableView: { column: null, columnPages: 1, rowPages: 1 },
  case: { isOpen: false, isChainOpen: false, texts: new Map(), parameter: null },
  pad: { stroke: null, pen: [300, 200], showsRow: false, toward: null },
  form: { isOpen: null, pages: 1 },
};
