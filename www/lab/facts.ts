// What a screen is drawn from: one snapshot of the document. Each fact is asked of the core at most once.
import { input } from "../api/errors.js";
import { joinConfig, type State } from "../api/state.js";
import type { Config } from "../api/types.js";
import {
  type ArrayLayout,
  type AssignedLab,
  type AssignmentDraft,
  type Case,
  type CaseForm,
  type CaseReport,
  type CodeReport,
  type Comparison,
  type Curve,
  type Evaluation,
  type ExerciseLine,
  type Export,
  type GradientCheck,
  type GraphNotes,
  type ImageReading,
  type ImageRequest,
  type ImageSize,
  type LayerHealth,
  type Misreadings,
  type Overview,
  type Panel,
  type Results,
  Shown,
  type Slice,
  type Starter,
  type TimeAxis,
  type Trend,
  type UpdateReport,
} from "../generated/core.js";
import { isSameBlank } from "./answers.js";
import { gapIn, waitingFields } from "./form/filling.js";
import { Form, type Gap } from "./form/form.js";
import { GraphFacts } from "./graph-facts.js";
import { Pictures } from "./pictures.js";
import type { Stroke } from "./ui.js";

export class Facts {
  readonly overview: Overview;
  readonly #state: State;
  readonly #known = new Map<string, unknown>();
  #snapshot: Shown | undefined;
  #earlier: Shown | undefined;
  #reading: { key: string; reading: ImageReading | null } | undefined;

  /** It takes `earlier` over, and keeps what that has worked out if it is of the same update. */
  constructor(state: State, earlier?: Shown) {
    this.#state = state;
    this.#earlier = earlier;
    this.overview = state.run.overview(state.notes.display);
  }

