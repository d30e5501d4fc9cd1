import { setTimeout as sleep } from "node:timers/promises";
import { clamp, noop, sumBy } from "es-toolkit";
import { isFinal, type Task } from "@/lib/schemas/task";
import { Unreachable, type Api } from "./api";
import { counted, plain } from "./reports/format";

const PLAIN_LINE_EVERY_MS = 10_000;
/** A task outlives a restart of its server, and so does the command. */
const PATIENCE_MS = 120_000;
const TERMINATE_WITHIN_MS = 10_000;
const BAR_WIDTH = 20;

function statusOf({ runs, progress, stage, secondsLeft, waitingReason }: Task): string {
  const errors = sumBy(runs, (run) => run.errors + run.scoreErrors);
  return [
    `${Math.floor(100 * progress)}%`,
    `${sumBy(runs, ({ done }) => done)} of ${sumBy(runs, ({ total }) => total)} results`,
    errors > 0 && counted(errors, "error"),
    secondsLeft && `${secondsLeft < 120 ? `${Math.ceil(secondsLeft)} s` : `${Math.round(secondsLeft / 60)} min`} left`,
    stage === "annotating" && "awaiting annotation",
    waitingReason && plain(waitingReason),
  ]
    .filter(Boolean)
    .join(", ");
}

/** One line that is redrawn on a terminal, and a line now and then anywhere else. */
function progressOn(output: NodeJS.WriteStream): { show: (task: Task) => void; clear: () => void } {
  if (output.isTTY && process.env.TERM !== "dumb") {
    const draw = (line: string): void => void output.write(`\r${line.slice(0, (output.columns || 80) - 1)}\x1b[K`);
    const barOf = (share: number): string => "█".repeat(Math.floor(BAR_WIDTH * share)).padEnd(BAR_WIDTH, "░");
    return { show: (task) => draw(`${barOf(task.progress)} ${statusOf(task)}`), clear: () => draw("") };
  }
  let shownAt = Date.now();
  function show(task: Task): void {
    if (Date.now() - shownAt < PLAIN_LINE_EVERY_MS) return;
    shownAt = Date.now();
    output.write(`${statusOf(task)}\n`);
  }
  return { show, clear: noop };
}

async function terminate(api: Api, id: string): Promise<Task> {
  const lastCalls = api.until(AbortSignal.timeout(TERMINATE_WITHIN_MS));
  // It is refused if it has just ended by itself.
  await lastCalls.call("POST", `/tasks/${id}/terminate`).catch(noop);
  const task = await lastCalls.get<Task>(`/tasks/${id}`).catch(noop);
  if (!task || !isFinal(task.status)) throw new Error(`Could not terminate task ${id}. It may still be running.`);
  return task;
}

/** The task once it has ended. An interruption terminates it. */
export async function follow(api: Api, started: Task, interrupted: AbortSignal): Promise<Task> {
  const progress = progressOn(process.stderr);
  const startedAt = Date.now();
  let [task, heardAt] = [started, startedAt];
  try {
    while (!isFinal(task.status)) {
      progress.show(task);
      try {
        await sleep(clamp((Date.now() - startedAt) / 20, 40, 1000), null, { signal: interrupted });
        task = await api.get<Task>(`/tasks/${task.id}`);
        heardAt = Date.now();
      } catch (error) {
        if (interrupted.aborted) return await terminate(api, task.id);
        if (!(error instanceof Unreachable) || Date.now() - heardAt > PATIENCE_MS) throw error;
        task = { ...task, waitingReason: error.message };
      }
    }
    return task;
  } finally {
    progress.clear();
  }
}
