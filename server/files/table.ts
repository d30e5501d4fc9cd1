export type Cell = string | number | boolean | null;

/** What CSV and xlsx files are written from. Rows come in batches, and are read only as fast as they are sent. */
export type Table = { columns: string[]; rows: AsyncIterable<Cell[][]> };

/** Whether a spreadsheet would run this text if it were typed in. A negative number is harmless. */
export function startsLikeFormula(text: string): boolean {
  return /^[=+\-@\t\r]/.test(text) && !/^-\d+(\.\d+)?$/.test(text);
}
