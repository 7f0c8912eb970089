// What the panels draw from. Each fact is asked of the engine at most once for each change.
import { html, type TemplateResult } from "lit-html";
import type {
  Control,
  Curve,
  Engine,
  LayerHealth,
  Look,
  Overview,
  Panel,
  Recipe,
  Setting,
  Sheet,
  Survey,
  Term,
} from "../generated/core.js";
import { type Lab, walks } from "../lab/lab.js";
import { DERIVATIVES, ERROR, FORWARD, HUBS, UPDATE } from "../lab/phases.js";
import type { Words } from "../wording/index.js";
import { fixed } from "../wording/numbers.js";
import { Maths } from "./maths.js";

/** For a configuration that names no panels. */
const SMALL_LAYOUT: Panel[][] = [["phases", "diagram", "chain"], ["rows", "hubs", "derivatives", "cost"], []];
const LARGE_LAYOUT: Panel[][] = [["cost", "score"], ["diagram"], ["chain"]];

const PRACTICE_LAYOUT: Panel[][] = [["diagram"], ["practice"], []];

export class Scene {
  readonly engine: Engine;
  readonly overview: Overview;
  readonly look: Look;
  readonly recipe: Recipe;
  readonly digits: number;
  readonly maths: Maths;
  readonly panels: Panel[][];
  readonly version: number;
  isPrinting = false;
  readonly #curves: (Curve | undefined)[] = [];
  #sheet: Sheet | undefined;
  #survey: Survey | undefined;
  #health: LayerHealth[] | undefined;

  constructor(
    readonly lab: Lab,
    readonly words: Words,
  ) {
    this.engine = lab.trainer.engine;
    this.version = lab.version;
    this.overview = lab.overview;
    ({ look: this.look, recipe: this.recipe } = this.overview.config);
    this.digits = this.look.digits ?? 4;
    this.maths = new Maths(words, this.digits);
    const usual = this.look.panels ?? (this.overview.whole ? SMALL_LAYOUT : LARGE_LAYOUT);
    this.panels = this.look.practice && this.overview.whole && this.shows("practice") ? PRACTICE_LAYOUT : usual;
  }

  get sheet(): Sheet {
    this.#sheet ??= this.engine.sheet();
    return this.#sheet;
  }

  get survey(): Survey {
    this.#survey ??= this.engine.survey();
    return this.#survey;
  }

  get health(): LayerHealth[] {
    this.#health ??= this.engine.health();
    return this.#health;
  }

  curve(byEpoch: boolean): Curve {
    this.#curves[Number(byEpoch)] ??= this.isHurried ? undefined : this.engine.curve(byEpoch, false);
    return this.#curves[Number(byEpoch)] ?? this.engine.curve(byEpoch, true);
  }

  /** How much of the update is revealed: 0 before the first Step. */
  get phase(): number {
    if (this.has("practice")) return 0;
    if (!walks({ panels: this.panels })) return UPDATE;
    return this.overview.step === 0 ? 0 : this.lab.reveal.phase;
  }

  /** A run on large data has no time, while it plays, for more than its cost. */
  get isHurried(): boolean {
    return this.lab.player.isPlaying && this.overview.heavy[0];
  }

  shows(part: Panel | Control | Setting): boolean {
    const { hide, show } = this.look;
    return !hide?.includes(part) && (!show?.length || show.includes(part));
  }

  has(panel: Panel): boolean {
    return this.shows(panel) && this.panels.flat().includes(panel);
  }

  isRevealed({ role, spot }: Term): boolean {
    const phases = {
      given: 0,
      setting: 0,
      forward: spot === "error" ? ERROR : FORWARD,
      backward: spot?.startsWith("hub") ? HUBS : DERIVATIVES,
      new: UPDATE,
    };
    return this.phase >= phases[role];
  }

  /** A term's number, or a blank until its phase comes. */
  text(term: Term, digits = this.digits): string {
    return this.isRevealed(term) ? fixed(term.value, digits) : "?";
  }

  number(term: Term): TemplateResult {
    return html`<span class="number ${this.isRevealed(term) ? term.role : "blank"}">${this.text(term)}</span>`;
  }

  /** Built-in data has names in each language. A user's own stay as they are. */
  name(name: string): string {
    const names: Record<string, string | undefined> = this.words.names;
    return (typeof this.recipe.data === "string" && names[name]) || name;
  }

  /** What a row of this data is called. */
  get noun(): Words["nouns"]["row"] {
    const { data } = this.recipe;
    return this.words.nouns[typeof data === "string" ? data : data ? "point" : "row"];
  }
}
