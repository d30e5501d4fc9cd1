import { parse, type Options } from "csv-parse";
import { parse as parseWhole } from "csv-parse/sync";
import { maxBy, noop } from "es-toolkit";
import { invalid, tooLarge } from "@/server/api/refusals";
import { isGuarded, unguard } from "@/server/files/csv";
import { MAX_SOURCE_LENGTH } from "../size";
import type { FieldOf } from "./columns";
import { atLine, countLineEnds } from "./entry";
import { filledCells, findHeader, HEAD_ROWS, type SheetRow } from "./header";
import { isBlank } from "./json-value";

type RawRecord = { record: string[]; raw: string };

/** In a file of one column, commas and tabs are only text. */
const NO_DELIMITER = "\0\uFFFF";
const DELIMITERS = [NO_DELIMITER, ",", ";", "\t", "|"];

const OPTIONS: Options = { record_delimiter: ["\r\n", "\n", "\r"], relax_quotes: true, relax_column_count: true };

/** The one that shows a known header with the most columns; failing that, the most rows as wide as their header. */
function delimiterOf(start: string, fieldOf: FieldOf): string {
  return maxBy(DELIMITERS, (delimiter) => {
    const records = parseWhole(start, { ...OPTIONS, delimiter, to: 2 * HEAD_ROWS, skip_records_with_error: true });
    const head = records.map((cells, line) => ({ line, cells })).filter(filledCells);
    const { header, isKnown } = findHeader(head, fieldOf);
    const width = header?.cells.length ?? 0;
    if (isKnown) return head.length + width;
    return width > 1 ? head.filter(({ cells }) => cells.length === width).length / head.length : 0.5;
  })!;
}

/** A quote in the middle of text is only text, but one that opens a cell by mistake swallows the rows after it. */
function hasStrayQuote(cell: string, raw: string): boolean {
  if (!cell.startsWith('"') || raw.includes(`"${cell.replaceAll('"', '""')}"`)) return false;
  return countLineEnds(cell) > 0 || !raw.includes(cell);
}

/** CSV and TSV. `start` is the first of `texts`. */
export async function* readDelimited(
  texts: AsyncIterable<string>,
  start: string,
  fieldOf: FieldOf,
): AsyncIterable<SheetRow[]> {
  const parsed: RawRecord[] = [];
  const keep = (record: unknown): undefined => void parsed.push(record as RawRecord);
  const parser = parse({ ...OPTIONS, delimiter: delimiterOf(start, fieldOf), raw: true, on_record: keep });
  parser.on("error", noop).resume();
  const guarded = isGuarded(start);
  // The parser's own count of lines takes a CRLF inside a cell for two.
  let [line, unfinished] = [1, 0];

  function takeRows(): SheetRow[] {
    if (parsed.length > 0) unfinished = 0;
    return parsed.splice(0).flatMap(({ record, raw }) => {
      if (record.some((cell) => hasStrayQuote(cell, raw))) throw atLine(line, invalid("datasets.problems.strayQuote"));
      const row = { line, cells: guarded ? record.map(unguard) : record };
      line = record.reduce((next, cell) => next + countLineEnds(cell), line + 1);
      return record.every(isBlank) ? [] : row;
    });
  }

  for await (const text of texts) {
    await new Promise((done) => parser.write(text, done));
    yield takeRows();
    if ((unfinished += text.length) > MAX_SOURCE_LENGTH) throw atLine(line, tooLarge("datasets.problems.endlessRow"));
  }
  await new Promise((done) => parser.end().once("close", done));
  yield takeRows();
  if (parser.errored) throw atLine(line, invalid("datasets.problems.strayQuote"));
}
