import { runtime } from "@/server/runtime";
import { driverSlot } from "./driver";

export const ENGINE_LOCK = 41_552_901;

/** Any number of processes may work for Inngest, but the embedded driver must be alone on its database. */
async function claimDatabase(isShared: boolean): Promise<() => void> {
  const client = await runtime().pool.connect();
  const lock = isShared ? "pg_try_advisory_lock_shared" : "pg_try_advisory_lock";
  const { rows } = await client.query<{ held: boolean }>(`SELECT ${lock}($1) AS held`, [ENGINE_LOCK]);
  if (rows[0].held) return () => client.release(true);
  client.release();
  throw new Error("The database is in use by another Assay. To run several, give them all the INNGEST_* variables.");
}

/** Returns how to stop it. */
export async function startEngine(): Promise<() => Promise<void>> {
  const { DATABASE_URL, INNGEST_EVENT_KEY } = runtime().settings;
  const release = DATABASE_URL ? await claimDatabase(Boolean(INNGEST_EVENT_KEY)) : null;
  const driver = INNGEST_EVENT_KEY
    ? (await import("./drivers/inngest")).startInngest()
    : await (await import("./drivers/embedded")).startEmbedded();
  driverSlot().driver = driver;
  return () => driver.stop().finally(release);
}
