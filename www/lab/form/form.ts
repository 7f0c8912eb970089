// The homework form: a run's shape, conventions and numbers, with whatever has been typed over them.

import { activationsIn, biasKindOf, definitions } from "../../api/catalogue.js";
import { sizesOf } from "../../api/sizes.js";
import type { Config } from "../../api/types.js";
import {
  type Display,
  type FormEntry,
  type FormNumbers,
  type FormSymbols,
  formSymbols,
  type LayerSpec,
  limitOf,
  type Notation,
  type Overview,
  type Settings,
} from "../../generated/core.js";
import { type Cell, Entries } from "./entries.js";
import {
  biasField,
  layerName,
  numbersByField,
  readCount,
  readShape,
  rowField,
  TYPED_START,
  weightField,
} from "./fields.js";

/** The notation `own` of a lab that has no symbols of its own. */
const THRESHOLDS = { thresholds: true };

export interface FormSource {
  overview: Overview;
  display: Display;
  numbers: FormNumbers;
}

export interface LayerCells {
  /** A row for each unit. */
  weights: Cell[][];
  biases: Cell[];
}

export interface RowCells {
  inputs: Cell[];
  targets: Cell[];
}

/** Why the form cannot be used yet, and the field to mend. */
export type Gap = { field: string } & (
  | { kind: "shape" | "shape-of-data" }
  | { kind: "rows"; most: number }
  | { kind: "unreadable" | "blank"; cell: Cell }
  | { kind: "refused"; error: unknown }
);

type Conventions = Pick<Settings, "loss" | "reduction" | "batch" | "optimizer" | "trainBiases">;

export class Form {
  readonly entries: Entries;
  /** Whether the weights are those that the run began with. Once any is typed, training does not move them. */
  readonly holdsStart: boolean;
  readonly shapeText: string;
  readonly rowsText: string;
  readonly inputCount: number;
  readonly layers: LayerSpec[];
  readonly conventions: Conventions;
  readonly symbols: FormSymbols;
  readonly rate: Cell;
  readonly momentum: Cell | null;
  /** Empty for a network too large for the form. */
  readonly parameters: LayerCells[];
  /** Null while the lab keeps data that the form does not hold. */
  readonly rows: RowCells[] | null;
  readonly #numbers: Map<string, number>;

  constructor(
    readonly source: FormSource,
    entries: readonly FormEntry[],
  ) {
    const { overview, numbers } = source;
    const { settings } = overview;
    this.entries = new Entries(entries);
    this.holdsStart = entries.some(({ field }) => field === TYPED_START);
    this.#numbers = numbersByField(numbers, settings.layers, this.holdsStart);

    const ownShape = sizesOf(overview);
    const [inputCount = 1, ...widths] = readShape(this.entries.waiting("readable shape") ?? "") ?? ownShape;
    this.shapeText = this.entries.waiting("shape") ?? ownShape.join("-");
    this.rowsText = this.entries.waiting("rows") ?? String(numbers.inputs.length);
    this.inputCount = inputCount;
    this.layers = widths.map((units, place) => this.#layer(units, place, widths.length));
    this.conventions = this.#conventions();
    this.symbols = this.#symbols();
    this.rate = this.entries.cell("rate", this.symbols.rate, settings.rate);
    const hasMomentum = this.conventions.optimizer === "momentum";
    this.momentum = hasMomentum ? this.entries.cell("momentum", "", settings.momentum) : null;
    this.parameters = this.#parameters();
    this.rows = numbers.hasAllRows || this.entries.waiting("rows") !== undefined ? this.#rows() : null;
  }

  get outputCount(): number {
    return this.symbols.targets.length;
  }

  /** The step from which the exercise in the form is worked. */
  get step(): number {
    const { overview, numbers } = this.source;
    return this.holdsStart && numbers.start ? overview.span.first : overview.update - 1;
  }

  get mostRows(): number {
    return Math.floor(limitOf("form-cells") / (this.inputCount + this.outputCount));
  }

  /** Whether `own` only means the scalar symbols with thresholds. */
  get hasPlainThresholds(): boolean {
    const given = Object.entries(this.source.display.symbols ?? THRESHOLDS).filter(([, value]) => value != null);
    return JSON.stringify(Object.fromEntries(given)) === JSON.stringify(THRESHOLDS);
  }

  /** The cells of its grids, in reading order. */
  get cells(): Cell[] {
    const ofRows = (this.rows ?? []).flatMap(({ inputs, targets }) => [...inputs, ...targets]);
    return [...ofRows, ...this.parameters.flatMap(({ weights, biases }) => [...weights.flat(), ...biases])];
  }

  /** The first thing to mend. Text that cannot be read comes before a blank. */
  get gap(): Gap | null {
    const { numbers } = this.source;
    if (!readShape(this.shapeText)) return { kind: "shape", field: "shape" };
    const fitsData = this.inputCount === numbers.inputs[0]?.length && this.outputCount === numbers.targets[0]?.length;
    if (!this.rows && !fitsData) return { kind: "shape-of-data", field: "shape" };
    if (this.rows && readCount(this.rowsText) !== this.rows.length) {
      return { kind: "rows", field: "rows", most: this.mostRows };
    }
    const lacking = [this.rate, this.momentum ?? [], this.cells].flat().filter(({ value }) => value === undefined);
    const cell = lacking.find(({ text }) => text !== "") ?? lacking[0];
    return cell ? { kind: cell.text ? "unreadable" : "blank", field: cell.field, cell } : null;
  }

  get notationConfig(): Config {
    const { notation } = this.symbols;
    return notation === "own" && !this.source.display.symbols ? { notation, symbols: THRESHOLDS } : { notation };
  }

  /** What a form with no gap asks for. */
  get config(): Config {
    const values = (cells: Cell[], sign = 1): number[] => cells.map(({ value }) => sign * (value as number) + 0);
    const parameters = this.parameters.map(({ weights, biases }) => ({
      weights: weights.map((row) => values(row)),
      biases: values(biases, this.symbols.biasSign),
    }));
    const data = this.rows && {
      inputs: this.rows.map(({ inputs }) => values(inputs)),
      targets: this.rows.map(({ targets }) => values(targets)),
    };
    return {
      ...this.conventions,
      ...this.notationConfig,
      layers: this.layers,
      rate: this.rate.value,
      momentum: this.momentum?.value,
      parameters: parameters.length ? parameters : undefined,
      data: data ?? undefined,
    };
  }

  #layer(units: number, place: number, count: number): LayerSpec {
    const { layers } = this.source.overview.settings;
    const isOutput = place === count - 1;
    const own = isOutput ? layers.at(-1) : layers.slice(0, -1)[place];
    const like = layers.at(-2) ?? { ...layers[0], units, activation: "sigmoid" };
    const name = layerName(place, count);
    const menu = [...activationsIn(isOutput ? "output" : "hidden"), (own ?? like).activation];
    return {
      units,
      activation: this.entries.choice(`activation ${name}`, menu, own?.activation, like.activation),
      bias: this.entries.choice(`biases ${name}`, definitions().biases, own && biasKindOf(own), biasKindOf(like)),
    };
  }

