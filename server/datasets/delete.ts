import { conflict, found } from "@/server/api/refusals";
import { db } from "@/server/db";
import { DISCARDED, startPurge } from "./hidden";

const NAMES_SHOWN = 5;

export async function deleteDataset(id: string): Promise<void> {
  await db().$transaction(async (tx) => {
    // The lock waits for a task that is being created on it.
    const locked = await tx.$queryRaw<
      unknown[]
    >`SELECT id FROM "Dataset" WHERE id = ${id} AND "hiddenAt" IS NULL FOR UPDATE`;
    found(locked[0], "dataset");
    const tasks = await tx.task.findMany({
      where: { hiddenAt: null, runs: { some: { datasetId: id } } },
      select: { name: true },
      orderBy: { createdAt: "desc" },
    });
    if (tasks.length > 0) {
      const names = tasks.slice(0, NAMES_SHOWN).map(({ name }) => `“${name}”`);
      throw conflict("datasets.problems.inUse", { count: tasks.length, names: names.join(", ") });
    }
    await tx.dataset.update({ where: { id }, data: { hiddenAt: DISCARDED } });
  });
  startPurge(id);
}
