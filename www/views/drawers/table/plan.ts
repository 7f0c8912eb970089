// What is understood of a draft. It is looked up by the draft itself, so a slow file cannot show in a later one's place.
import { input } from "../../../api/errors.js";
import { readTableFile } from "../../../files/table-file.js";
import { type Reading, readTable, type Table, type TableContents } from "../../../generated/core.js";
import type { GivenFile, GivenTable } from "../../../lab/given-table.js";

export interface Plan {
  /** Null if a file cannot be decoded. */
  data: Table | null;
  /** Null if there is no plan to show. */
  reading: Reading | null;
  /** Why the table cannot be used yet, if it cannot. */
  problem: unknown;
}

interface Decoded {
  encoding: string;
  done: Promise<void>;
  result?: { contents: TableContents } | { error: unknown };
  /** The file on disk may change or go, so these are what is kept. */
  bytes?: ArrayBuffer;
}

const decodedFiles = new WeakMap<GivenFile, Decoded>();
const plans = new WeakMap<GivenTable, Plan>();

export function needsDecoding(content: GivenFile["content"]): content is Blob | ArrayBuffer {
  return content instanceof Blob || content instanceof ArrayBuffer;
}

function decoded(file: GivenFile, encoding: string): Decoded {
  const { name, content } = file;
  const known = decodedFiles.get(file);
  if (known?.encoding === encoding) return known;
  const made: Decoded = { encoding, done: Promise.resolve() };
  const decode = async (source: Blob | ArrayBuffer): Promise<void> => {
    try {
      const whole = new File([source], name);
      const contents = await readTableFile(whole, encoding);
      made.bytes = source instanceof Blob ? await whole.arrayBuffer() : source;
      made.result = { contents };
    } catch (error) {
      made.result = { error };
    }
  };
  if (needsDecoding(content)) made.done = decode(known?.bytes ?? content);
  else made.result = { contents: content };
  decodedFiles.set(file, made);
  return made;
}

function contentsOf({ result }: Decoded): TableContents {
  if (result && "contents" in result) return result.contents;
  throw result?.error;
}

function read({ pasted, choices }: GivenTable, file: Decoded | null, test: Decoded | null): Plan {
  let data: Table | null = null;
  try {
    data = { ...choices, table: file ? contentsOf(file) : pasted, test: test ? contentsOf(test) : undefined };
    const reading = readTable(input("data", data));
    return { data, reading, problem: reading.problem };
  } catch (problem) {
    return { data, reading: null, problem };
  }
}

/** A promise only while a file is being decoded. */
export function planOf(draft: GivenTable): Plan | Promise<Plan> {
  const file = draft.file && decoded(draft.file, draft.encoding);
  const test = draft.test && decoded(draft.test, draft.encoding);
  const finish = (): Plan => {
    const plan = plans.get(draft) ?? read(draft, file, test);
    plans.set(draft, plan);
    return plan;
  };
  const waiting = [file, test].flatMap((one) => (one && !one.result ? [one.done] : []));
  return waiting.length ? Promise.all(waiting).then(finish) : finish();
}

/** The same table, with its own copy of each file. */
export function selfContained(draft: GivenTable): GivenTable {
  const copy = (file: GivenFile | null): GivenFile | null => {
    const known = file && decodedFiles.get(file);
    if (!known?.bytes || !(file?.content instanceof Blob)) return file;
    const copied = { name: file.name, content: known.bytes };
    decodedFiles.set(copied, known);
    return copied;
  };
  return { ...draft, file: copy(draft.file), test: copy(draft.test) };
}
