import { sumBy } from "es-toolkit";
import { isJudged, isManual, needsReference } from "@/lib/grading/config";
import { costOf, type ModelSnapshot } from "@/lib/schemas/model";
import type { TaskEstimate } from "@/lib/schemas/task";
import type { TaskInput } from "@/lib/schemas/task-input";
import { variablesIn } from "@/lib/template";
import { sql } from "@/server/db";
import { totalOf } from "./present";
import { resolveTask, type ResolvedDimension, type ResolvedRun } from "./resolve";

/** Guesses, in tokens, until a task has shown better. */
const USUAL_OUTPUT = 300;
const USUAL_VERDICT = 120;
/** What Assay adds to a scorer prompt. */
const INSTRUCTION = 100;

/** As datasets count them. */
const tokensIn = (text: string | null): number => Buffer.byteLength(text ?? "") / 4;

/** The mean length of a model's replies in its latest runs, preferring those on the same dataset. */
async function pastLength(
  model: ModelSnapshot,
  role: "contender" | "judge",
  datasetId: string,
): Promise<number | null> {
  const [calls, tokens] =
    role === "judge"
      ? [`judges/${model.id}/calls`, `judges/${model.id}/outputTokens`]
      : ["answers/count", "answers/outputTokens"];
  const [{ length }] = await sql<{ length: number | null }>(
    `SELECT sum(tokens) / sum(calls) AS length FROM (
       SELECT (tally -> $1)::float8 AS calls, coalesce((tally -> $2)::float8, 0) AS tokens,
              rank() OVER (ORDER BY "datasetId" = $4 DESC) AS likeness
       FROM "Run" JOIN "Task" task ON task.id = "taskId"
       WHERE ($3::text IS NULL OR "modelId" = $3) AND (tally -> $1)::float8 > 0
       ORDER BY likeness, task."createdAt" DESC LIMIT 5) latest
     WHERE likeness = 1`,
    [calls, tokens, role === "judge" ? null : model.id, datasetId],
  );
  return length;
}

/** A row's mean tokens, by the variable that stands for them. */
type Sizes = Record<"prompt" | "messages" | "completion" | "output", number>;

function judgeInput({ config }: ResolvedDimension, sizes: Sizes): number {
  if (isManual(config))
    return INSTRUCTION + tokensIn(config.guideline) + sizes.messages + sizes.completion + 2 * sizes.output;
  if (!isJudged(config)) return sizes.output + sizes.completion;
  return (
    INSTRUCTION + tokensIn(config.prompt) + sumBy(variablesIn(config.prompt), (name) => sizes[name as keyof Sizes] ?? 0)
  );
}

export async function estimateTask(input: TaskInput): Promise<TaskEstimate> {
  const { runs, dimensions, pkJudge } = await resolveTask(input);
  let fromHistory = true;

  async function lengthOf(
    model: ModelSnapshot,
    role: "contender" | "judge",
    run: ResolvedRun,
    guess: number,
  ): Promise<number> {
    if (model.kind === "embedding") return 0;
    const past = await pastLength(model, role, run.version.datasetId);
    fromHistory &&= past !== null;
    return Math.min(past ?? guess, model.parameters.maxTokens ?? Infinity);
  }

  async function estimateRun(run: ResolvedRun): Promise<{ inference: number | null; judge: number | null }> {
    const { model, version } = run;
    const results = run.rows * input.repeats;
    const [prompt, completion, stored] = [version.promptTokens, version.completionTokens, version.outputTokens].map(
      (tokens) => tokens / version.rowCount,
    );
    const output = model ? await lengthOf(model, "contender", run, Math.max(USUAL_OUTPUT, completion)) : stored;
    const inputTokens = prompt + tokensIn(run.systemPrompt) + tokensIn(run.template);

    const judging = dimensions.map(async (dimension) => {
      const judge = isManual(dimension.config) ? pkJudge : dimension.model;
      if (!judge) return 0;
      // In PK a run meets each other run in both orders, and pays for half of each call.
      const share = isManual(dimension.config)
        ? runs.length - 1
        : needsReference(dimension.config)
          ? version.referenceCount / version.rowCount
          : 1;
      const usage = {
        inputTokens: results * share * judgeInput(dimension, { prompt, messages: prompt, completion, output }),
        outputTokens: results * share * (await lengthOf(judge, "judge", run, USUAL_VERDICT)),
      };
      return costOf(judge, usage);
    });
    return {
      inference: model ? costOf(model, { inputTokens: results * inputTokens, outputTokens: results * output }) : 0,
      judge: totalOf(await Promise.all(judging)),
    };
  }

  const costs = await Promise.all(runs.map(estimateRun));
  return {
    cost: {
      inference: totalOf(costs.map(({ inference }) => inference)),
      judge: totalOf(costs.map(({ judge }) => judge)),
    },
    results: sumBy(runs, ({ rows }) => rows * input.repeats),
    fromHistory,
  };
}
