// What each field of the homework form shows: text that waits to be used, else the run's own value, else what the
// field held when it was last on the form.
import { type FormEntry, readNumber } from "../../generated/core.js";

/** A field that takes a number. */
export interface Cell {
  field: string;
  symbol: string;
  text: string;
  /** Undefined if the text is blank or is no number. */
  value: number | undefined;
  /** Whether its number is the lab's own, which the student has not typed. */
  isUntyped: boolean;
}

/** A drawn or learned number is cut to fit its cell. Its value stays whole. */
function written(value: number): string {
  const exact = String(value);
  return exact.length <= 9 ? exact : String(Number(value.toPrecision(5)));
}

export class Entries {
  /** For each field that has been read, the entry that would bring it back as it is now. */
  readonly onForm = new Map<string, FormEntry>();
  readonly #byField: Map<string, FormEntry>;

  constructor(readonly all: readonly FormEntry[]) {
    this.#byField = new Map(all.map((entry) => [entry.field, entry]));
  }

  waiting(field: string): string | undefined {
    const entry = this.#byField.get(field);
    return entry?.state === "waiting" ? entry.text : undefined;
  }

  /** `own` is the run's choice, if the run has this field. */
  choice<T extends string>(field: string, options: readonly T[], own: T | undefined, usual: T): T {
    const waiting = this.waiting(field);
    const asked = waiting ?? own ?? this.#byField.get(field)?.text;
    const text = options.find((option) => option === asked) ?? usual;
    this.onForm.set(field, { field, text, state: waiting === undefined ? "untyped" : "waiting" });
    return text;
  }

  /** `own` is the run's number, if the run has this field. It is multiplied by `sign` to be shown. */
  cell(field: string, symbol: string, own: number | undefined, sign = 1): Cell {
    const entry = this.#entryOf(field, own, sign);
    if (!entry) return { field, symbol, text: "", value: undefined, isUntyped: false };
    this.onForm.set(field, entry);
    if (entry.state !== "untyped") {
      return { field, symbol, text: entry.text, value: readNumber(entry.text), isUntyped: false };
    }
    const value = sign * Number(entry.text);
    return { field, symbol, text: written(value), value, isUntyped: true };
  }

  #entryOf(field: string, own: number | undefined, sign: number): FormEntry | undefined {
    const entry = this.#byField.get(field);
    if (entry?.state === "waiting" || own === undefined) return entry;
    const typed = entry?.state === "typed" ? readNumber(entry.text) : undefined;
    if (typed === sign * own) return entry;
    // A notation chosen outside the form may have turned a typed bias into a threshold.
    if (typed === -sign * own) return { field, text: String(sign * own), state: "typed" };
    return { field, text: String(own), state: "untyped" };
  }
}
