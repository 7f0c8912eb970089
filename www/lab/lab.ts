// The owner of a lab's document. Commands are the only way in, and each ends by saying what kind of change it was.
import { input } from "../api/errors.js";
import { type Address, spell } from "../api/quantity.js";
import { FORWARD, NO_FOCUS, UPDATE, withChanges } from "../api/state.js";
import type { Config } from "../api/types.js";
import type { Diagnosis, Focus, Notes, Run, Shown, Topic } from "../generated/core.js";
import type { Command, Edit, Open } from "./commands.js";
import { Diagnoser } from "./diagnoser.js";
import { withDifference } from "./difference.js";
import { edited, type LabDocument, replaced } from "./document.js";
import { applyEdit } from "./edits.js";
import { Facts } from "./facts.js";
import { forGraph } from "./graph-commands.js";
import { type Animation, type Journey, Player } from "./player.js";
import { Preparer } from "./preparer.js";
import { Reveal } from "./reveal.js";
import { isSameState } from "./sameness.js";
import { NEW_UI, type Ui } from "./ui.js";
import { UndoHistory } from "./undo.js";

/**
 * - `edit`: work was done or undone.
 * - `move`: the document came to rest at another step, or is shown in another way.
 * - `arrival`: another document came, just as it is kept elsewhere.
 * - `frame`: only the picture changed, or the run is still on its way.
 */
export type Change = "edit" | "move" | "arrival" | "frame";

const TOPICS: Record<Address["kind"], Topic | null> = {
  parameter: "chain",
  hub: "hubs",
  z: "forward",
  a: "forward",
  error: "forward",
  input: null,
  target: null,
  node: null,
};

export class Lab {
  readonly player: Player;
  readonly #reveal = new Reveal(() => this.#notify("frame"));
  readonly #diagnoser: Diagnoser;
  readonly #preparer: Preparer;
  readonly #history: UndoHistory;
  readonly #animation: Animation;
  readonly #notify: (change: Change) => void;
  #document: LabDocument;
  #facts: Facts | undefined;
  /** The snapshot of the last facts, until the next take it over. */
  #released: Shown | undefined;
  #ui = NEW_UI;
  #isClosed = false;
  /** That of the last edit. */
  #gesture: object | undefined;

