import { db } from "@/server/db";

/** The names of the schedules that use this dataset, dimension or model, which then cannot be deleted. */
export async function schedulesUsing(id: string): Promise<string[]> {
  const schedules = await db().schedule.findMany({ where: { uses: { has: id } }, select: { name: true } });
  return schedules.map(({ name }) => name);
}
