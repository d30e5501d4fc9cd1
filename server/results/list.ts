import { Readable } from "node:stream";
import { chunk } from "es-toolkit";
import type { Locale } from "@/lib/messages";
import type { Page, PageInput } from "@/lib/schemas/common";
import type { ResultFilter, RunResult } from "@/lib/schemas/result";
import { sievesOf } from "./find/conditions";
import { cursorOf, markOf, type Hit } from "./find/order";
import { walk } from "./find/walk";
import { rowsToRead } from "./pace";
import { readResults, type PlacedResult } from "./read";
import { runSource, type RunSource, type TaskSource } from "./source";

/** Who is asking. Without a signal, the search goes on to its end. */
export type Reader = { locale: Locale; signal?: AbortSignal };

/** A full page, or all that is left. It looks for one more, so that the last page is known as such. */
export async function firstPage(batches: AsyncIterable<Hit[]>, limit: number): Promise<Page<Hit>> {
  const hits: Hit[] = [];
  for await (const batch of batches) {
    hits.push(...batch.slice(0, limit + 1 - hits.length));
    if (hits.length > limit) return { items: hits.slice(0, limit), nextCursor: cursorOf(hits[limit - 1]) };
  }
  return { items: hits, nextCursor: null };
}

/** The hits of one run, whole, a few at a time. */
async function* readHits(
  task: TaskSource,
  run: RunSource,
  batches: AsyncIterable<Hit[]> | Hit[][],
  locale: Locale,
): AsyncIterable<PlacedResult[]> {
  const address = ({ position, repeat }: Hit | PlacedResult): string => `${position} ${repeat}`;
  for await (const hits of batches) {
    for (const some of chunk(hits, rowsToRead(task, run))) {
      const positions = some.map(({ position }) => position);
      const results = await readResults(task, run, positions, locale);
      const byAddress = new Map(results.map((result) => [address(result), result]));
      yield some.flatMap((hit) => byAddress.get(address(hit)) ?? []);
    }
  }
}

export async function listResults(
  { id, limit, cursor, ...filter }: { id: string } & PageInput & ResultFilter,
  { locale, signal }: Reader,
): Promise<Page<RunResult>> {
  const { task, run } = await runSource(id);
  const hits = walk({ task, sieves: sievesOf(task, [run], filter), filter, after: markOf(cursor), signal });
  const page = await firstPage(hits, limit);
  const items: RunResult[] = [];
  for await (const results of readHits(task, run, [page.items], locale)) items.push(...results);
  return { items, nextCursor: page.nextCursor };
}

/** All of a run's results, in order. The next ones are read while the caller writes these. */
export function scanResults(task: TaskSource, run: RunSource, locale: Locale): AsyncIterable<PlacedResult[]> {
  const filter = { sort: "index" } as const;
  const hits = walk({ task, sieves: sievesOf(task, [run], filter), filter, after: null });
  return Readable.from(readHits(task, run, hits, locale), { highWaterMark: 2 });
}
