// From a file to what the core reads: its text, or its workbook.

import { LabError, tooLarge } from "../api/errors.js";
import { limitOf, type TableContents } from "../generated/core.js";

export const ENCODINGS = ["utf-8", "gb18030", "big5", "shift_jis", "euc-kr", "windows-1252", "windows-1251", "utf-16"];

const WORKBOOK_NAME = /\.(xls[xmb]?|ods|numbers)$/i;
/** What a wrong encoding leaves: replacement characters, or the zero bytes of UTF-16 between the letters. */
const GARBLED = /\uFFFD|\0[^\0]\0/;

export function isWorkbookName(name: string): boolean {
  return WORKBOOK_NAME.test(name);
}

/** A byte-order mark overrules `encoding`. */
export async function readTableFile(file: File, encoding = "utf-8"): Promise<TableContents> {
  if (file.size > limitOf("table-bytes")) throw tooLarge(file.name, "table-bytes");
  if (isWorkbookName(file.name)) {
    // It is in the same script, but its library is not run until it is needed.
    const { readWorkbook } = await import("./workbook.js");
    return readWorkbook(new Uint8Array(await file.arrayBuffer()), file.name);
  }
  const text = await decode(file, encoding);
  // Any bytes are valid UTF-16, but the wrong ones have no line ends.
  const lostItsLines = encoding === "utf-16" && !/[\r\n]/.test(text);
  if (GARBLED.test(text) || lostItsLines) throw new LabError({ code: "wrong-encoding", file: file.name, encoding });
  return text;
}

function decode(file: File, encoding: string): Promise<string> {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result));
    reader.onerror = () => reject(reader.error);
    reader.readAsText(file, encoding);
  });
}
