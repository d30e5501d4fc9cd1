import { db } from "@/server/db";
import { daysFromNow } from "./tokens";

export const SESSION_DAYS = 30;

export async function startSession(userId: string): Promise<string> {
  await db().session.deleteMany({ where: { userId, expiresAt: { lt: new Date() } } });
  return (await db().session.create({ data: { userId, expiresAt: daysFromNow(SESSION_DAYS) } })).id;
}

export async function endSession(id: string): Promise<void> {
  await db().session.deleteMany({ where: { id } });
}
