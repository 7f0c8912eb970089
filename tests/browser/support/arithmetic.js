// Works out parsed formulas, and checks that the sides of an equation agree.
//
// A value is a matrix of ranges [low, high], which hold whatever the printed digits could have been rounded from.
// A plain number is a matrix with one entry.
import { parseEquation } from "./notation.js";

const span = (values) => [Math.min(...values), Math.max(...values)];
const exact = (value) => [[[value, value]]];
const shapeOf = (matrix) => [matrix.length, matrix[0].length];
const isScalar = (matrix) => matrix.flat().length === 1;
const transpose = (matrix) => matrix[0].map((_, column) => matrix.map((row) => row[column]));
const total = (ranges) => ranges.reduce((a, b) => [a[0] + b[0], a[1] + b[1]]);
const corners = (operation, a, b) => span(a.flatMap((x) => b.map((y) => operation(x, y))));

/** For a function that only rises or only falls. */
const each = (operation) => (matrix) => matrix.map((row) => row.map((range) => span(range.map(operation))));

/** Entry by entry. A single row or column is repeated to fit. */
const pairwise = (operation) => (a, b) => {
  const [rows, columns] = shapeOf(a).map((size, axis) => {
    const other = shapeOf(b)[axis];
    if (size !== other && Math.min(size, other) > 1) throw new Error("The shapes do not fit");
    return Math.max(size, other);
  });
  const entry = (matrix, row, column) => matrix[row % matrix.length][column % matrix[0].length];
  return Array.from({ length: rows }, (_, row) =>
    Array.from({ length: columns }, (_, column) => corners(operation, entry(a, row, column), entry(b, row, column))),
  );
};

const multiply = (x, y) => x * y;
const times = pairwise(multiply);
const divide = pairwise((x, y) => x / y);
const exp = each((x) => Math.exp(x));
const rowSums = (matrix) => matrix.map((row) => [total(row)]);
const columnSums = (matrix) => transpose(rowSums(transpose(matrix)));

function matrixProduct(a, b) {
  if (isScalar(a) || isScalar(b)) return times(a, b);
  if (a[0].length !== b.length) throw new Error("The shapes do not fit");
  const dot = (row, column) => total(row.map((range, place) => corners(multiply, range, column[place])));
  return a.map((row) => transpose(b).map((column) => dot(row, column)));
}

function because(value, smaller, larger) {
  if (smaller[0][0][0] > larger[0][0][1]) throw new Error("The reason given is false");
  return value;
}

const OPERATIONS = {
  "+": pairwise((x, y) => x + y),
  "−": pairwise((x, y) => x - y),
  "×": times,
  "/": divide,
  beside: matrixProduct,
  negative: each((x) => -x),
  power: pairwise((x, y) => x ** y),
  transpose,
  as: because,
  exp,
  sqrt: each((x) => Math.sqrt(x)),
  ln: each((x) => Math.log(x)),
  tanh: each((x) => Math.tanh(x)),
  σ: each((x) => 1 / (1 + Math.exp(-x))),
  step: each((x) => Number(x > 0)),
  sign: each((x) => Math.sign(x)),
  max: pairwise(Math.max),
  softmax: (z) => divide(exp(z), columnSums(exp(z))),
  "row sums": rowSums,
  "column sums": columnSums,
};

function evaluate(formula, values) {
  const { kind, parts } = formula;
  if (kind === "number") return [[[formula.value - formula.rounding, formula.value + formula.rounding]]];
  if (kind === "matrix") return formula.rows.map((row) => row.map((cell) => evaluate(cell, values)[0][0]));
  if (kind === "name" || kind === "rest") return values.get(keyOf(formula));
  if (!OPERATIONS[kind]) throw new Error(`Unknown function ${kind}`);
  return OPERATIONS[kind](...parts.map((part) => evaluate(part, values)));
}

/** Each "(3 more)" stands for its own number. */
const keyOf = (formula) => formula.name ?? formula;
const isNamed = ({ kind }) => kind === "name" || kind === "rest";
const namesIn = (formula) => (isNamed(formula) ? [keyOf(formula)] : formula.parts.flatMap(namesIn));
const isNumeric = (formula) => namesIn(formula).length === 0;

/** A name that has no value yet takes the number that is written in its place. */
function learn(symbols, numbers, values) {
  if (isNamed(symbols)) {
    if (!values.has(keyOf(symbols))) values.set(keyOf(symbols), evaluate(numbers, values));
    return;
  }
  const kindOf = ({ kind }) => (kind === "beside" ? "×" : kind);
  if (kindOf(symbols) !== kindOf(numbers)) return;
  for (const [place, part] of symbols.parts.entries()) learn(part, numbers.parts[place], values);
}

/** The threshold notation names a sum α − γ, where γ is known. */
function define(left, result, values) {
  if (left.kind !== "−") return learn(left, result, values);
  const [sum, threshold] = left.parts;
  if (values.has(threshold.name)) learn(sum, { kind: "+", parts: [result, threshold] }, values);
}

/** Past this share of its size, a range would agree with a wrong answer too. */
const WIDEST = 0.1;
const FLOAT_ERROR = 1e-12;

function compare(worked, printed) {
  if (String(shapeOf(worked)) !== String(shapeOf(printed))) throw new Error("The result has another shape");
  for (const [place, [low, high]] of worked.flat().entries()) {
    const [least, most] = printed.flat()[place];
    const size = Math.max(1, Math.abs(most));
    if (!(high - low <= WIDEST * size)) throw new Error(`A side is anything from ${low} to ${high}`);
    const gap = Math.max(low - most, least - high);
    if (gap > FLOAT_ERROR * size) throw new Error(`A side comes to ${(low + high) / 2}, not ${(least + most) / 2}`);
  }
}

/** The optimizer's memory has the same names for every parameter. */
const MEMORY = ["«m»", "«v»"];

/** A student who checks the equations of one update in order, remembering the value of each name. */
export class Checker {
  values = new Map([["«e»", exact(Math.E)]]);
  faults = [];
  /** The equations with a side that names something whose value was never printed. */
  incomplete = [];

  /** Returns how many sides were worked out with numbers, and how many with symbols. */
  check(equations) {
    const counts = { numbers: 0, symbols: 0 };
    for (const text of equations) {
      try {
        for (const side of this.#checkOne(text)) counts[isNumeric(side) ? "numbers" : "symbols"]++;
      } catch (error) {
        this.faults.push(`${error.message}: ${text}`);
      }
    }
    return counts;
  }

  #checkOne(text) {
    const { values } = this;
    const { sides, isAssignment } = parseEquation(text);
    const left = sides[0];
    const result = sides.at(-1);
    // Its phase has not been reached.
    if (!isNumeric(result)) return [];

    const isMemory = isAssignment && MEMORY.includes(left.name);
    if (isMemory) values.delete(left.name);
    const numbers = sides.slice(1, -1).find(isNumeric);
    if (numbers) learn(sides[sides.indexOf(numbers) - 1], numbers, values);
    if (!isAssignment) define(left, result, values);

    const claims = sides.slice(isAssignment ? 1 : 0, -1);
    const known = claims.filter((side) => namesIn(side).every((name) => values.has(name)));
    if (known.length < claims.length) this.incomplete.push(text);
    for (const side of known) compare(evaluate(side, values), evaluate(result, values));
    if (isMemory) values.set(left.name, evaluate(result, values));
    return known.filter((side) => side !== left || !isNamed(side));
  }
}
