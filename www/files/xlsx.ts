// The first filled sheet of an xlsx workbook, as tab-separated text.
// The browser does the inflating. A library for the rest would add 17 KB, and could not stop at a limit.
import { pipe } from "../api/bytes.js";
import { LabError, tooLarge } from "../api/errors.js";
import { limitOf } from "../generated/core.js";

export interface Workbook {
  text: string;
  sheet: string;
  sheets: number;
}

const ENTITIES: Record<string, string | undefined> = { amp: "&", lt: "<", gt: ">", quot: '"', apos: "'" };

const decoded = (xml: string): string =>
  xml.replace(/&(#?)(\w+);/g, (entity, isNumber, name) =>
    isNumber ? String.fromCodePoint(Number(`0${name}`)) : (ENTITIES[name] ?? entity),
  );

const attribute = (tag: string, name: string): string => decoded(tag.split(`${name}="`, 2)[1]?.split('"', 1)[0] ?? "");

/** The attributes and the content of each element of a name. */
function* elements(xml: string, name: string): Generator<[string, string]> {
  const starts = new RegExp(`<((?:\\w+:)?${name})((?:\\s[^<>]*)?/?)>`, "g");
  for (let start = starts.exec(xml); start; start = starts.exec(xml)) {
    const [from, tag] = [starts.lastIndex, start[2] ?? ""];
    if (!tag.endsWith("/")) starts.lastIndex = xml.indexOf(`</${start[1]}>`, from);
    if (starts.lastIndex < from) return;
    yield [tag, xml.slice(from, starts.lastIndex)];
  }
}

/** Without the phonetic guides that Excel adds to East Asian text. */
const textIn = (xml: string): string =>
  decoded(Array.from(elements(xml.split("<rPh", 1)[0] ?? "", "t"), ([, text]) => text).join(""));

/** Reads the parts of a zip by name. Together they may unpack to no more than the limit. */
function zip(bytes: ArrayBuffer, file: string): (path: string) => Promise<string> {
  const view = new DataView(bytes);
  const [two, four] = [(at: number) => view.getUint16(at, true), (at: number) => view.getUint32(at, true)];
  const parts = new Map<string, number>();
  let end = bytes.byteLength - 22;
  while (four(end) !== 0x06054b50) end--;
  for (let at = four(end + 16); four(at) === 0x02014b50; at += 46 + two(at + 28) + two(at + 30) + two(at + 32)) {
    parts.set(new TextDecoder().decode(bytes.slice(at + 46, at + 46 + two(at + 28))), at);
  }
  let room = limitOf("unpacked-bytes");
  return async (path) => {
    const at = parts.get(path);
    if (at === undefined) return "";
    const start = four(at + 42) + 30 + two(four(at + 42) + 26) + two(four(at + 42) + 28);
    const packed = bytes.slice(start, start + four(at + 20));
    const part =
      four(at + 24) > room
        ? null
        : two(at + 10)
          ? await pipe(packed, new DecompressionStream("deflate-raw"), room)
          : packed;
    if (!part) throw tooLarge(file, "unpacked-bytes");
    room -= part.byteLength;
    return new TextDecoder().decode(part);
  };
}

/** Which cell styles are dates. A date is stored as a count of days, and must not pass for a measurement. */
function dateStyles(styles: string): boolean[] {
  const codes = new Map(
    Array.from(elements(styles, "numFmt"), ([tag]) => [attribute(tag, "numFmtId"), attribute(tag, "formatCode")]),
  );
  const isDate = (id: string): boolean =>
    /^(1[4-7]|22|2[7-9]|3[0-6]|5[0-8])$/.test(id) ||
    /[yd]/i.test(codes.get(id)?.replace(/"[^"]*"|\[[^\]]*\]|\\./g, "") ?? "");
  return Array.from(elements([...elements(styles, "cellXfs")][0]?.[1] ?? "", "xf"), ([tag]) =>
    isDate(attribute(tag, "numFmtId")),
  );
}

function sheetText(xml: string, strings: string[], dates: boolean[], file: string): string {
  const cellText = (tag: string, content: string): string => {
    const [type, value] = [attribute(tag, " t"), /<(?:\w+:)?v>([^<]*)/.exec(content)?.[1] ?? ""];
    if (type === "s" || type === "inlineStr") return type === "s" ? (strings[Number(value)] ?? "") : textIn(content);
    if (!value || (type && type !== "n")) return decoded(value);
    const day = new Date((Number(value) - 25569) * 86_400_000);
    return dates[Number(attribute(tag, " s"))]
      ? (day.toJSON()?.slice(0, 10) ?? value)
      : String(Number(Number(value).toPrecision(15)));
  };
  const rows: string[][] = [];
  const limits = { rows: limitOf("rows"), columns: limitOf("columns"), "table-bytes": limitOf("table-bytes") };
  const check = (limit: keyof typeof limits, size: number): void => {
    if (size > limits[limit]) throw tooLarge(file, limit);
  };
  let [width, size] = [0, 0];
  for (const [, row] of elements(xml, "row")) {
    const cells: string[] = [];
    let column = -1;
    for (const [tag, content] of elements(row, "c")) {
      column =
        [...attribute(tag, " r").replace(/\d/g, "")].reduce(
          (place, letter) => 26 * place + Number.parseInt(letter, 36) - 9,
          0,
        ) -
        1 +
        (tag.includes(' r="') ? 0 : column + 2);
      const text = cellText(tag, content);
      if (!text) continue;
      check("columns", column + 1);
      cells[column] = /["\t\r\n]/.test(text) ? `"${text.replace(/"/g, '""')}"` : text;
      [width, size] = [Math.max(width, column + 1), size + text.length];
    }
    if (cells.length) rows.push(cells);
    check("rows", rows.length - 100);
    check("table-bytes", size + rows.length * width);
  }
  return rows.map((cells) => Object.assign(cells, { length: width }).join("\t")).join("\n");
}

export async function readWorkbook(bytes: ArrayBuffer, file: string): Promise<Workbook> {
  try {
    const part = zip(bytes, file);
    const strings = Array.from(elements(await part("xl/sharedStrings.xml"), "si"), ([, content]) => textIn(content));
    const dates = dateStyles(await part("xl/styles.xml"));
    const links = new Map(
      Array.from(elements(await part("xl/_rels/workbook.xml.rels"), "Relationship"), ([tag]) => [
        attribute(tag, "Id"),
        attribute(tag, "Target"),
      ]),
    );
    const sheets = Array.from(elements(await part("xl/workbook.xml"), "sheet"), ([tag]) => tag);
    for (const tag of sheets.filter((tag) => !/hidden/i.test(attribute(tag, "state")))) {
      const path = links.get(attribute(tag, ":id")) ?? "";
      const text = sheetText(await part(path.startsWith("/") ? path.slice(1) : `xl/${path}`), strings, dates, file);
      if (text) return { text, sheet: attribute(tag, "name"), sheets: sheets.length };
    }
  } catch (error) {
    if (error instanceof LabError) throw error;
  }
  throw new LabError({ code: "bad-workbook", file });
}
