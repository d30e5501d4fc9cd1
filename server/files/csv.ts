import { stringify } from "csv-stringify/sync";
import { startsLikeFormula, type Table } from "./table";

function needsGuard(text: string): boolean {
  return startsLikeFormula(text.replace(/^'+/, ""));
}

/** An apostrophe keeps a formula as text. Text that already looks guarded gets one more, so that `unguard` is exact. */
function guard(text: string): string {
  return needsGuard(text) ? `'${text}` : text;
}

export function unguard(text: string): string {
  return text.startsWith("'") && needsGuard(text) ? text.slice(1) : text;
}

/** Assay's own files, the only ones to unguard, quote their second column's name needlessly, and not the first's. */
export function isGuarded(start: string): boolean {
  return /^[^",\r\n]+,"[^",\r\n]+"[,\r]/.test(start);
}

const OPTIONS = {
  record_delimiter: "\r\n",
  // Also semicolons and tabs, at which a spreadsheet set up for another country would start a new, unguarded cell.
  quoted_match: /[\r\n;\t]/,
  cast: { string: guard, boolean: String },
};

/** UTF-8 with a byte-order mark, without which Excel reads it in the computer's own encoding. */
export async function* writeCsv({ columns, rows }: Table): AsyncIterable<string> {
  const header = columns.map((name, place) => stringify([[name]], { ...OPTIONS, eof: false, quoted: place === 1 }));
  yield `\uFEFF${header.join()}\r\n`;
  for await (const batch of rows) yield stringify(batch, OPTIONS);
}
