// A table on its way in. Nothing in the lab changes until the user says to use it.
import { readTableFile } from "../files/table-file.js";
import { Input, type Reading, readTable, type Table, type TableContents } from "../generated/core.js";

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
  texts: TableContents[] = [];

  constructor(readonly redraw: () => void) {}

  get data(): Table {
    return { table: this.texts[0] ?? "", test: this.texts[1], ...this.choices };
  }

  async open(files: File[], encoding = files[0] === this.files[0] ? this.encoding : "utf-8"): Promise<void> {
    if (files[0] !== this.files[0]) this.choices = {};
    Object.assign(this, { files, encoding, reading: null, error: null });
    const texts = await Promise.all(files.map((file) => readTableFile(file, encoding))).catch((error: Error) => error);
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
