// What the Python scripts share: the data, its preparation, and the order of the batches.
// A user's text only ever appears inside a string literal.
import { biasKindOf } from "../../api/catalogue.js";
import type { Export, ExportPart, LayerParameters, Make, Settings } from "../../generated/core.js";

export function literal(value: unknown): string {
  if (Array.isArray(value)) return `[${value.map(literal).join(", ")}]`;
  if (typeof value === "number") return Number.isNaN(value) ? "np.nan" : String(value);
  const escaped = (mark: string): string => `\\u${mark.charCodeAt(0).toString(16)}`;
  return JSON.stringify(value).replace(/[\u2028\u2029\u202a-\u202e\u2066-\u2069]/g, escaped);
}

export const indented = (lines: string[]): string => lines.map((line) => `    ${line}`.trimEnd()).join("\n");

export const array = (value: unknown): string => `np.array(${literal(value)}, float)`;

export function transposed(rows: number[][]): number[][] {
  return (rows[0] ?? []).map((_, column) => rows.map((row) => row[column] as number));
}

/** With a line for each row, unless it is one row or one column. `indent` is that of those lines. */
export function matrix(rows: number[][], indent = 4): string {
  if (rows.length === 1 || rows[0]?.length === 1) return array(rows);
  const lines = rows.map((row) => `${" ".repeat(indent)}${literal(row)},\n`);
  return `np.array([\n${lines.join("")}${" ".repeat(indent - 4)}], float)`;
}

function arrays(layers: LayerParameters[]): string {
  return `[\n${layers.map(({ weights, biases }) => `    ${array(weights)},\n    ${array(biases)},\n`).join("")}]`;
}

/** Defines the parameters P, and the optimizer's memories M and V if it has them. */
export function parametersSection({ parameters, memory, settings }: Export): string {
  const memories = memory.map((layers, place) => `${"MV"[place]} = ${arrays(layers)}\n`);
  const biasNote = hasOwnBiases(settings) ? "" : "# A layer's units may share one bias, or have none.\n";
  return `# The weights of the first layer, its biases, the weights of the second, and so on.
${biasNote}P = ${arrays(parameters)}
${memories.join("")}`;
}

/** Each part of the data, with the ending of its names in a script. */
export function partsOf({ train, test }: Export): { part: ExportPart; ending: string; name: string }[] {
  const parts = [{ part: train, ending: "", name: "training" }];
  return test ? [...parts, { part: test, ending: "_test", name: "test" }] : parts;
}

function made(make: Make): string {
  if ("column" in make) return `rows[:, ${make.column}]`;
  if ("sin" in make) return `np.sin(rows[:, ${make.sin}])`;
  if ("product" in make) return make.product.map((column) => `rows[:, ${column}]`).join(" * ");
  const [column, category] = make.is;
  return `np.where(np.isnan(rows[:, ${column}]), np.nan, rows[:, ${column}] == ${category})`;
}

/** The lines that take `rows` from the data's own units to the network's inputs. Data that is ready has none. */
function preparation(run: Export): string[] {
  const { columns, features } = run;
  const each = (key: "fill" | "offset" | "spread"): string => literal(features.map((feature) => feature[key]));
  const encodes =
    features.length !== columns.length ||
    features.some(({ make }, place) => !("column" in make) || make.column !== place);
  const fills = partsOf(run).some(({ part }) => part.rows.some((row) => row.some(Number.isNaN)));
  const scales = features.some(({ offset, spread }) => offset !== 0 || spread !== 1);
  return [
    encodes && `rows = np.column_stack([${features.map(({ make }) => made(make)).join(", ")}])  # encode`,
    fills && `rows = np.where(np.isnan(rows), ${each("fill")}, rows)  # fill what is missing`,
    scales && `rows = (rows - ${each("offset")}) / ${each("spread")}  # scale`,
  ].filter((line) => line !== false);
}

/** Defines X and Y, and X_test and Y_test if there are test rows. */
export function dataSection(run: Export): string {
  const { offset, spread } = run.targetScale;
  const steps = preparation(run);
  const prepared = (rows: string): string => (steps.length ? `prepare(${rows})` : rows);
  const scaled = (targets: string): string =>
    spread === 1 && offset === 0 ? targets : `(${targets} - ${offset}) / ${spread}`;
  const parts = partsOf(run)
    .map(
      ({ part, ending }) => `X${ending} = ${prepared(array(part.rows))}\nY${ending} = ${scaled(array(part.targets))}`,
    )
    .join("\n");
  const columns = `# Each column, and its categories. In a row, a category is its place in that list.
COLUMNS = ${literal(run.columns.map(({ name, categories }) => [name, categories]))}`;
  const prepare = `def prepare(rows):
    """From the data's own units to the network's inputs."""
${indented([...steps, "return rows"])}`;
  return [run.settings.data.kind !== "given" && columns, steps.length > 0 && prepare, parts]
    .filter(Boolean)
    .join("\n\n");
}

/** The same generator and shuffle as src/math/random.rs. */
const shuffled = (seed: number): string => `def pcg32(state, increment):
    while True:
        state = (state * 6364136223846793005 + increment) % 2**64
        bits, turn = ((state >> 18 ^ state) >> 27) % 2**32, state >> 59
        yield (bits >> turn | bits << 32 - turn) % 2**32

def order(epoch):
    """The lab's own shuffle, so that the batches are the same."""
    a, b, c, d = islice(pcg32(epoch << 32 | ${seed}, 11634580027462260723), 4)
    random, rows = pcg32((a | b << 32) + (c | d << 32 | 1), c | d << 32 | 1), np.arange(ROWS)
    for last in range(ROWS - 1, 0, -1):
        other = next(random) * (last + 1) >> 32
        rows[last], rows[other] = rows[other], rows[last]
    return rows

`;

export function batchesSection({ epoch, cursor, batch, train, settings }: Export): string {
  const shuffles = settings.shuffle && batch < train.rows.length;
  return `ROWS = ${train.rows.length}

${shuffles ? shuffled(settings.seed) : ""}def batches(epoch=${epoch}, start=${cursor}, size=${batch}):
    """The rows of each update, from where the lab stopped."""
    while True:
        rows = ${shuffles ? "order(epoch)" : "np.arange(ROWS)"}
        for first in range(start, ROWS, size):
            yield rows[first : first + size]
        epoch, start = epoch + 1, 0`;
}

export function hasOwnBiases({ layers }: Settings): boolean {
  return layers.every((layer) => biasKindOf(layer) === "own");
}

/** What follows a total over the rows x, to combine them as the cost does. */
export function overRows({ reduction }: Settings): string {
  return { mean: " / len(x)", sum: "" }[reduction];
}

export function penaltyLines({ l1, l2 }: Settings): string {
  return (l1 > 0 ? `L1 = ${l1}\n` : "") + (l2 > 0 ? `L2 = ${l2}\n` : "");
}

export function momentumLine({ optimizer, momentum }: Settings): string {
  return optimizer === "momentum" ? `MOMENTUM = ${momentum}\n` : "";
}

export function header({ settings, age }: Export, imports: string): string {
  return `"""Continues a run from backprop-lab. Usage: python this_file.py [updates]"""
import sys
from itertools import islice

import numpy as np${imports}

UPDATES = int(sys.argv[1]) if len(sys.argv) > 1 else 1000
RATE = ${settings.rate}
${penaltyLines(settings)}${momentumLine(settings)}AGE = ${age}  # the updates that the optimizer has made`;
}
