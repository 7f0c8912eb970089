// All that a view is given: what to draw, read-only, and a way to send commands.
import { html, type TemplateResult } from "lit";
import { spell } from "../api/quantity.js";
import { DERIVATIVES, ERROR, FORWARD, HUBS, UPDATE } from "../api/state.js";
import type { Diagnosis, Display, Focus, KeptRun, Overview, Part, Settings, Term } from "../generated/core.js";
import { isBatchGradient } from "../lab/answers.js";
import type { Command } from "../lab/commands.js";
import type { Facts } from "../lab/facts.js";
import type { TableOrigin } from "../lab/given-table.js";
import type { GraphFacts } from "../lab/graph-facts.js";
import type { Lab } from "../lab/lab.js";
import type { Ui } from "../lab/ui.js";
import type { Words } from "../wording/index.js";
import type { Format } from "../wording/numbers.js";
import { Maths } from "./maths.js";

/** The other documents that a lab can open. */
export interface Documents {
  /** The table in the page's own options, if there is one. */
  readonly pageTable: TableOrigin | undefined;
  /** What the page asks for. */
  restore(): void;
  /** The student's own work, in place of a link's lab. */
  openOwn(): void;
  /** The link's lab as it was sent. */
  reopenLink(): void;
  openOffer(id: string): void;
  hideOffer(id: string): void;
}

/** The page around a lab. */
export interface Page {
  element: HTMLElement;
  /** What a link calls this lab. */
  linkName(): string;
  documents: Documents;
}

interface Context {
  words: Words;
  dispatch(command: Command): void;
  page: Page;
  isPrinting: boolean;
  /** In place of the lab's own. */
  phase?: number;
  isRevealed?(term: Term): boolean;
}

export class Screen {
  readonly facts: Facts;
  /** While there is one, it is shown in place of the run. */
  readonly graph: GraphFacts | undefined;
  readonly overview: Overview;
  /** Those of the update on screen. */
  readonly settings: Settings;
  readonly display: Display;
  readonly focus: Focus;
  readonly kept: readonly KeptRun[];
  /** What the data on screen was read from, if that is at hand. */
  readonly tableOrigin: TableOrigin | undefined;
  readonly ui: Ui;
  readonly isPlaying: boolean;
  /** On large data there is no time for more than the cost, while a run plays and until the rest is worked out. */
  readonly isHurried: boolean;
  /** The share that is done of an update, or of this screen's numbers, if that is too long for one frame. */
  readonly progress: number | null;
  readonly canUndo: boolean;
  readonly canRedo: boolean;
  /** How much of the update is revealed: 0 before it is made. */
  readonly phase: number;
  readonly diagnosis: Diagnosis | null;
  readonly words: Words;
  readonly format: Format;
  readonly maths: Maths;
  readonly page: Page;
  readonly isPrinting: boolean;
  /** If the command is refused, the lab says why. */
  readonly dispatch: (command: Command) => void;
  /** If the command is refused, it throws, so that a field can say why. */
  readonly execute: (command: Command) => void;
  readonly #lab: Lab;
  readonly #context: Context;
  /** The blanks that practice has right. */
  readonly #solved: ReadonlySet<string>;

