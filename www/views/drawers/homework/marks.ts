// Marking a class: the answer files go in, and the marks and the class's mistakes come out.
import { html, nothing, type TemplateResult } from "lit";
import {
  type Assignment,
  type ClassMarks,
  earnsMark,
  type MarkedFile,
  type RefusedFile,
  scoreOf,
} from "../../../api/assignment.js";
import {
  type Cause,
  markClass,
  marksCsv,
  studentsByCause,
  studentsByShortfall,
} from "../../../files/assignment/class.js";
import { groupsOf } from "../../../files/assignment/content.js";
import { stemOf } from "../../../files/assignment/formats.js";
import { openAssignment } from "../../../files/assignment/package.js";
import { type SheetLine, taskId } from "../../../generated/core.js";
import { adjust } from "../../../lab/commands.js";
import { linkButton } from "../../controls/fields.js";
import { downloadButton, fileButton } from "../../download.js";
import type { Screen } from "../../screen.js";
import { assignmentOf, drafted, sampleOf } from "./draft.js";

/** A later drop takes in the files of an earlier one, whose marking then counts for nothing. */
const latestFiles = new WeakMap<HTMLElement, readonly File[]>();

export async function markFiles(screen: Screen, assignment: Assignment, added: File[]): Promise<void> {
  const { dispatch, page } = screen;
  const answerFiles = [...screen.ui.answerFiles, ...added];
  const isLatest = (): boolean => latestFiles.get(page.element) === answerFiles;
  const onProgress = (share: number): unknown => isLatest() && dispatch(adjust({ homeworkProgress: share }));
  latestFiles.set(page.element, answerFiles);
  dispatch(adjust({ answerFiles, homeworkProgress: 0 }));
  const classMarks = await markClass(assignment, answerFiles, onProgress);
  if (isLatest()) dispatch(adjust({ classMarks, homeworkProgress: null }));
}

/** The marks on screen are then worked out again, against it. */
export async function open(screen: Screen, file: File): Promise<void> {
  try {
    const assignment = await openAssignment(file);
    screen.dispatch(drafted(screen, assignment));
    if (screen.ui.answerFiles.length) await markFiles(screen, assignment, []);
  } catch (error) {
    screen.dispatch(adjust({ error }));
  }
}

function clear({ dispatch, page }: Screen): void {
  latestFiles.delete(page.element);
  dispatch(adjust({ answerFiles: [], classMarks: null, homeworkProgress: null }));
}

function bar(count: number, total: number): TemplateResult {
  return html`<span class="head-count"><meter aria-hidden="true" max=${total} value=${count}></meter><b>${count}</b></span>`;
}

function mistakes({ words }: Screen, marks: ClassMarks): TemplateResult {
  const say = words.setting;
  const textOf = (cause: Cause): string =>
    cause === "several" || cause === "unknown" ? say[cause] : words.practice.mistakes[cause];
  const row = (cause: string, text: string, files: MarkedFile[]): TemplateResult =>
    html`<details data-cause=${cause}><summary>${bar(files.length, marks.marked.length)} ${text}</summary>
      <p class="quiet small">${files.map(({ student, name }) => `${student} ${name}`.trim()).join(" · ")}</p></details>`;
  const rows = [
    ...studentsByCause(marks).map(([cause, files]) => row(cause, textOf(cause), files)),
    ...studentsByShortfall(marks).map(([cause, files]) => row(cause, say.shortfalls[cause], files)),
  ];
  return html`<p><b>${rows.length ? say.mistakes : say.noMistakes}</b></p><div>${rows}</div>`;
}

function wrongLines({ words, maths }: Screen, { assignment, marked }: ClassMarks): unknown {
  const sample = sampleOf(assignment.lab);
  const asked = sample.asked.filter(({ id }) => assignment.asked?.includes(id) ?? true);
  const wrongAt = (line: SheetLine): number =>
    marked.filter(({ verdicts }) => !earnsMark(verdicts[asked.indexOf(line)])).length;
  const groups = groupsOf(sample, asked.filter(wrongAt), words).map(
    ({ heading, lines }) => html`<div class="group"><span class="quiet phase">${heading}</span>
      ${lines.map((line) => html`<span class="field">${maths.name(line.equation.left)}${bar(wrongAt(line), marked.length)}</span>`)}</div>`,
  );
  return groups.length ? html`<p><b>${words.setting.wrongLines}</b></p>${groups}` : nothing;
}

function whyRefused({ words }: Screen, { title }: Assignment, { reason, other = "", difference }: RefusedFile): string {
  const say = words.setting;
  if (reason === "repeated") return say.repeated(other);
  if (reason !== "foreign") return say.reasons[reason];
  return difference?.in === "title" ? say.otherTitle(difference.title, title) : say.differs[difference?.in ?? "lab"];
}

function remedies(screen: Screen, { marked, refused }: ClassMarks): unknown {
  if (!refused.some(({ reason }) => reason === "foreign")) return nothing;
  const say = screen.words.setting;
  const title = refused.find(({ difference }) => difference?.isTitleEnough)?.difference?.title;
  const retitle = (title: string): TemplateResult =>
    linkButton(say.useTitle(title), () => {
      const retitled = { ...assignmentOf(screen), title };
      screen.dispatch(drafted(screen, { title }));
      void markFiles(screen, retitled, []);
    });
  return html`<div class="group">${fileButton(say.openGiven, (file) => open(screen, file))}
    ${title === undefined || marked.length ? nothing : retitle(title)}<span class="quiet small">${say.foreignNote}</span></div>`;
}

function results(screen: Screen, marks: ClassMarks): TemplateResult {
  const { words, format } = screen;
  const say = words.setting;
  const { assignment, marked, refused } = marks;
  const mean = marked.reduce((sum, { verdicts }) => sum + scoreOf(verdicts), 0) / marked.length;
  const summary = marked[0]
    ? say.marked(marked.length, format.short(mean, 3), marked[0].verdicts.length)
    : say.noneMarked;
  const csv = downloadButton(screen, say.csv, `${stemOf(assignment.title)}-marks.csv`, () => marksCsv(marks, words));
  const list = refused.map((one) => html`<li><b>${one.file}</b>: ${whyRefused(screen, assignment, one)}</li>`);
  return html`<div class="group"><span role="status">${summary}</span>${marked.length ? csv : nothing}
      ${linkButton(say.clear, () => clear(screen))}</div>
    ${refused.length ? html`<p class="wrong">${say.refused(refused.length)}</p><ul class="refused" tabindex="0">${list}</ul>` : nothing}
    ${remedies(screen, marks)}
    ${marked.length ? html`${mistakes(screen, marks)}${wrongLines(screen, marks)}` : nothing}`;
}

export function marking(screen: Screen, assignment: Assignment): TemplateResult {
  const say = screen.words.setting;
  const marks = screen.ui.classMarks;
  const isStale = marks && taskId(marks.assignment) !== taskId(assignment);
  return html`<div class="group">
      ${fileButton(say.choose, (...files) => markFiles(screen, assignment, files), true)}
      <span class="quiet">${say.drop}</span></div>
    ${isStale ? html`<p class="wrong">${say.stale} ${linkButton(say.again, () => markFiles(screen, assignment, []))}</p>` : nothing}
    ${marks ? results(screen, marks) : nothing}`;
}
