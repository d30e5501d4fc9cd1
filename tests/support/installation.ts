import { randomBytes } from "node:crypto";
import { cpSync, existsSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import pg from "pg";
import { EMPTY_DATABASE } from "./paths";

export const ADMIN = {
  email: "admin@example.com",
  password: "a-long-test-password",
  apiKey: "test-admin-key-0123456789abcdef",
};

async function onPostgres(statement) {
  const client = new pg.Client(process.env.TEST_DATABASE_URL);
  await client.connect();
  await client.query(statement).finally(() => client.end());
}

/** The environment of a new, empty installation: embedded, or on the PostgreSQL server at TEST_DATABASE_URL. */
export async function newInstallation({ postgres = Boolean(process.env.TEST_DATABASE_URL) } = {}) {
  const dataDir = mkdtempSync(join(tmpdir(), "assay-test-"));
  const name = `assay_test_${randomBytes(6).toString("hex")}`;
  if (postgres) await onPostgres(`CREATE DATABASE ${name}`);
  else if (existsSync(EMPTY_DATABASE)) cpSync(EMPTY_DATABASE, join(dataDir, "database"), { recursive: true });
  return {
    env: {
      ASSAY_DATA_DIR: dataDir,
      DATABASE_URL: postgres ? new URL(`/${name}`, process.env.TEST_DATABASE_URL).href : "",
      ASSAY_SECRET: "test-secret-0123456789abcdef0123456789",
      ASSAY_INIT_EMAIL: ADMIN.email,
      ASSAY_INIT_PASSWORD: ADMIN.password,
      ASSAY_INIT_API_KEY: ADMIN.apiKey,
      ASSAY_LOG_LEVEL: "error",
    },
    async remove() {
      if (postgres) await onPostgres(`DROP DATABASE ${name} WITH (FORCE)`);
      rmSync(dataDir, { recursive: true, force: true });
    },
  };
}
