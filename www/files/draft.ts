// A table on its way in. Nothing in the lab changes until the user says to use it.

import { Refusal, tooLarge } from "../api/errors.js";
import { Input, limitOf, type Reading, readTable, type Table } from "../generated/core.js";
import { readWorkbook, type Workbook } from "./xlsx.js";

export const ENCODINGS = ["utf-8", "gb18030", "big5", "shift_jis", "euc-kr", "windows-1252", "windows-1251", "utf-16"];

export type Choices = Omit<Table, "table" | "test">;

export class Draft {
  /** The table, then perhaps the test file. */
  files: File[] = [];
  encoding = "utf-8";
  choices: Choices = {};
  /** The lesson whose settings it is to be trained with; none for settings that suit it. */
  recipe = "";
  reading: Reading | null = null;
  error: unknown = null;
  texts: Partial<Workbook>[] = [];

  constructor(readonly redraw: () => void) {}

  get data(): Table {
    return { table: this.texts[0]?.text ?? "", test: this.texts[1]?.text, ...this.choices };
  }

  async open(files: File[], encoding = this.encoding): Promise<void> {
    if (files[0] !== this.files[0]) this.choices = {};
    Object.assign(this, { files, encoding, reading: null, error: null });
    const texts = await Promise.all(files.map((file) => textOf(file, encoding))).catch((error: Error) => error);
    if (this.files !== files || this.encoding !== encoding) return;
    if (texts instanceof Error) [this.texts, this.error] = [[], texts];
    else this.texts = texts;
    this.choose({});
  }

  choose(choices: Choices): void {
    Object.assign(this.choices, choices);
    try {
      if (this.texts.length) this.reading = readTable(new Input("data", this.data));
      if (this.texts.length) this.error = this.reading?.problem;
    } catch (error) {
      this.error = error;
    }
    this.redraw();
  }
}

async function textOf(file: File, encoding: string): Promise<Partial<Workbook>> {
  if (file.size > limitOf("table-bytes")) throw tooLarge(file.name, "table-bytes");
  const bytes = await file.arrayBuffer();
  if (/\.(xls[xmb]?|ods|numbers)$/i.test(file.name)) return readWorkbook(bytes, file.name);
  try {
    return { text: new TextDecoder(encoding, { fatal: true }).decode(bytes) };
  } catch {
    throw new Refusal({ code: "wrong-encoding", file: file.name, encoding });
  }
}
