// What a table was read from, as a part in storage. A part is text, so that it can wait in the journal too.
import { fromBase64, toBase64 } from "../../bytes.js";
import type { GivenFile, TableOrigin } from "../given-table.js";
import { newId } from "./id.js";

const PREFIX = "origin ";

export function newOriginId(): string {
  return PREFIX + newId();
}

export function isOriginId(id: string): boolean {
  return id.startsWith(PREFIX);
}

type WrittenFile = GivenFile | { name: string; base64: string } | null;

function writeFile(file: GivenFile | null): WrittenFile {
  if (!(file?.content instanceof ArrayBuffer)) return file;
  return { name: file.name, base64: toBase64(new Uint8Array(file.content)) };
}

function readFile(file: WrittenFile): GivenFile | null {
  return file && "base64" in file ? { name: file.name, content: fromBase64(file.base64).buffer } : file;
}

export function writeOrigin({ given, ...ids }: TableOrigin): string {
  return JSON.stringify({ ...ids, given: { ...given, file: writeFile(given.file), test: writeFile(given.test) } });
}

export function readOrigin(text: string): TableOrigin {
  const { given, ...ids }: TableOrigin = JSON.parse(text);
  return { ...ids, given: { ...given, file: readFile(given.file), test: readFile(given.test) } };
}
