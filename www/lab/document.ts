// A lab is one document. Saving, links, storage and Undo are all made from it, so none can forget a part.
import type { Work } from "./given-table.js";
import type { Home } from "./storage/home.js";

export interface LabDocument extends Work {
  /** Where in the browser it is kept, if anywhere. No file or link holds this. */
  readonly home: Home | null;
}
