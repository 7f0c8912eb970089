// Writes a small xlsx file for the tests. A cell is text, a number, or { days } for a date.
import { deflateRawSync } from "node:zlib";

function zip(parts) {
  const [bodies, entries] = [[], []];
  let offset = 0;
  for (const [name, text] of Object.entries(parts)) {
    const [packed, local, entry] = [deflateRawSync(text), Buffer.alloc(30), Buffer.alloc(46)];
    local.writeUInt32LE(0x04034b50);
    local.writeUInt16LE(name.length, 26);
    for (const [value, at] of [
      [0x02014b50, 0],
      [8, 10],
      [packed.length, 20],
      [Buffer.byteLength(text), 24],
      [name.length, 28],
      [offset, 42],
    ])
      entry.writeUInt32LE(value, at);
    bodies.push(local, Buffer.from(name), packed);
    entries.push(entry, Buffer.from(name));
    offset += 30 + name.length + packed.length;
  }
  const end = Buffer.alloc(22);
  end.writeUInt32LE(0x06054b50);
  end.writeUInt32LE(offset, 16);
  return Buffer.concat([...bodies, ...entries, end]);
}

export function workbook(rows) {
  const strings = [];
  const cell = (value, column, row) => {
    const place = `r="${"ABCDEFGH"[column]}${row + 1}"`;
    if (typeof value === "string")
      return `<c ${place} t="s"><v>${strings.push(value.replaceAll("&", "&amp;").replaceAll("<", "&lt;")) - 1}</v></c>`;
    return `<c ${place} s="${value.days ? 1 : 0}"><v>${value.days ?? value}</v></c>`;
  };
  const sheet = rows.map(
    (cells, row) => `<row r="${row + 1}">${cells.map((value, column) => cell(value, column, row)).join("")}</row>`,
  );
  return zip({
    "xl/workbook.xml": '<workbook><sheets><sheet name="Pets" sheetId="1" r:id="rId1"/></sheets></workbook>',
    "xl/_rels/workbook.xml.rels":
      '<Relationships><Relationship Id="rId1" Target="worksheets/sheet1.xml"/></Relationships>',
    "xl/styles.xml": '<styleSheet><cellXfs><xf numFmtId="0"/><xf numFmtId="14"/></cellXfs></styleSheet>',
    "xl/worksheets/sheet1.xml": `<worksheet><sheetData>${sheet.join("")}</sheetData></worksheet>`,
    "xl/sharedStrings.xml": `<sst>${strings.map((text) => `<si><t>${text}</t></si>`).join("")}</sst>`,
  });
}
