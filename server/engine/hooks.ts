// Where other features meet the engine. Each of these may be called twice, and by any process.
import { openAnnotation } from "@/server/annotation/open";
import { watchAnnotation } from "@/server/annotation/watch";
import { sweepHiddenDatasets } from "@/server/datasets/hidden";
import { refreshLeaderboardsOf } from "@/server/leaderboards/standings";
import { sweepHiddenTasks } from "@/server/tasks/delete";

/** The task has its outputs and automatic scores, and people have the rest to give. */
export async function beforeAnnotation(taskId: string): Promise<void> {
  await openAnnotation(taskId);
}

export async function afterTaskEnded(taskId: string): Promise<void> {
  await refreshLeaderboardsOf(taskId);
}

/** Every minute under Inngest; every few seconds otherwise. One that fails does not stop the others. */
export const chores: Record<string, () => Promise<unknown>> = {
  "watch annotation": watchAnnotation,
  "sweep hidden datasets": sweepHiddenDatasets,
  "sweep hidden tasks": sweepHiddenTasks,
};
