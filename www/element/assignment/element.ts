// The <backprop-assignment> element, which is all of a student's page. With `scorm`, a course system keeps the work.
import { html, LitElement, nothing, type TemplateResult, unsafeCSS } from "lit";
import {
  type Assignment,
  LONGEST_NAME,
  percentOf,
  StudentSheet,
  studentKey,
  type Verdicts,
} from "../../api/assignment.js";
import { init } from "../../api/engine.js";
import { LabError, messageOf } from "../../api/errors.js";
import { readAssignment, stemOf, writeAnswers } from "../../files/assignment/formats.js";
import { titleOf } from "../../files/assignment/package.js";
import { download } from "../../files/download.js";
import { loadMathsFont } from "../../formula/font.js";
import { taskId } from "../../generated/core.js";
import styles from "../../styles/index.css";
import { type Desk, progress, type Remark, sheetView, signIn } from "../../views/assignment/student.js";
import { linkButton, textOf } from "../../views/controls/fields.js";
import { type Words, wordsFor } from "../../wording/index.js";
import { appearanceOf } from "../appearance.js";
import { Course } from "./scorm.js";
import { Shelf } from "./shelf.js";

type Stage = "working" | "confirming" | "handed-in";

export class BackpropAssignment extends LitElement {
  static override styles = unsafeCSS(styles);

  #assignment: Assignment | undefined;
  #course: Course | undefined;
  #shelf: Shelf | undefined;
  #own: StudentSheet | undefined;
  #failure: unknown = null;
  #name = "";
  #texts: string[] = [];
  #verdicts: Verdicts = [];
  #remark: Remark | null = null;
  #stage: Stage = "working";
  #isTyping = false;
  #isSaved = true;
  #isDownloaded = false;

  protected override firstUpdated(): void {
    const redraw = (): void => void requestAnimationFrame(() => this.requestUpdate());
    new ResizeObserver(redraw).observe(this);
    matchMedia("(prefers-color-scheme: dark)").addEventListener("change", redraw);
    this.#open()
      .catch((error) => {
        this.#failure = error;
      })
      .finally(() => this.requestUpdate());
  }

