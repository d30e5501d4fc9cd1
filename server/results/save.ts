import { groupBy } from "es-toolkit";
import type { Dataset } from "@/lib/schemas/dataset";
import type { QuestionFilter } from "@/lib/schemas/result";
import type { Row } from "@/lib/schemas/row";
import { isFinal } from "@/lib/schemas/task";
import { conflict, invalid } from "@/server/api/refusals";
import { createDataset } from "@/server/datasets/create";
import { readRows } from "@/server/datasets/rows";
import { walkQuestions } from "./find/questions";
import { scanResults } from "./list";
import { runSource, runsIn, taskSource } from "./source";

/** A failed result is left out: as an empty output it would be graded, and an error is never a score. */
export async function saveOutputs({ id, name }: { id: string; name: string }): Promise<Dataset> {
  const { task, run } = await runSource(id);
  if (!isFinal(task.status)) throw conflict("results.problems.notEnded");
  if (run.tally.ok === 0) throw conflict("results.problems.noOutputs");
  async function* rows(): AsyncIterable<Row[]> {
    for await (const results of scanResults(task, run, "en")) yield results.filter(({ output }) => output !== null);
  }
  return createDataset({ name, type: "inference_result" }, rows(), run.version.metadataKeys);
}

/** The questions that a filter shows, once each and in its order, without their outputs. */
export async function saveQuestions({
  id,
  name,
  ...filter
}: { id: string; name: string } & QuestionFilter): Promise<Dataset> {
  const task = await taskSource(id);
  async function* rows(): AsyncIterable<Row[]> {
    let isEmpty = true;
    for await (const hits of walkQuestions(task, filter, null)) {
      const byPlace = groupBy(hits, ({ place }) => place);
      const read = await Promise.all(
        task.runs.map(({ version, place }) => readRows(version, byPlace[place]?.map(({ position }) => position) ?? [])),
      );
      isEmpty = false;
      yield hits.map(({ place, position }) => ({ ...read[place].get(position)!, output: null, context: null }));
    }
    if (isEmpty) throw invalid("results.problems.noMatches");
  }
  return createDataset({ name, type: "evaluation" }, rows(), runsIn(task, filter.runId)[0].version.metadataKeys);
}
