// A student's work on a 2-2-1 sheet with sigmoid hidden units and a linear output, in plain arithmetic.
import { sigmoid } from "./network.js";

/** The slips, each with the number of lines in which it is made. Later lines follow from those. */
export const SLIPS = { none: 0, "missing-slope": 2, "missing-half": 1, sign: 1, "missing-input": 1 };

/**
 * `given` is x₁, x₂, the target, the four hidden weights, their two biases, the two output weights, their bias and
 * the rate, as a sheet lists them. Returns the 27 answers in order. Each line is rounded before it is used.
 * `miscount` takes a line's value and place, and gives what is written there.
 */
export function workOut(given, slip = "none", decimals = 6, miscount = (value) => value) {
  const [x1, x2, target, w11, w12, w21, w22, b1, b2, v1, v2, c, rate] = given;
  const written = [];
  const write = (value) => {
    written.push(miscount(value, written.length).toFixed(decimals));
    return Number(written.at(-1));
  };
  const a1 = write(sigmoid(write(w11 * x1 + w12 * x2 + b1)));
  const a2 = write(sigmoid(write(w21 * x1 + w22 * x2 + b2)));
  const y = write(v1 * a1 + v2 * a2 + c);
  write((slip === "missing-half" ? 1 : 0.5) * (y - target) ** 2);
  const hub = write(slip === "sign" ? target - y : y - target);
  const slope = (a) => (slip === "missing-slope" ? 1 : a * (1 - a));
  const [hub1, hub2] = [write(hub * v1 * slope(a1)), write(hub * v2 * slope(a2))];
  const first = slip === "missing-input" ? hub : hub * a1;
  const derivatives = [first, hub * a2, hub, hub1 * x1, hub1 * x2, hub1, hub2 * x1, hub2 * x2, hub2].map(write);
  for (const [place, old] of [v1, v2, c, w11, w12, b1, w21, w22, b2].entries()) write(old - rate * derivatives[place]);
  return written;
}