  #conventions(): Conventions {
    const { entries } = this;
    const { settings } = this.source.overview;
    const { losses, reductions, optimizers } = definitions();
    const batch = entries.waiting("batch");
    return {
      loss: entries.choice("loss", losses, settings.loss, settings.loss),
      reduction: entries.choice("reduction", reductions, settings.reduction, settings.reduction),
      optimizer: entries.choice("optimizer", optimizers, settings.optimizer, settings.optimizer),
      batch: batch === undefined ? settings.batch : (readCount(batch) ?? "all"),
      trainBiases: (entries.waiting("train biases") ?? String(settings.trainBiases)) === "true",
    };
  }

  #symbols(): FormSymbols {
    const { display, overview } = this.source;
    const shape = { inputs: this.inputCount, layers: this.layers };
    const inNotation = (notation: Notation): FormSymbols =>
      formSymbols(shape, { ...display, notation, symbols: display.symbols ?? THRESHOLDS });
    const present = inNotation(overview.notation);
    const known = [...present.notations, "threshold" as const, overview.notation];
    const asked = this.entries.choice("notation", known, overview.notation, "scalar");
    if (present.notations.includes(asked)) return inNotation(asked);
    // Where the threshold notation does not fit, thresholds at least keep their sign.
    return inNotation(asked === "threshold" && this.hasPlainThresholds ? "own" : "scalar");
  }

  #cell(field: string, symbol: string, sign = 1): Cell {
    return this.entries.cell(field, symbol, this.#numbers.get(field), sign);
  }

  #parameters(): LayerCells[] {
    const { layers, symbols } = this;
    return symbols.layers.map(({ weights, biases }, place) => ({
      weights: weights.map((row, sum) =>
        row.map((symbol, input) => this.#cell(weightField(layers, place, sum, input), symbol)),
      ),
      biases: biases.map((symbol, sum) => this.#cell(biasField(layers, place, sum), symbol, symbols.biasSign)),
    }));
  }

  #rows(): RowCells[] {
    const { inputs, targets } = this.symbols;
    const count = readCount(this.entries.waiting("readable rows") ?? "") ?? this.source.numbers.inputs.length;
    return Array.from({ length: Math.min(count, this.mostRows) }, (_, row) => ({
      inputs: inputs.map((symbol, column) => this.#cell(rowField("input", row, column), symbol)),
      targets: targets.map((symbol, column) => this.#cell(rowField("target", row, column), symbol)),
    }));
  }
}
