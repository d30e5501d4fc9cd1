import type { SharedEntry } from "@/lib/schemas/leaderboard";

/** A run's name, with its task's where another run has the same. */
export function labelOf({ runName, taskName }: SharedEntry, all: SharedEntry[]): string {
  return all.filter((entry) => entry.runName === runName).length > 1 ? `${runName} (${taskName})` : runName;
}