  get #shown(): Shown {
    if (this.#snapshot) return this.#snapshot;
    const { run, notes } = this.#state;
    this.#snapshot = new Shown(run, notes.display, notes.focus);
    if (this.#earlier) this.#snapshot.inherit(this.#earlier);
    this.#earlier?.free();
    this.#earlier = undefined;
    return this.#snapshot;
  }

  /** Does about `work` of the passes over the data that a screen may need. */
  workAhead(work: number): void {
    this.#shown.workAhead(work);
  }

  /** The share of those passes that is done. Facts about the same update as the last start where those ended. */
  get sharePrepared(): number {
    return this.#shown.sharePrepared();
  }

  #once<T>(name: string, find: () => T): T {
    if (!this.#known.has(name)) this.#known.set(name, find());
    return this.#known.get(name) as T;
  }

  has(panel: Panel): boolean {
    const { left, right, below } = this.overview.columns;
    return [left, right, below].some((column) => column.includes(panel));
  }

  get isAtEnd(): boolean {
    const { step, goal } = this.overview;
    return goal !== null && step >= goal;
  }

  /** While there is one, the screen shows it in place of the run. */
  get graph(): GraphFacts | undefined {
    const { graph, display } = this.#state.notes;
    return graph && this.#once("graph", () => new GraphFacts(graph, this.#shown.graphReport(graph), display.practice));
  }

  /** The update on screen, as a graph. */
  asGraph(): GraphNotes {
    return this.#shown.asGraph();
  }

  get report(): UpdateReport {
    return this.#once("report", () => this.#shown.report());
  }

  /** The report, with every parameter's update written out. */
  get workedReport(): UpdateReport {
    return this.#shown.workedReport();
  }

  /** For each layer, the weights of each sum. */
  get weights(): Float64Array[][] {
    return this.#once("weights", () => this.#shown.weights());
  }

  get results(): Results {
    return this.#once("results", () => this.#shown.results());
  }

  /** With the run's present weights, which may be those after the update on screen. */
  get evaluation(): Evaluation {
    return this.#once("evaluation", () => this.#state.run.evaluate());
  }

  /** The updates for which something has been typed in practice. */
  get answeredUpdates(): number[] {
    return [...new Set(this.#state.notes.answers.filter(({ text }) => text).map(({ update }) => update))];
  }

  get health(): LayerHealth[] {
    return this.#once("health", () => this.#shown.health());
  }

  get trends(): Trend[] {
    return this.#once("trends", () => this.#shown.trends(this.#state.run));
  }

  get comparisons(): Comparison[] {
    return this.#once("comparisons", () => this.#shown.comparisons(this.#state.run));
  }

  get exercise(): ExerciseLine[] {
    return this.#once("exercise", () => this.#shown.exercise(this.#state.notes.answers));
  }

  get assignedLab(): AssignedLab {
    return this.#once("assigned lab", () => this.#shown.assignedLab());
  }

  get assignmentDraft(): AssignmentDraft | undefined {
    return this.#state.notes.assignment;
  }

  /** In practice: the update before, with the answers on screen in its blanks. Empty if it is slow to reach. */
  get exerciseBefore(): ExerciseLine[] {
    return this.#once("exercise before", () => {
      const { run, notes } = this.#state;
      const step = this.overview.step - 1;
      if (step < this.overview.span.first || run.quickStep(step) !== step) return [];
      const copy = run.copy();
      let shown: Shown | undefined;
      try {
        copy.seek(input("seek", step));
        shown = new Shown(copy, notes.display, notes.focus);
        const answers = shown.exercise([]).map(({ answer: blank }) => {
          const typed = this.exercise.find(({ answer }) => isSameBlank(answer, blank));
          return { ...blank, text: typed?.answer.text ?? "" };
        });
        return shown.exercise(answers);
      } finally {
        shown?.free();
        copy.free();
      }
    });
  }

  get pictures(): Pictures {
    return new Pictures(this.#shown, this.#state.run, (name, find) => this.#once(name, find));
  }

  get gradientCheck(): GradientCheck {
    return this.#once("gradient check", () => this.#shown.gradientCheck());
  }

  get caseForm(): CaseForm {
    return this.#once("case form", () => this.#shown.caseForm());
  }

  /** Null unless the inputs are an image. */
  get imageSize(): ImageSize | null {
    return this.#once("image size", () => this.#shown.imageSize());
  }

  get drawing(): Stroke[] {
    return this.#state.notes.drawing ?? [];
  }

  /** Only the last reading is kept, since a stroke under way asks for many. */
  readImage(request: ImageRequest): ImageReading | null {
    const key = JSON.stringify(request);
    if (this.#reading?.key !== key) this.#reading = { key, reading: this.#shown.readImage(request) };
    return this.#reading.reading;
  }

  get misreadings(): Misreadings | null {
    return this.#once("misreadings", () => this.#shown.misreadings());
  }

  get form(): Form {
    const { run, notes } = this.#state;
    const source = () => ({ overview: this.overview, display: notes.display, numbers: this.#shown.formNumbers(run) });
    return this.#once("form", () => new Form(source(), notes.form ?? []));
  }

  /** Whether the homework form holds something that the run has not taken. */
  get isFormWaiting(): boolean {
    return waitingFields(this.#state.notes.form).length > 0;
  }

  get formGap(): Gap | null {
    return this.#once("form gap", () => (this.isFormWaiting ? gapIn(this.form, this.#state) : null));
  }

  get printed(): string {
    return this.#state.notes.printed ?? "";
  }

  /** Throws if what was printed cannot be read. */
  get codeReport(): CodeReport {
    return this.#once("code report", () => this.#state.run.checkGradients(input("gradients", this.printed)));
  }

  /** Throws if the update is too large for a script. */
  starter(layout: ArrayLayout): Starter {
    return this.#once(`starter ${layout}`, () => this.#state.run.starter(layout));
  }

  /** Throws if the case's numbers overflow. */
  caseReport(tried: Case): CaseReport {
    return this.#shown.caseReport(tried);
  }

  /** In a hurry, a present cost that is slow to find is left out. */
  curve(axis: TimeAxis, isHurried = false): Curve {
    return this.#once(`curve ${axis} ${isHurried}`, () => this.#shown.curve(this.#state.run, axis, isHurried));
  }

  surface(size: number): Float32Array {
    return this.#once(`surface ${size}`, () => this.#shown.surface(size));
  }

  unitMaps(size: number): Float32Array {
    return this.#once(`maps ${size}`, () => this.#shown.unitMaps(size));
  }

  slice(draggedTo: number | null): Slice {
    return this.#shown.slice(draggedTo);
  }

  /** The whole document, as a saved state. */
  save(): string {
    return this.#state.run.save(this.#state.notes);
  }

  config(): Config {
    return joinConfig(this.#state.run.config(this.#state.notes));
  }

  /** The least configuration that starts this run. */
  leastConfig(): Config {
    return joinConfig(this.#state.run.leastConfig(this.#state.notes));
  }

  export(): Export {
    return this.#state.run.export();
  }

  /** Gives up its snapshot, for the next facts to take over. */
  release(): Shown | undefined {
    const snapshot = this.#snapshot ?? this.#earlier;
    this.#snapshot = undefined;
    this.#earlier = undefined;
    return snapshot;
  }

  free(): void {
    this.release()?.free();
  }
}
