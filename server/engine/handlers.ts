// The orchestration, written once. It uses only `step.run` and `step.sendEvent`, which both drivers give.
import { problem } from "@/lib/problem";
import { db } from "@/server/db";
import { log } from "@/server/runtime";
import { endTask, UNFINISHED } from "./end";
import { chores } from "./hooks";
import { nextBatches, plan } from "./plan";
import { settle } from "./settle";
import { work, type TurnEnd } from "./work";

export type TaskEvent = { name: "assay/task.started"; data: { taskId: string } };
export type BatchEvent = { name: "assay/batch.started"; data: { taskId: string; number: number; lanes: number } };
export type EngineEvent = TaskEvent | BatchEvent;

export type Step = {
  run<Value>(id: string, work: () => Promise<Value>): Promise<Value>;
  sendEvent(id: string, events: EngineEvent[]): Promise<unknown>;
};

/** Inngest allows a run 1,000 steps. A batch that needs more is picked up again as stalled. */
const MOST_TURNS = 990;

async function startOrSettle(step: Step, taskId: string, lanes: number, batches: number[]): Promise<void> {
  if (batches.length === 0) return void (await step.run("settle", () => settle(taskId)));
  await step.sendEvent(
    "start",
    batches.map((number) => ({ name: "assay/batch.started", data: { taskId, number, lanes } })),
  );
}

export async function runTask({ taskId }: TaskEvent["data"], step: Step): Promise<void> {
  const { lanes, batches } = await step.run("plan", () => plan(taskId));
  await startOrSettle(step, taskId, lanes, batches);
}

export async function runBatch({ taskId, number, lanes }: BatchEvent["data"], step: Step): Promise<void> {
  let end: TurnEnd = "more";
  for (let turn = 0; end === "more" && turn < MOST_TURNS; turn += 1)
    end = await step.run(`work ${turn}`, () => work(taskId, number));
  const next = end === "done" ? await step.run("next", () => nextBatches({ id: taskId, lanes }, number)) : [];
  await startOrSettle(step, taskId, lanes, next);
}

/** A step has failed all its retries. */
export async function giveUp(taskId: string, error: unknown): Promise<void> {
  log().error(error, `Task ${taskId} could not go on`);
  await endTask(taskId, "FAILED", problem("engine.failures.internal"));
}

/** Events for the unfinished tasks that nobody has worked on for this long. */
export async function stalledTasks(quietMs: number): Promise<TaskEvent[]> {
  const since = { lte: new Date(Date.now() - quietMs) };
  const tasks = await db().task.findMany({
    where: {
      status: UNFINISHED,
      stage: { not: "annotating" },
      OR: [{ workedAt: since }, { workedAt: null, createdAt: since }],
    },
    orderBy: { createdAt: "asc" },
    select: { id: true },
  });
  return tasks.map(({ id }) => ({ name: "assay/task.started", data: { taskId: id } }));
}

const STALLED_MS = 90_000;

export async function tick(step: Step): Promise<void> {
  const stalled = await step.run("find stalled tasks", () => stalledTasks(STALLED_MS));
  if (stalled.length > 0) await step.sendEvent("start them again", stalled);
  await step.run("chores", async () => {
    await Promise.all(
      Object.entries(chores).map(([name, chore]) =>
        chore().catch((error: unknown) => log().error(error, `Chore failed: ${name}`)),
      ),
    );
  });
}
