// From a user's file to the text of its table.
import { LabError, tooLarge } from "../api/errors.js";
import { limitOf } from "../generated/core.js";
import { readWorkbook } from "./xlsx.js";

export const ENCODINGS = ["utf-8", "gb18030", "big5", "shift_jis", "euc-kr", "windows-1252", "windows-1251", "utf-16"];

export async function tableText(
  file: File,
  encoding: string,
): Promise<{ text: string; sheet?: string; sheets?: number }> {
  if (file.size > limitOf("table-bytes")) throw tooLarge(file.name, "table-bytes");
  const bytes = await file.arrayBuffer();
  if (/\.(xls[xmb]?|ods|numbers)$/i.test(file.name)) return readWorkbook(bytes, file.name);
  try {
    return { text: new TextDecoder(encoding, { fatal: true }).decode(bytes) };
  } catch {
    throw new LabError({ code: "wrong-encoding", file: file.name, encoding });
  }
}
