// "Set as homework": the lab as an assignment, for paper, a course system or a page, and the marking of its answers.
import { html, nothing, type TemplateResult } from "lit";
import { type Assignment, MOST_ASKED } from "../../../api/assignment.js";
import { messageOf } from "../../../api/errors.js";
import { stemOf, writeAssignment } from "../../../files/assignment/formats.js";
import { scormPackage, studentPage } from "../../../files/assignment/package.js";
import { adjust } from "../../../lab/commands.js";
import { downloadButton, fileButton, ownScript } from "../../download.js";
import type { Screen } from "../../screen.js";
import { choices } from "./choices.js";
import { assignmentOf } from "./draft.js";
import { markFiles, marking, open } from "./marks.js";
import { printing } from "./printing.js";

function isUsable({ asked }: Assignment): boolean {
  return !!asked?.length && asked.length <= MOST_ASKED;
}

/** While the drawer is open, files that are dropped anywhere on the lab are answers. Returns whether these are. */
export function acceptAnswers(screen: Screen | undefined, event: DragEvent): boolean {
  if (screen?.ui.drawer !== "worksheets" || screen.graph || !event.dataTransfer?.types.includes("Files")) return false;
  event.preventDefault();
  if (event.type !== "drop") return true;
  try {
    const assignment = assignmentOf(screen);
    if (isUsable(assignment)) void markFiles(screen, assignment, [...event.dataTransfer.files]);
  } catch (error) {
    screen.dispatch(adjust({ error }));
  }
  return true;
}

function opener(screen: Screen): TemplateResult {
  return fileButton(screen.words.setting.open, (file) => open(screen, file));
}

function part(heading: string, content: unknown): TemplateResult {
  return html`<div class="part" role="group" aria-label=${heading}><b>${heading}</b><div>${content}</div></div>`;
}

function ways(screen: Screen, assignment: Assignment): TemplateResult {
  const { words } = screen;
  const say = words.setting;
  const stem = stemOf(assignment.title);
  const file = (label: string, name: string, content: () => string | Blob, note: string): TemplateResult =>
    html`<div class="group">${downloadButton(screen, label, name, content)}<span class="quiet">${note}</span></div>`;
  const online = [
    file(say.scorm, `${stem}-scorm.zip`, () => scormPackage(ownScript(), assignment, words), say.scormNote),
    file(say.page, `${stem}.html`, () => studentPage(ownScript(), assignment, words), say.pageNote),
  ];
  const keeping = html`<div class="group">
    ${downloadButton(screen, say.save, `${stem}.assignment.json`, () => writeAssignment(assignment))}
    ${opener(screen)}<span class="quiet">${say.keepNote}</span></div>`;
  return html`${part(say.online, online)}${part(say.paper, printing(screen, assignment))}
    ${part(say.keep, keeping)}${part(say.marking, marking(screen, assignment))}`;
}

export function homeworkDrawer(screen: Screen): TemplateResult {
  const { words, ui } = screen;
  const say = words.setting;
  let assignment: Assignment;
  try {
    assignment = assignmentOf(screen);
  } catch (error) {
    return html`<p class="wrong">${messageOf(error, words)}</p><div class="group">${opener(screen)}</div>`;
  }
  return html`<div class="setting">
    ${choices(screen, assignment)}
    ${isUsable(assignment) ? ways(screen, assignment) : html`<p class="wrong">${say.chooseLines(MOST_ASKED)}</p>`}
    ${ui.homeworkProgress === null ? nothing : html`<progress aria-label=${say.working} value=${ui.homeworkProgress}></progress>`}
    <p class="quiet small">${say.caution}</p></div>`;
}
