// An xlsx file as the core reads it: every sheet, and every cell with its type.
import { unzipSync } from "fflate/browser";
import { type Cell, type CellValue, readXlsx, type Sheet, serialToDate } from "hucre";
import { LabError, tooLarge } from "../api/errors.js";
import { limitOf, type SheetCell, type Workbook, type WorkbookSheet } from "../generated/core.js";

const DAY = 86_400_000;
/** Dates are unpacked as if counted from 1904. That count has no false leap day, so it gives back the cell's number. */
const EPOCH = Date.UTC(1904, 0, 1);
/** The most that deflating can shrink anything by. */
const BEST_RATIO = 1032;
/** A spreadsheet shows no more digits than these. The rest is the noise of its arithmetic. */
const DIGITS = 15;

export async function readWorkbook(bytes: Uint8Array, file: string): Promise<Workbook> {
  try {
    if (unpackedSize(bytes) > limitOf("unpacked-bytes")) throw tooLarge(file, "unpacked-bytes");
    const { dateSystem } = await readXlsx(bytes, { sheets: () => false });
    const { sheets } = await readXlsx(bytes, { dateSystem: "1904", readStyles: true });
    return { sheets: sheets.map((sheet) => sheetOf(sheet, dateSystem === "1904")) };
  } catch (error) {
    throw error instanceof LabError ? error : new LabError({ code: "bad-workbook", file });
  }
}

/** As the zip declares it. The library stops at a part's declared size, unless that is 0. */
function unpackedSize(bytes: Uint8Array): number {
  let total = 0;
  unzipSync(bytes, {
    filter: ({ size, originalSize }) => {
      total += originalSize || size * BEST_RATIO;
      return false;
    },
  });
  return total;
}

function sheetOf(sheet: Sheet, countsFrom1904: boolean): WorkbookSheet {
  const hasPlaceholders = hasOnlyPlaceholders(sheet);
  const cellOf = (value: CellValue, cell: Cell | undefined): SheetCell => {
    if (cell?.type === "error") return { kind: "error", text: String(value) };
    if (cell?.formula !== undefined && (value === null || hasPlaceholders))
      return { kind: "formula", text: `=${cell.formula}` };
    if (value instanceof Date) return datedCell(value, cell?.style?.numFmt ?? "", countsFrom1904);
    if (typeof value === "boolean") return value ? "TRUE" : "FALSE";
    return typeof value === "number" ? Number(value.toPrecision(DIGITS)) : (value ?? "");
  };
  const rows = sheet.rows.map((values, row) =>
    values.map((value, column) => cellOf(value, sheet.cells?.get(`${row},${column}`))),
  );
  fillMergedRows(rows, sheet);
  const trimmed = rows.map((cells) => cells.slice(0, cells.findLastIndex((cell) => cell !== "") + 1));
  return {
    name: sheet.name,
    hidden: Boolean(sheet.hidden || sheet.veryHidden),
    rows: trimmed.slice(0, trimmed.findLastIndex((cells) => cells.length > 0) + 1),
  };
}

/** Some programs that cannot calculate write 0 or nothing as the value of every formula. */
function hasOnlyPlaceholders(sheet: Sheet): boolean {
  let formulas = 0;
  for (const { formula, value } of sheet.cells?.values() ?? []) {
    if (formula === undefined) continue;
    if (value !== 0 && value !== "" && value !== null) return false;
    formulas++;
  }
  return 2 * formulas > sheet.rows.length;
}

/** A cell that is merged down the rows is shown beside each of them, and so belongs to each. */
function fillMergedRows(rows: SheetCell[][], sheet: Sheet): void {
  for (const { startRow, endRow, startCol } of sheet.merges ?? []) {
    const shown = rows[startRow]?.[startCol] ?? "";
    for (const cells of rows.slice(startRow + 1, endRow + 1)) {
      if (cells.some((cell) => cell !== "")) cells[startCol] = shown;
    }
  }
}

function datedCell(date: Date, format: string, countsFrom1904: boolean): SheetCell {
  const days = (date.getTime() - EPOCH) / DAY;
  const codes = format.replace(/"[^"]*"|\[\$[^\]]*\]|\\./g, "");
  // The library takes a currency with a D in it for a date. Only seconds have digits in a true date's format.
  if (/[0#]/.test(codes.replace(/s\]?[.,]0+/gi, "").replace(/\[[^\]]*\]/g, ""))) return Number(days.toFixed(7));
  const seconds = Math.round((days * DAY) / 1000);
  const isTime = days < 1 || (/[hs]/i.test(codes) && !/[yd]/i.test(codes.replace(/\[\w{3,}\]/g, "")));
  if (isTime && seconds >= 0) return { kind: "time", text: clockTime(seconds) };
  const day = serialToDate(Math.floor(days), countsFrom1904).toJSON()?.slice(0, 10) ?? String(days);
  const time = seconds % (DAY / 1000);
  return { kind: "date", text: time > 0 ? `${day} ${clockTime(time)}` : day };
}

function clockTime(seconds: number): string {
  const parts = [Math.floor(seconds / 3600), Math.floor(seconds / 60) % 60];
  if (seconds % 60) parts.push(seconds % 60);
  return parts.map((part) => String(part).padStart(2, "0")).join(":");
}
