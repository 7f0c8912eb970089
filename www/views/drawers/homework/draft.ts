// The assignment that the drawer stands for: the lecturer's choices, over the lab on screen or an opened file's.
import { type Assignment, StudentSheet } from "../../../api/assignment.js";
import type { AssignedLab, AssignmentDraft } from "../../../generated/core.js";
import { adjust, type Command } from "../../../lab/commands.js";
import type { Ui } from "../../../lab/ui.js";
import type { Screen } from "../../screen.js";

const NEW_DRAFT: AssignmentDraft = {
  title: "",
  lab: null,
  asked: null,
  showsHints: true,
  showsMarks: true,
  address: "",
};

export function draftOf({ facts }: Screen): AssignmentDraft {
  return facts.assignmentDraft ?? NEW_DRAFT;
}

export function drafted(screen: Screen, changes: Partial<AssignmentDraft>): Command {
  return { type: "draft-assignment", draft: { ...draftOf(screen), ...changes } };
}

export function adjusted({ ui }: Screen, changes: Partial<Ui["homework"]>): Command {
  return adjust({ homework: { ...ui.homework, ...changes } });
}

let lastSample: { key: string; sample: StudentSheet } | undefined;

/** A sheet that has every line of the lab's update. It throws if the lab gives none. */
export function sampleOf(lab: AssignedLab): StudentSheet {
  const key = JSON.stringify(lab);
  if (lastSample?.key !== key) lastSample = { key, sample: new StudentSheet({ title: "", lab, asked: null }, "") };
  return lastSample.sample;
}

/** Lines that were chosen for another shape, and that this one lacks, are left out. */
export function assignmentOf(screen: Screen): Assignment {
  const draft = draftOf(screen);
  const { title, showsHints, showsMarks } = draft;
  const lab = draft.lab ?? screen.facts.assignedLab;
  const all = sampleOf(lab).asked.map(({ id }) => id);
  const asked = all.filter((id) => draft.asked?.includes(id) ?? true);
  return { title, lab, asked, showsHints, showsMarks };
}
