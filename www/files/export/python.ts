// What the Python scripts share: the data, its preparation, and the order of the batches.
// A user's text only ever appears inside a string literal.
import type { Export, Make, Recipe } from "../../generated/core.js";

export function literal(value: unknown): string {
  if (Array.isArray(value)) return `[${value.map(literal).join(", ")}]`;
  if (typeof value === "number") return Number.isNaN(value) ? "np.nan" : String(value);
  return JSON.stringify(value).replace(
    /[\u2028\u2029\u202a-\u202e\u2066-\u2069]/g,
    (mark) => `\\u${mark.charCodeAt(0).toString(16)}`,
  );
}

export const array = (value: unknown): string => `np.array(${literal(value)}, float)`;

function made(make: Make): string {
  if ("column" in make) return `rows[:, ${make.column}]`;
  if ("sin" in make) return `np.sin(rows[:, ${make.sin}])`;
  if ("product" in make) return make.product.map((column) => `rows[:, ${column}]`).join(" * ");
  return `np.where(np.isnan(rows[:, ${make.is[0]}]), np.nan, rows[:, ${make.is[0]}] == ${make.is[1]})`;
}

/** Defines X and Y, and X_test and Y_test if there are test rows. */
export function dataSection({ columns, features, parts, targetScale }: Export): string {
  const [offset, spread] = targetScale;
  const rows = parts.map(({ rows, targets }, isTest) => {
    const end = isTest ? "_test" : "";
    return `X${end} = prepare(${array(rows)})\nY${end} = ${spread === 1 && !offset ? array(targets) : `(${array(targets)} - ${offset}) / ${spread}`}`;
  });
  return `# Each column, and its categories. In a row, a category is its place in that list.
COLUMNS = ${literal(columns)}


def prepare(rows):
    """From the data's own units to the network's inputs: encode, fill what is missing, and scale."""
    made = np.column_stack([${features.map(({ make }) => made(make)).join(", ")}])
    filled = np.where(np.isnan(made), ${literal(features.map(({ fill }) => fill))}, made)
    return (filled - ${literal(features.map(({ offset }) => offset))}) / ${literal(features.map(({ spread }) => spread))}


${rows.join("\n")}`;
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
    random, rows = pcg32((a | b << 32) + (c | d << 32 | 1), c | d << 32 | 1), np.arange(len(X))
    for last in range(len(X) - 1, 0, -1):
        other = next(random) * (last + 1) >> 32
        rows[last], rows[other] = rows[other], rows[last]
    return rows


`;

export function batchesSection({ epoch, cursor, batch, parts }: Export, recipe: Recipe): string {
  const shuffles = recipe.shuffle && batch < (parts[0]?.rows.length ?? 0);
  return `${shuffles ? shuffled(recipe.seed ?? 1) : ""}def batches(epoch=${epoch}, start=${cursor}, size=${batch}):
    """The rows of each update, from where the lab stopped."""
    while True:
        rows = ${shuffles ? "order(epoch)" : "np.arange(len(X))"}
        for first in range(start, len(X), size):
            yield rows[first : first + size]
        epoch, start = epoch + 1, 0`;
}

export function header(imports: string): string {
  return `"""Continues a run from backprop-lab. Usage: python this_file.py [updates]"""

import sys
from itertools import islice

import numpy as np${imports}

UPDATES = int(sys.argv[1]) if len(sys.argv) > 1 else 1000`;
}
