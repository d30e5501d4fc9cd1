import { buffer } from "node:stream/consumers";
import ExcelJS from "exceljs";
import { ZipFile } from "yazl";

/** A workbook written by another library than the one under test. `change` gets it before it is saved. */
export async function workbookOf(sheets, change = (_workbook) => {}) {
  const workbook = new ExcelJS.Workbook();
  for (const [name, rows] of Object.entries(sheets)) workbook.addWorksheet(name).addRows(rows);
  change(workbook);
  return Buffer.from(await workbook.xlsx.writeBuffer());
}

/** An archive of these files, each a text or a stream. */
export function zipOf(files) {
  const zip = new ZipFile();
  for (const [path, content] of Object.entries(files)) {
    if (typeof content === "string") zip.addBuffer(Buffer.from(content), path);
    else zip.addReadStream(content, path, { compressionLevel: 1 });
  }
  zip.end();
  return buffer(zip.outputStream);
}
