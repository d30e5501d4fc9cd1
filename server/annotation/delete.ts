import { db, sql } from "@/server/db";

const ITEMS_AT_ONCE = 2000;

/** Deletes a hidden task's items and labels in pieces. What is small goes with the task's own row. */
export async function deleteAnnotation(taskId: string): Promise<void> {
  for (const { id } of await db().worklist.findMany({ where: { taskId }, select: { id: true } })) {
    const { _max } = await db().annotationItem.aggregate({ where: { worklistId: id }, _max: { number: true } });
    for (let from = 0; from <= (_max.number ?? -1); from += ITEMS_AT_ONCE) {
      for (const table of ["AnnotationLabel", "AnnotationItem"]) {
        await sql(`DELETE FROM "${table}" WHERE "worklistId" = $1 AND number >= $2 AND number < $3`, [
          id,
          from,
          from + ITEMS_AT_ONCE,
        ]);
      }
    }
  }
}
