// A backup is gzipped JSON Lines: a header, then for each table a line that names it and a line for each row, then an end.
// A row is an array of its values as PostgreSQL prints them, which any version reads back exactly.
import { createReadStream } from "node:fs";
import { pipeline } from "node:stream";
import { createGunzip } from "node:zlib";
import { noop } from "es-toolkit";
import { z } from "zod";

export const FORMAT = { format: "assay-backup", version: 1 } as const;

const header = z.object({
  format: z.literal(FORMAT.format),
  version: z.literal(FORMAT.version),
  createdAt: z.string(),
  migrations: z.array(z.object({ name: z.string(), checksum: z.string() })),
});
export type Header = z.infer<typeof header>;

export const tableLine = z.object({
  table: z.string(),
  columns: z.array(z.string()),
  /** The last number that each counting column has given out. */
  sequences: z.record(z.string(), z.string()),
});
export type TableLine = z.infer<typeof tableLine>;

export function endLine(rows: number): string {
  return JSON.stringify({ end: true, rows });
}

export function isRow(line: string): boolean {
  return line.startsWith("[");
}

/** Not readline, which also ends a line at U+2028. */
export async function* linesOf(file: string): AsyncIterable<string[]> {
  const text = pipeline(createReadStream(file), createGunzip({ chunkSize: 2 ** 18 }), noop).setEncoding("utf8");
  let rest = "";
  for await (const piece of text as AsyncIterable<string>) {
    const lines = piece.split("\n");
    lines[0] = rest + lines[0];
    rest = lines.pop()!;
    yield lines;
  }
}

/** Reads the whole file, which gzip's checksum covers, and counts its rows. */
export async function verify(file: string): Promise<Header & { rows: number }> {
  let [first, last, rows] = ["", "", 0];
  try {
    for await (const lines of linesOf(file)) {
      first ||= lines[0] ?? "";
      last = lines.at(-1) ?? last;
      rows += lines.filter(isRow).length;
    }
    if (last !== endLine(rows)) throw new Error("rows are missing");
    return { ...header.parse(JSON.parse(first)), rows };
  } catch (error) {
    if ((error as NodeJS.ErrnoException).syscall) throw error;
    const cause = error instanceof z.ZodError ? "unknown format" : (error as Error).message;
    throw new Error(`${file} is damaged, or is not a backup of Assay (${cause}). Nothing was changed.`, {
      cause: error,
    });
  }
}
