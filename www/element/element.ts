// The <backprop-lab> element: options in, events out, and what a script can ask of it.
import { html, LitElement, type TemplateResult, unsafeCSS } from "lit";
import { asError, LabError, messageOf } from "../api/errors.js";
import { loadState } from "../api/state.js";
import { guarded, type Trainer } from "../api/trainer.js";
import type { BackpropLabElement } from "../api/types.js";
import type { Command } from "../lab/commands.js";
import { isSame } from "../lab/difference.js";
import type { Change } from "../lab/lab.js";
import styles from "../styles/index.css";
import { markEdges } from "../views/controls/edges.js";
import { Gestures } from "../views/controls/gestures.js";
import { forgetVanished, holdsTraining } from "../views/controls/holds.js";
import { Steadiness } from "../views/controls/steadiness.js";
import { labView, waitingView } from "../views/layout.js";
import { paintCanvases } from "../views/panels/canvas.js";
import { Presenter } from "../views/present/presenter.js";
import { Screen } from "../views/screen.js";
import { wordsFor } from "../wording/index.js";
import { appearanceOf, UNMEASURED } from "./appearance.js";
import { Foothold } from "./foothold.js";
import { linkName } from "./identity.js";
import { linkOptions } from "./options.js";
import { Prose } from "./prose.js";
import { documentParsed, Session } from "./session.js";
import { reportHeight, Surroundings } from "./surroundings.js";

/** These would train with a setting other than the one that its field shows, so they wait until it is mended. */
const TRAINING: Command["type"][] = ["step", "play", "seek", "walk"];
/** Milliseconds until an unseen lab looks for stored work. By then the first lab is running. */
const READ_AHEAD_DELAY = 2000;

/** Resolves when the lab that was last asked to start has done so, or has failed. */
let lastStart: Promise<void> = Promise.resolve();

export class BackpropLab extends LitElement implements BackpropLabElement {
  static override styles = unsafeCSS(styles);

