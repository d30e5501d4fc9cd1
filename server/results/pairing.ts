import { LRUCache } from "lru-cache";
import { sql } from "@/server/db";
import { shared } from "@/server/runtime";
import type { Hit } from "./find/order";
import type { RunSource, TaskSource } from "./source";
import { resultsOf, selectIn, spansOf } from "./spans";

const BATCHES_AT_ONCE = 20;
const KEYS_KEPT = 1_500_000;

/** A question, and where one of the task's runs has it. */
export type Known = Pick<Hit, "key" | "position" | "place">;

type Positions = Map<number, number>;

async function readPositions(runId: string): Promise<Positions> {
  const byKey: Positions = new Map();
  for (let from = 0; ;) {
    const batches = await sql<{ number: number; positions: number[]; keys: number[] }>(
      `SELECT number, to_json(positions) AS positions, to_json(keys) AS keys FROM "Batch"
       WHERE "runId" = $1 AND number >= $2 ORDER BY number LIMIT $3`,
      [runId, from, BATCHES_AT_ONCE],
    );
    if (batches.length === 0) return byKey;
    for (const { positions, keys } of batches) keys.forEach((key, at) => byKey.set(key, positions[at]));
    from = batches.at(-1)!.number + 1;
  }
}

/** Where each of a run's questions is. Its plan never changes, so this is read once. */
async function positionsByKey(run: RunSource): Promise<Positions> {
  const kept = shared(
    "positions by key",
    () =>
      new LRUCache<string, Positions>({ maxSize: KEYS_KEPT, sizeCalculation: ({ size }) => size + 1, ttl: 600_000 }),
  );
  if (run.questions === null) return new Map();
  const positions = kept.get(run.id) ?? (await readPositions(run.id));
  kept.set(run.id, positions);
  return positions;
}

/** The positions in `run` of the hits' questions, by key. A question that it lacks is left out. */
export async function pairWith(task: TaskSource, run: RunSource, hits: Known[]): Promise<Positions> {
  const sameRows = ({ place }: Known): boolean => {
    const { datasetId, number } = task.runs[place].version;
    return datasetId === run.version.datasetId && number === run.version.number;
  };
  const paired: Positions = new Map(hits.filter(sameRows).map(({ key, position }) => [key, position]));
  const unpaired = (): Known[] => hits.filter(({ key }) => !paired.has(key));
  if (unpaired().length === 0) return paired;

  // Different files often list their questions in the same order, which saves reading the whole plan.
  const spans = spansOf(unpaired().map(({ position }) => position));
  const alongside = await selectIn<{ key: number; position: number }>(spans, "key, position", resultsOf(run.id));
  const near = new Map(alongside.map(({ key, position }) => [key, position]));
  const known = unpaired().every(({ key }) => near.has(key)) ? near : await positionsByKey(run);
  for (const { key } of unpaired()) if (known.has(key)) paired.set(key, known.get(key)!);
  return paired;
}
