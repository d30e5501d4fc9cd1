import { createHash } from "node:crypto";
import type { Role } from "@/lib/permissions";
import { db } from "@/server/db";

/** Who is asking: a person or a service account. */
export type Actor = { id: string; name: string; role: Role };

export function hashToken(token: string): string {
  return createHash("sha256").update(token).digest("hex");
}

export async function actorOf(headers: Headers): Promise<Actor | null> {
  const key = /^Bearer (.+)$/i.exec(headers.get("authorization") ?? "")?.[1];
  if (!key) return null;
  return db().user.findFirst({
    where: { removedAt: null, apiKeys: { some: { hash: hashToken(key) } } },
    select: { id: true, name: true, role: true },
  });
}