  async #open(): Promise<void> {
    await Promise.all([init(), loadMathsFont()]);
    const assignment = readAssignment(this.querySelector(":scope > script")?.textContent ?? "");
    this.#assignment = assignment;
    if (this.hasAttribute("scorm")) this.#openInCourse(taskId(assignment));
    else this.#openAlone(new Shelf(taskId(assignment)));
  }

  #openInCourse(id: string): void {
    const course = Course.open(id);
    if (!course) throw new LabError({ code: "no-course" });
    this.#course = course;
    this.#stage = course.stored.isHandedIn ? "handed-in" : "working";
    this.#begin(course.student, course.name, course.stored.texts);
    this.#enter();
    addEventListener("online", () => this.#enter());
    document.addEventListener("visibilitychange", () => document.hidden && this.#enter());
    addEventListener("pagehide", () => {
      this.#enter();
      course.leave();
    });
    addEventListener("pageshow", (event) => event.persisted && location.reload());
  }

  #openAlone(shelf: Shelf): void {
    this.#shelf = shelf;
    const linked = (): string => new URLSearchParams(location.hash.slice(1)).get("student") ?? "";
    this.#signIn(linked() || shelf.student);
    addEventListener("hashchange", () => this.#signIn(linked()));
    // Another tab has typed. Taking its answers now keeps this one from writing over them.
    addEventListener("storage", () => this.#own && this.#isSaved && this.#signIn(this.#own.student));
  }

  #signIn(id: string, name = ""): void {
    if (!this.#shelf || !studentKey(id)) return;
    const student = id.slice(0, LONGEST_NAME);
    const kept = this.#shelf.read(student);
    this.#shelf.student = student;
    this.#begin(student, name || kept.name, kept.texts);
    if (name) this.#keep();
  }

  #signOut(): void {
    if (this.#shelf) this.#shelf.student = "";
    if (location.hash) location.hash = "";
    this.#own = undefined;
    this.requestUpdate();
  }

  #begin(student: string, name: string, texts: string[]): void {
    const own = new StudentSheet(this.#assignment as Assignment, student);
    this.#own = own;
    this.#name = name.slice(0, LONGEST_NAME);
    this.#texts = own.asked.map((_, place) => texts[place] ?? "");
    this.#verdicts = own.mark(this.#texts);
    this.#remark = null;
    this.#isDownloaded = false;
    this.requestUpdate();
  }

  /** The browser takes every keystroke. A course system is told only when a blank is left. */
  #keep(): void {
    if (this.#shelf && this.#own) {
      this.#isSaved = this.#shelf.write(this.#own.student, { name: this.#name, texts: this.#texts });
    }
    this.#isDownloaded = false;
    this.requestUpdate();
  }

  #type(place: number, text: string): void {
    this.#texts[place] = text;
    this.#verdicts[place] = null;
    this.#isTyping = true;
    this.#keep();
  }

  /** Where marks are hidden, a running score in the gradebook would show which answers are right. */
  #enter(): void {
    if (!this.#own) return;
    this.#isTyping = false;
    this.#verdicts = this.#own.mark(this.#texts);
    const isHandedIn = this.#stage === "handed-in";
    const hasScore = isHandedIn || (this.#assignment?.showsMarks && this.#texts.some(Boolean));
    const percent = hasScore ? percentOf(this.#verdicts) : null;
    if (this.#course) this.#isSaved = this.#course.save({ texts: this.#texts, isHandedIn }, percent);
    this.requestUpdate();
  }

  #moveTo(stage: Stage): void {
    this.#stage = stage;
    this.#enter();
    if (stage === "handed-in" && !this.#isSaved) this.#stage = "working";
  }

  /** That an answer is no number says nothing of the solution. */
  #seenVerdicts(): Verdicts {
    const showsMarks = this.#assignment?.showsMarks;
    return this.#verdicts.map((verdict) => (showsMarks || verdict?.mark === "unreadable" ? verdict : null));
  }

  #remarkOn(place: number, hasHint = false): void {
    const hadHint = this.#remark?.place === place && this.#remark.hasHint;
    this.#remark = { place, verdict: this.#seenVerdicts()[place] ?? null, hasHint: hasHint || hadHint };
    this.requestUpdate();
  }

  #download(own: StudentSheet): void {
    const name = `${stemOf(own.task.title)}-${stemOf(own.student)}.answers.json`;
    download(name, writeAnswers(own, this.#name, this.#texts, new Date()));
    this.#isDownloaded = true;
    this.requestUpdate();
  }

  #student(own: StudentSheet, { assignment: say }: Words): TemplateResult {
    const id = html`<span>${say.id}: <b>${own.student}</b></span>`;
    if (this.#course) return html`<p class="group who">${id}<span>${this.#name}</span></p>`;
    const rename = (event: Event): void => {
      this.#name = textOf(event);
      this.#keep();
    };
    return html`<p class="group who">${id}${linkButton(say.otherId, () => this.#signOut())}
      <label class="field"><span>${say.name}</span>
        <input type="text" maxlength=${LONGEST_NAME} autocomplete="off" .value=${this.#name} @input=${rename}></label></p>`;
  }

  #actions(own: StudentSheet, { assignment: say }: Words): TemplateResult {
    const save = (): void => this.#download(own);
    const mode = this.#course?.mode;
    if (!mode) {
      return html`<button class="main" ?data-done=${this.#isDownloaded} @click=${save}>${say.download}</button>
        <span class="quiet">${say.downloadNote}</span>`;
    }
    if (mode !== "normal") return html`<span>${say[mode]}</span>`;
    if (this.#stage === "handed-in") return html`<span role="status">${say.handedIn}</span>`;
    const isConfirming = this.#stage === "confirming";
    const next = (event: MouseEvent): unknown =>
      event.detail < 2 && this.#moveTo(isConfirming ? "handed-in" : "confirming");
    return html`<button class="main" @click=${next}>${isConfirming ? say.confirm : say.handIn}</button>
      ${isConfirming ? linkButton(say.goOn, () => this.#moveTo("working")) : nothing}
      ${this.#isSaved ? nothing : linkButton(say.download, save)}
      <span class="quiet" aria-live="polite">${isConfirming ? say.finalNote : say.handInNote}</span>`;
  }

  #content(assignment: Assignment, words: Words, width: number): TemplateResult {
    const own = this.#own;
    if (!own) return signIn(words, (id, name) => this.#signIn(id, name));
    const desk: Desk = {
      assignment,
      own,
      words,
      width,
      texts: this.#texts,
      verdicts: this.#seenVerdicts(),
      remark: this.#remark,
      isLocked: this.#stage === "handed-in" || this.#course?.mode === "review",
      type: (place, text) => this.#type(place, text),
      enter: () => this.#enter(),
      leave: () => this.#isTyping && this.#enter(),
      remarkOn: (place, hasHint) => this.#remarkOn(place, hasHint),
    };
    const warning = this.#course ? words.assignment.notSent : words.assignment.notKept;
    return html`${this.#student(own, words)}${sheetView(desk)}
      <div class="group hand-in"><b>${progress(desk)}</b>${this.#actions(own, words)}</div>
      ${this.#isSaved ? nothing : html`<p class="wrong unsaved" role="alert">${warning}</p>`}`;
  }

  protected override render(): TemplateResult {
    const { language, theme, width } = appearanceOf(this, this.clientWidth - 2, false);
    const words = wordsFor(language);
    const assignment = this.#failure ? undefined : this.#assignment;
    return html`<div class="lab assignment" lang=${language} data-theme=${theme}>
      ${this.#failure ? html`<p class="wrong" role="alert">${messageOf(this.#failure, words)}</p>` : nothing}
      ${assignment ? html`<h1>${titleOf(assignment, words)}</h1>${this.#content(assignment, words, width)}` : nothing}
    </div>`;
  }
}