  constructor(lab: Lab, context: Context) {
    const { notes } = lab.document;
    this.#lab = lab;
    this.#context = context;
    this.facts = lab.facts;
    this.graph = context.isPrinting ? lab.facts.graph?.finished() : lab.facts.graph;
    this.overview = lab.facts.overview;
    this.settings = this.overview.settings;
    this.display = notes.display;
    this.focus = notes.focus;
    this.kept = notes.kept;
    const { data } = this.settings;
    const origins = [lab.document.tableOrigin, context.page.documents.pageTable];
    this.tableOrigin = origins.find((origin) => data.kind === "table" && origin?.dataId === data.id);
    this.ui = lab.ui;
    this.isPlaying = lab.player.isPlaying;
    const preparation = context.isPrinting ? null : lab.preparation;
    this.isHurried = preparation !== null || (this.isPlaying && this.overview.isPassSlow);
    this.progress = lab.player.progress ?? preparation;
    this.canUndo = lab.canUndo;
    this.canRedo = lab.canRedo;
    this.words = context.words;
    this.format = context.words.format;
    this.maths = new Maths(context.words, notes.display.digits, !!this.graph);
    this.page = context.page;
    this.isPrinting = context.isPrinting;
    this.dispatch = context.dispatch;
    this.execute = (command) => lab.execute(command);
    this.phase = context.phase ?? phaseOf(lab.facts, context.isPrinting ? UPDATE : lab.phase);
    this.#solved = solvedIn(lab.facts);
    // A drag makes a new run in every frame, and needs those frames whole.
    const isExamined = this.shows("diagnosis") && !this.graph && !lab.facts.has("practice") && !lab.ui.drag;
    this.diagnosis = isExamined ? lab.diagnosis : null;
  }

  get hasPenalty(): boolean {
    return this.settings.l1 > 0 || this.settings.l2 > 0;
  }

  /** The same screen with every phase revealed, for numbers that belong to no update. */
  revealed(): Screen {
    return new Screen(this.#lab, { ...this.#context, phase: UPDATE });
  }

  /** The same screen with just these numbers revealed. */
  revealing(isRevealed: (term: Term) => boolean): Screen {
    return new Screen(this.#lab, { ...this.#context, isRevealed });
  }

  shows(part: Part): boolean {
    return shows(this.display, part);
  }

  /** In practice, a right answer reveals its number. */
  isRevealed(term: Term): boolean {
    if (this.#context.isRevealed) return this.#context.isRevealed(term);
    const { role, quantity } = term;
    if (quantity && this.#solved.has(`${spell(quantity)} ${role}`)) return true;
    const phases = {
      given: 0,
      setting: 0,
      forward: quantity?.kind === "error" ? ERROR : FORWARD,
      backward: quantity?.kind === "hub" ? HUBS : DERIVATIVES,
      new: UPDATE,
    };
    return this.phase >= phases[role];
  }

  /** A number to the chosen decimals. */
  fixed(value: number): string {
    return this.format.fixed(value, this.display.digits);
  }

  /** A term's number, or a blank until its phase comes. */
  text(term: Term, digits = this.display.digits): string {
    return this.isRevealed(term) ? this.format.inRole(term.role, term.value, digits) : "?";
  }

  number(term: Term): TemplateResult {
    return html`<span class="number ${this.isRevealed(term) ? term.role : "blank"}">${this.text(term)}</span>`;
  }

  /** Built-in data has names in each language. A user's own stay as they are. */
  name(name: string): string {
    return (this.settings.data.kind === "built-in" && this.words.names[name]) || name;
  }

  /** What a row of this data is called. */
  get noun(): Words["nouns"]["row"] {
    const { data } = this.settings;
    if (data.kind === "built-in") return this.words.nouns[data.name];
    return this.words.nouns[data.kind === "generated" ? "point" : "row"];
  }
}

export function shows({ hide, show }: Display, part: Part): boolean {
  return !hide.includes(part) && (show.length === 0 || show.includes(part));
}

/** The numbers of the row on screen that the student has got right, each by its quantity and role. */
function solvedIn(facts: Facts): Set<string> {
  const lines = facts.has("practice") ? facts.exercise : [];
  const answers = lines
    .filter((line) => line.verdict?.mark === "right" && !isBatchGradient(line))
    .map((line) => line.answer);
  return new Set(answers.map(({ quantity, role }) => `${spell(quantity)} ${role}`));
}

function phaseOf(facts: Facts, reached: number): number {
  if (facts.has("practice")) return 0;
  if (!facts.has("phases")) return UPDATE;
  return facts.overview.subject === "last-update" ? reached : 0;
}
