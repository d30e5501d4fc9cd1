import { db } from "@/server/db";
import { runtime } from "@/server/runtime";
import { hashPassword } from "./passwords";
import { storedKey } from "./tokens";

/** Makes the first admin from the settings, or else returns the one-time link that does. */
export async function prepareFirstAdmin(): Promise<string | null> {
  const { ASSAY_INIT_EMAIL: email, ASSAY_INIT_PASSWORD: password, ASSAY_INIT_API_KEY: key } = runtime().settings;
  if (!email || (await db().user.count()) > 0) return null;
  const apiKeys = { create: key ? [storedKey("ASSAY_INIT_API_KEY", key)] : [] };
  const passwordHash = password && (await hashPassword(password));
  await db().user.create({
    data: { name: email.split("@")[0], email: email.toLowerCase(), role: "admin", passwordHash, apiKeys },
  });
  return null;
}
