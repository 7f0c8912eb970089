// The student's page. It is no lab: it has the problem and the blanks, and nothing that works a line out.
import { html, nothing, type TemplateResult } from "lit";
import {
  type Assignment,
  LONGEST_ANSWER,
  LONGEST_NAME,
  type StudentSheet,
  scoreOf,
  type Verdicts,
} from "../../api/assignment.js";
import { DECIMALS, groupsOf, instructionsOf } from "../../files/assignment/content.js";
import type { SheetLine, Verdict } from "../../generated/core.js";
import type { Words } from "../../wording/index.js";
import { verdictText } from "../../wording/verdict.js";
import { linkButton, textOf } from "../controls/fields.js";
import { typedText } from "../controls/typed-text.js";
import { Maths } from "../maths.js";
import { SIGNS } from "../panels/practice.js";
import { problem } from "./problem.js";

/** From this width, in pixels, the problem stays beside the blanks. */
const TWO_COLUMNS = 1000;
const PADDING = 32;

/** What is said under one blank. It changes only on focus and Enter, so that no button moves from under a click. */
export interface Remark {
  place: number;
  verdict: Verdict | null;
  hasHint: boolean;
}

export interface Desk {
  assignment: Assignment;
  own: StudentSheet;
  words: Words;
  width: number;
  texts: string[];
  /** Only what the student may see. */
  verdicts: Verdicts;
  remark: Remark | null;
  isLocked: boolean;
  type(place: number, text: string): void;
  /** The typing in a blank is over. */
  enter(): void;
  /** The focus has left a blank. There is no change event if its text was typed back to what it was. */
  leave(): void;
  remarkOn(place: number, hasHint?: boolean): void;
}

export function signIn(words: Words, start: (id: string, name: string) => void): TemplateResult {
  const say = words.assignment;
  const onSubmit = (event: Event): void => {
    event.preventDefault();
    const fields = new FormData(event.target as HTMLFormElement);
    start(String(fields.get("student")).trim(), String(fields.get("name")).trim());
  };
  return html`<form class="sign-in" @submit=${onSubmit}><p>${say.welcome}</p>
    <label class="field"><span>${say.id}</span>
      <input type="text" name="student" required pattern=".*\\S.*" maxlength=${LONGEST_NAME} autocomplete="off"></label>
    <label class="field"><span>${say.name}</span>
      <input type="text" name="name" maxlength=${LONGEST_NAME} autocomplete="off"></label>
    <button class="main">${say.start}</button></form>`;
}

function toneOf(verdict: Verdict | null | undefined): string {
  const tones = { right: "new", carried: "unsure", wrong: "wrong", "too-few-digits": "unsure", unreadable: "wrong" };
  return verdict ? tones[verdict.mark] : "";
}

/** Naming the mistake is a hint. */
function textOfVerdict({ assignment, words }: Desk, verdict: Verdict): string {
  if (verdict.mark === "carried") return words.assignment.carried;
  return verdict.mark === "wrong" && !assignment.showsHints ? words.assignment.wrong : verdictText(words, verdict);
}

function blank(desk: Desk, line: SheetLine, maths: Maths): TemplateResult {
  const { format } = desk.words;
  const place = desk.own.asked.indexOf(line);
  const verdict = desk.verdicts[place];
  const onKey = (event: KeyboardEvent): void => {
    if (event.isComposing) return;
    if (event.key === "?" && desk.assignment.showsHints) {
      event.preventDefault();
      desk.remarkOn(place, true);
    }
    if (event.key !== "Enter") return;
    desk.enter();
    desk.remarkOn(place);
    // The mark is known once the answer has been drawn.
    const input = event.target as HTMLInputElement;
    const next = input.closest(".asked")?.querySelectorAll("input")[place + 1];
    setTimeout(() => [undefined, "right", "carried"].includes(input.dataset.mark) && next?.focus());
  };
  return html`<label class="blank-line">${maths.name(line.equation.left)}
    <input type="text" autocomplete="off" maxlength=${LONGEST_ANSWER} ${typedText(format.fromPlain(desk.texts[place] ?? ""))}
      ?readonly=${desk.isLocked} data-mark=${verdict?.mark ?? nothing} aria-invalid=${toneOf(verdict) === "wrong"}
      @input=${(event: Event) => desk.type(place, format.toPlain(textOf(event)))} @blur=${() => desk.leave()} @keydown=${onKey}
      @focus=${() => desk.remarkOn(place)}>
    <span aria-hidden="true" class=${toneOf(verdict)}>${verdict ? SIGNS[verdict.mark] : ""}</span></label>`;
}

/** The one hint is the formula in symbols. With its numbers in, it would give earlier lines away. */
function remark(desk: Desk, lines: SheetLine[], maths: Maths): unknown {
  const line = desk.remark && desk.own.asked[desk.remark.place];
  if (!desk.remark || !line || !lines.includes(line)) return nothing;
  const { place, verdict, hasHint } = desk.remark;
  const hint = hasHint
    ? html`<p>${maths.equation(line.equation, false)}</p>`
    : linkButton(desk.words.practice.hints[0], () => desk.remarkOn(place, true));
  return html`<div class="feedback">
    ${verdict ? html`<p class=${toneOf(verdict)}>${maths.name(line.equation.left)}: ${textOfVerdict(desk, verdict)}</p>` : nothing}
    ${desk.assignment.showsHints ? hint : nothing}</div>`;
}

export function progress({ assignment, words, texts, verdicts }: Desk): string {
  const answered = words.assignment.answered(texts.filter((text) => text.trim()).length, texts.length);
  return assignment.showsMarks ? `${answered} · ${words.assignment.score(scoreOf(verdicts), texts.length)}` : answered;
}

export function sheetView(desk: Desk): TemplateResult {
  const { own, words, width } = desk;
  const maths = new Maths(words, DECIMALS);
  const isWide = width >= TWO_COLUMNS;
  const room = (isWide ? Math.round(width * 0.56) : width) - PADDING;
  const groups = groupsOf(own, own.asked, words).map(
    ({ heading, lines }) => html`<fieldset><legend>${heading}</legend><div class="blanks">
      ${lines.map((line) => blank(desk, line, maths))}
      <div class="said" aria-live="polite">${remark(desk, lines, maths)}</div></div></fieldset>`,
  );
  return html`<p>${instructionsOf(own, words)}</p>
    <div class="sheet ${isWide ? "wide" : ""}">
      <div class="problem" .style=${`width: ${room}px`}>${problem(own, words, maths, room)}</div>
      <div class="asked">${groups}</div>
    </div>`;
}
