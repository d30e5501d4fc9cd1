import { compact } from "es-toolkit";
import type { Person } from "@/lib/schemas/access";
import type { AuditAction, AuditEvent, AuditInput } from "@/lib/schemas/audit";
import type { Page } from "@/lib/schemas/common";
import { db } from "@/server/db";
import { containing, pageByCreation } from "@/server/db/paging";
import { log } from "@/server/runtime";

type NewEvent = Omit<AuditEvent, "id" | "createdAt" | "actorEmail" | "role"> & Partial<Pick<AuditEvent, "role">>;

/** Never throws: the change has been made, and its caller must be told so. */
export async function record(event: NewEvent): Promise<void> {
  try {
    await db().auditEvent.create({ data: event });
  } catch (error) {
    log().error({ err: error, event }, "Could not write to the audit log");
  }
}

/** For what a person does to their own account before they are signed in. */
export function recordOwn({ id, name, role }: Person, action: AuditAction, endpoint: string): Promise<void> {
  const subject = { subjectType: "person", subjectId: id, subjectName: name } as const;
  return record({
    actorId: id,
    actorName: name,
    action,
    endpoint,
    ...subject,
    role: action === "joined" ? role : null,
  });
}

export function listAuditEvents({ search, action, subjectType, ...page }: AuditInput): Promise<Page<AuditEvent>> {
  const text = containing(search);
  const matching = text ? { OR: [{ actorName: text }, { subjectName: text }] } : {};
  return pageByCreation(page, async (query) => {
    const where = { AND: [query.where, matching], action, subjectType };
    const events = await db().auditEvent.findMany({ ...query, where });
    const actors = await db().user.findMany({ where: { id: { in: compact(events.map(({ actorId }) => actorId)) } } });
    const emailOf = (actorId: string | null): string | null => actors.find(({ id }) => id === actorId)?.email ?? null;
    return events.map((event) => ({ ...event, actorEmail: emailOf(event.actorId) }) as AuditEvent);
  });
}
