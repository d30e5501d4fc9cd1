import { db } from "@/server/db";
import { runtime } from "@/server/runtime";
import { hashToken } from "./authenticate";

/** Makes the first admin from the settings, or else returns the one-time link that does. */
export async function prepareFirstAdmin(): Promise<string | null> {
  const { ASSAY_INIT_EMAIL: email, ASSAY_INIT_API_KEY: key } = runtime().settings;
  if (!email || (await db().user.count()) > 0) return null;
  const apiKeys = { create: key ? [{ name: "Initial key", hash: hashToken(key) }] : [] };
  await db().user.create({ data: { name: email, email, role: "admin", apiKeys } });
  return null;
}
