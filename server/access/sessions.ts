import { db } from "@/server/db";
import { daysFromNow } from "./tokens";

export const SESSION_DAYS = 30;

export async function startSession(email: string): Promise<string> {
  await db().session.deleteMany({ where: { expiresAt: { lt: new Date() } } });
  const data = { user: { connect: { email } }, expiresAt: daysFromNow(SESSION_DAYS) };
  return (await db().session.create({ data })).id;
}

export async function endSession(id: string): Promise<void> {
  await db().session.deleteMany({ where: { id } });
}