  readonly #session = new Session(this, {
    onChange: (change) => this.#onChange(change),
    onFailure: (error) => this.#fail(error),
  });
  readonly #gestures = new Gestures(() => this.#screen);
  readonly #foothold = new Foothold(this);
  #appearance = UNMEASURED;
  #screen: Screen | undefined;
  #ready: Promise<void> | undefined;
  /** Why the lab is not as the page asked for it to be. */
  #failure: unknown = null;
  #announced = { step: -1, isEdited: false };
  #drawingStart = 0;

  constructor() {
    super();
    this.addController(new Presenter(this));
    this.addController(new Steadiness(this));
    this.addController(this.#foothold);
    this.addController(
      new Prose(this, {
        lab: () => this.#session.lab,
        screen: () => this.#screen,
        onRefusal: (error) => this.#report(error),
      }),
    );
    this.addController(
      new Surroundings(this, {
        onSeen: (isSeen) => this.#onSeen(isSeen),
        onNear: () => this.#onNear(),
        onOptions: () => this.#onOptions(),
        onAddress: (isClicked) => this.#onAddress(isClicked),
        onAppearance: () => this.#measure(),
        onPrint: (isPrinting) => this.#onPrint(isPrinting),
        onHide: () => this.#save(),
        onLeave: (event) => this.#onLeave(event),
      }),
    );
  }

  get ready(): Promise<void> {
    return this.#ready ?? this.#follow();
  }

  get trainer(): Trainer {
    const { trainer } = this.#session;
    if (!trainer) throw this.#failure ? asError(this.#failure) : new LabError({ code: "not-started" });
    return trainer;
  }

  step(): void {
    this.#dispatch({ type: "step" });
  }

  back(): void {
    this.#dispatch({ type: "back" });
  }

  play(): void {
    this.#dispatch({ type: "play" });
  }

  pause(): void {
    this.#dispatch({ type: "pause" });
  }

  reset(): void {
    this.#dispatch({ type: "reset", at: "shown-update" });
  }

  undo(): void {
    this.#dispatch({ type: "undo" });
  }

  redo(): void {
    this.#dispatch({ type: "redo" });
  }

  save(): string {
    return this.trainer.save();
  }

  load(text: string): void {
    this.#dispatch({ type: "open", state: guarded(() => loadState(text)), origin: "file" });
  }

  /** A lab that has not been seen is started first. */
  #dispatch(command: Command): void {
    const { lab } = this.#session;
    if (!lab) {
      this.ready.then(() => this.#session.lab?.dispatch(command)).catch(() => {});
      return;
    }
    this.#foothold.release();
    if (!TRAINING.includes(command.type) || !holdsTraining(this, lab)) lab.dispatch(command);
    // A scrubber that was held back must be drawn where it was.
    this.requestUpdate();
  }

  override connectedCallback(): void {
    super.connectedCallback();
    this.#session.warmUp();
    // It takes its room at once, since the page may be about to scroll to something below it.
    this.performUpdate();
    documentParsed().then(() => this.#showIfLinked());
    if (this.hasAttribute("remember")) setTimeout(() => this.#session.readAheadForPrinting(), READ_AHEAD_DELAY);
  }

  /** A move is a removal and an insertion in one task, so the lab is freed only after that. */
  override disconnectedCallback(): void {
    super.disconnectedCallback();
    setTimeout(() => {
      if (this.isConnected) return;
      this.#ready = undefined;
      this.#session.park();
    });
  }

  #follow(isClicked = false): Promise<void> {
    const isFirst = !this.#ready || !this.#session.lab;
    const follow = async (): Promise<void> => {
      this.#failure = null;
      await this.#session.follow(isClicked);
      this.#measure();
      this.requestUpdate();
      await this.updateComplete;
    };

    this.#ready = follow();
    lastStart = this.#ready.catch(() => {});
    this.#ready.then(
      () => isFirst && this.#session.trainer && this.#emit("backprop-ready", this.trainer.status()),
      (error) => this.#fail(error),
    );
    return this.#ready;
  }

  #fail(error: unknown): void {
    this.#failure = error;
    this.#measure();
    this.requestUpdate();
    this.#report(error);
  }

  #report(error: unknown): void {
    this.#emit("backprop-error", { message: messageOf(error, wordsFor(this.#appearance.language)) });
  }

  #emit(type: string, detail: unknown): void {
    this.dispatchEvent(new CustomEvent(type, { detail, bubbles: true }));
  }

  #onChange(change: Change): void {
    if (change !== "frame") this.#foothold.release();
    if (change === "edit" || change === "arrival") this.#announced.isEdited = true;
    this.requestUpdate();
  }

  /** Play is there to be watched. A run on its way to a step goes on. */
  #onSeen(isSeen: boolean): void {
    if (isSeen) void this.ready;
    else if (this.#session.lab?.player.isWatched) this.pause();
  }

  /** It starts before it is seen, so that it comes into sight at its full height. Labs in sight go first. */
  #onNear(): void {
    lastStart.then(() => setTimeout(() => this.isConnected && this.ready));
  }

  #onOptions(): void {
    if (this.#ready) this.#follow();
    this.#measure();
  }

  #onAddress(isClicked: boolean): void {
    const isLinked = this.#showIfLinked();
    if (this.#ready || isLinked) this.#follow(isClicked);
    this.#measure();
  }

  #showIfLinked(): boolean {
    const isLinked = this.isConnected && !this.hasAttribute("page") && linkOptions(this).has("lab");
    if (isLinked) this.scrollIntoView();
    return isLinked;
  }

  #onPrint(isPrinting: boolean): void {
    try {
      this.#session.setPrinting(isPrinting);
    } catch (error) {
      this.#failure = error;
    }
    this.#measure(isPrinting);
    this.performUpdate();
  }

  /** What is still being typed counts too. */
  #save(): void {
    this.shadowRoot?.activeElement?.dispatchEvent(new Event("change"));
    this.#session.save();
  }

  #onLeave(event: BeforeUnloadEvent): void {
    this.#save();
    if (this.#session.isWritingTable) event.preventDefault();
  }

  #measure(isPrinting = this.#appearance.isPrinting): void {
    const width = this.renderRoot?.querySelector(".lab")?.clientWidth || this.#appearance.width;
    const appearance = appearanceOf(this, width, isPrinting);
    if (!isSame(appearance, this.#appearance)) this.requestUpdate();
    this.#appearance = appearance;
    if (this.hasAttribute("page")) reportHeight();
  }

  protected override shouldUpdate(): boolean {
    return this.#appearance.isPrinting || (this.#session.lab?.player.mayDraw() ?? true);
  }

  protected override render(): TemplateResult {
    const { width, language, theme, isPrinting } = this.#appearance;
    const { lab } = this.#session;
    const words = wordsFor(language);
    const dispatch = (command: Command): void => this.#dispatch(command);
    const page = { element: this, linkName: () => linkName(this), documents: this.#session };
    this.#drawingStart = performance.now();
    this.#screen = lab && new Screen(lab, { words, dispatch, page, isPrinting });
    const content = this.#screen
      ? labView(this.#screen, width, this.#failure)
      : waitingView(words, dispatch, this.#failure);
    return html`<div class="lab" lang=${language} data-theme=${theme} ?data-printing=${isPrinting} tabindex="-1"
      ${this.#gestures.attach}>${content}</div>`;
  }

  protected override updated(): void {
    const { lab, trainer } = this.#session;
    paintCanvases(this.renderRoot);
    markEdges(this.renderRoot);
    if (this.#screen) forgetVanished(this.renderRoot, this.#screen);
    lab?.player.drew(this.#drawingStart);
    const status = trainer?.status();
    const last = this.#announced;
    this.#announced = { step: status?.step ?? -1, isEdited: false };
    const hasChanged = last.isEdited || (last.step >= 0 && last.step !== status?.step);
    if (status && hasChanged) this.#emit("backprop-change", status);
  }
}
