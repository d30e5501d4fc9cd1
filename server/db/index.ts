import type { PoolClient } from "pg";
import { runtime } from "@/server/runtime";
import type { PrismaClient } from "./generated/client";

export function db(): PrismaClient {
  return runtime().prisma;
}

/** Runs one statement of SQL, for what is too slow or not possible through Prisma. */
export type Sql = <Row = unknown>(statement: string, values?: unknown[]) => Promise<Row[]>;

function sqlOn(client: Pick<PoolClient, "query">): Sql {
  return async (statement, values) => (await client.query(statement, values)).rows;
}

export const sql: Sql = (statement, values) => sqlOn(runtime().pool)(statement, values);

/** Keep it short, and use only the `sql` that it gives: the embedded database has one connection. */
export async function transaction<Value>(work: (sql: Sql) => Promise<Value>): Promise<Value> {
  const client = await runtime().pool.connect();
  let broken = false;
  try {
    await client.query("BEGIN");
    const value = await work(sqlOn(client));
    await client.query("COMMIT");
    return value;
  } catch (error) {
    await client.query("ROLLBACK").catch(() => (broken = true));
    throw error;
  } finally {
    client.release(broken);
  }
}