  constructor(
    document: LabDocument,
    animation: Animation,
    notify: (change: Change) => void,
    history = new UndoHistory(),
  ) {
    this.#document = document;
    this.#animation = animation;
    this.#notify = notify;
    this.#history = history;
    this.player = new Player(() => this.#document.run, animation, {
      onFrame: (hasMoved) => (hasMoved ? this.#moved("frame") : notify("frame")),
      onStop: (error) => {
        this.#ui = { ...this.#ui, error };
        this.#moved("move");
      },
    });
    this.#diagnoser = new Diagnoser(this.player, animation, {
      onChange: () => notify("frame"),
      isInHand: () => !!(this.#ui.drag ?? this.#ui.pad.stroke),
    });
    this.#preparer = new Preparer(animation, () => notify("frame"));
  }

  get document(): LabDocument {
    return this.#document;
  }

  get facts(): Facts {
    this.#facts ??= new Facts(this.#document, this.#released);
    this.#released = undefined;
    return this.#facts;
  }

  get ui(): Ui {
    return this.#ui;
  }

  get canUndo(): boolean {
    return this.#history.canUndo;
  }

  get canRedo(): boolean {
    return this.#history.canRedo;
  }

  get isClosed(): boolean {
    return this.#isClosed;
  }

  /** How far the update on screen is revealed. */
  get phase(): number {
    return this.#reveal.phase ?? this.#document.notes.focus.phase;
  }

  /** The share that is worked out of a large lab's screen, or null if there is nothing to wait for. */
  get preparation(): number | null {
    return this.player.isPlaying ? null : this.#preparer.progress(this.facts);
  }

  get diagnosis(): Diagnosis | null {
    return this.#diagnoser.diagnosis(this.#document.run, this.facts.overview);
  }

  /** For a control: if the command is refused, the lab says why. */
  dispatch(command: Command): void {
    try {
      this.execute(command);
    } catch (error) {
      this.execute({ type: "adjust", ui: { error } });
    }
  }

  /** If the command is refused, it throws and the document is as it was. */
  execute(given: Command): void {
    if (this.#isClosed) return;
    const command = this.facts.graph ? forGraph(this.facts.graph, given) : given;
    if (!command) return;
    switch (command.type) {
      case "adjust":
        this.#ui = { ...this.#ui, ...command.ui };
        this.#notify("frame");
        break;
      case "step":
        this.#step();
        break;
      case "back":
        this.#back();
        break;
      case "seek":
        this.#seek(command.step);
        break;
      case "play":
        this.#play(command.until);
        break;
      case "pause":
        this.#pause();
        break;
      case "walk":
        this.#walk(command.phase);
        break;
      case "visit":
        this.#visit(command.position, command.chosen);
        break;
      case "ask":
        this.#ask(command.quantity);
        break;
      case "choose-row":
        this.#show({ row: this.#document.run.rowNumbered(input("row", command.number)) });
        break;
      case "follow-page":
        this.#followPage(command.before, command.after);
        break;
      case "undo":
        if (this.canUndo) this.#switchTo(this.#history.undo(this.#document), null);
        break;
      case "redo":
        if (this.canRedo) this.#switchTo(this.#history.redo(this.#document), null);
        break;
      case "open":
        this.#open(command);
        break;
      case "gesture":
        this.#edit(command.edit, command.gesture);
        break;
      case "configure":
        if (withChanges(command.changes, (changes) => changes.isEdit)) this.#edit(command);
        else this.#show(command.changes);
        break;
      default:
        this.#edit(command);
    }
  }

  /** Moves through the run, which is no edit. */
  move<T>(go: (run: Run) => T): T {
    const result = go(this.#document.run);
    this.#ui = { ...this.#ui, error: null, notice: null, editor: null };
    this.#moved(this.player.isPlaying ? "frame" : "move");
    return result;
  }

  close(): void {
    if (this.#isClosed) return;
    this.#isClosed = true;
    this.player.pause();
    this.#reveal.stop();
    this.#diagnoser.free();
    this.#preparer.stop();
    this.#released?.free();
    this.#facts?.free();
    this.#history.free();
    this.#document.run.free();
  }

  #set(document: LabDocument, change: Change): void {
    this.#document = document;
    this.#preparer.stop();
    this.#released ??= this.#facts?.release();
    this.#facts = undefined;
    if (this.#ui.draggedTo !== null) this.#ui = { ...this.#ui, draggedTo: null };
    this.#notify(change);
  }

  #setNotes(changes: Partial<Notes>, change: Change = "move"): void {
    this.#set({ ...this.#document, notes: { ...this.#document.notes, ...changes } }, change);
  }

  #setFocus(changes: Partial<Focus>): void {
    this.#reveal.stop();
    this.#setNotes({ focus: { ...this.#document.notes.focus, ...changes } });
  }

  #moved(change: Change): void {
    this.#reveal.stop();
    this.#setNotes({ focus: NO_FOCUS }, change);
  }

  #edit(edit: Edit, gesture?: object): void {
    const { run, notes, notice } = applyEdit(this.#document, this.facts, edit);
    const before = this.#document;
    const isSameGesture = !!gesture && gesture === this.#gesture;
    const isChanged = isSameGesture || !isSameState(before, { run, notes });
    const isRecorded = isChanged && !isSameGesture;
    const after = isChanged ? edited(before, { run, notes }, edit) : { ...before, run, notes };
    if (isRecorded) this.#history.record(before, after, false);
    this.#gesture = isChanged ? gesture : undefined;
    // A setting may be changed, or the pad drawn on, while the run plays on.
    const playsOn =
      ["configure", "draw", "clear-drawing"].includes(edit.type) && this.player.isWatched && !this.facts.isAtEnd;
    if (run.status().step === 0) this.#reveal.rest();
    this.player.pause();
    this.#reveal.stop();
    this.#ui = { ...this.#ui, error: null, notice: (isSameGesture && this.#ui.notice) || (isChanged ? notice : null) };
    this.#set(after, isChanged ? "edit" : "move");
    if (!isRecorded) before.run.free();
    if (playsOn) this.#startPlaying();
  }

  #open({ state, origin, home }: Open): void {
    if (origin === "lesson" && isSameState(this.#document, state)) {
      state.run.free();
      this.#pause();
      return;
    }
    const opened = home === undefined ? replaced(this.#document, state, origin) : { ...state, home };
    this.#history.record(this.#document, opened, true);
    this.#switchTo(opened, { kind: "opened", origin });
  }

  /** Whatever was half typed belonged to the document that has gone. */
  #switchTo(document: LabDocument, notice: Ui["notice"]): void {
    const isUntouched = document.home !== this.#document.home && !document.home?.isEdited;
    this.player.pause();
    this.#reveal.rest();
    this.#gesture = undefined;
    this.#ui = { ...this.#ui, error: null, notice, editor: null, refused: {} };
    this.#set(document, isUntouched ? "arrival" : "edit");
  }

  #show(config: Config): void {
    const { run, notes } = this.#document;
    const shown = withChanges(config, (changes) => run.configure(changes, notes));
    this.#ui = { ...this.#ui, error: null };
    this.#setNotes(shown);
  }

  #followPage(before: Notes, after: Notes): void {
    const { notes } = this.#document;
    const display = withDifference(notes.display, before.display, after.display);
    const { answers, focus } = withDifference(notes, before, after);
    this.#setNotes({ display, answers, focus }, "frame");
  }

  #ask(quantity: Address): void {
    const topic = TOPICS[quantity.kind];
    if (topic === "chain") this.#show({ chosen: spell(quantity) });
    // A chain needs every number of the update.
    if (topic) this.#setFocus(topic === "chain" ? { topic, phase: UPDATE } : { topic });
  }

  #visit(position: number, chosen: number | null): void {
    const { graph } = this.#document.notes;
    this.#ui = { ...this.#ui, error: null, notice: null };
    this.#setNotes({ graph: graph && { ...graph, position, chosen } });
  }

  #pause(): void {
    if (!this.player.isPlaying) return;
    this.player.pause();
    this.#notify("move");
  }

  #step(): void {
    const { step, isUpdateSlow } = this.facts.overview;
    this.#pause();
    if (this.facts.isAtEnd) return;
    if (isUpdateSlow) {
      this.#hurryTo(step + 1);
      return;
    }
    this.move((run) => run.run(input("run", 1)));
    const isRevealed = this.facts.has("phases") && this.facts.overview.step > step;
    if (isRevealed && !this.#animation.prefersStill()) this.#reveal.start();
  }

  #back(): void {
    const { step, span } = this.facts.overview;
    this.#seek(Math.max(step - 1, span.first));
  }

  /** Updates that would take long are made over several frames. */
  #seek(step: number): void {
    this.#pause();
    const quick = this.#document.run.quickStep(Math.min(step, this.facts.overview.span.last));
    this.move((run) => run.seek(input("seek", quick)));
    if (quick < step) this.#hurryTo(step);
  }

  #hurryTo(target: number): void {
    this.#setOut({ target, pace: () => Infinity, isWatched: false });
  }

  #setOut(journey: Omit<Journey, "isSliced">): void {
    this.#preparer.stop();
    this.player.play({ ...journey, isSliced: this.facts.overview.isUpdateSlow });
    this.#notify("frame");
  }

  #play(until?: number): void {
    const from = this.facts.isAtEnd ? this.facts.overview.span.first : null;
    if (from !== null) this.#seek(from);
    this.#ui = { ...this.#ui, error: null, notice: from === null ? null : { kind: "replayed", from }, editor: null };
    this.#startPlaying(until);
  }

  #startPlaying(until?: number): void {
    const { goal } = this.facts.overview;
    // A run with an end speeds up as it goes, because its learning slows down.
    const pace = (step: number): number => this.#ui.speed * (this.#document.notes.display.pace + (goal ? step / 2 : 0));
    this.#setOut({ target: until ?? goal ?? Infinity, pace, isWatched: true });
  }

  #walk(phase: number): void {
    if (phase < FORWARD) {
      this.#back();
      return;
    }
    const { step, subject } = this.facts.overview;
    const needsUpdate = phase > UPDATE || subject !== "last-update";
    this.#pause();
    if (needsUpdate) this.#step();
    const hasUpdate = !needsUpdate || this.facts.overview.step > step;
    if (hasUpdate) this.#setFocus({ phase: phase > UPDATE ? FORWARD : phase, topic: null });
  }
}
