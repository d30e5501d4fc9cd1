import { buffer } from "node:stream/consumers";
import ExcelJS from "exceljs";
import { ZipFile } from "yazl";

/** A workbook written by another library than the one under test. `change` gets it before it is saved. */
export async function workbookOf(sheets, change = undefined) {
  const workbook = new ExcelJS.Workbook();
  for (const [name, rows] of Object.entries(sheets)) workbook.addWorksheet(name).addRows(rows);
  change?.(workbook);
  return Buffer.from(await workbook.xlsx.writeBuffer());
}

/** An archive of these texts, by path. */
export function zipOf(files) {
  const zip = new ZipFile();
  for (const [path, text] of Object.entries(files)) zip.addBuffer(Buffer.from(text), path);
  zip.end();
  return buffer(zip.outputStream);
}
