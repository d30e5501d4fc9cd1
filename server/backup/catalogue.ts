import type { ClientBase } from "pg";
import type { Migration } from "@/server/db/migrate";

export type Table = { name: string; columns: { name: string; type: string; last: string | null }[] };

/** So that values print and read alike whatever the server's own settings, and nothing is cut short. */
export const EXACT_TEXT = `SET LOCAL DateStyle = 'ISO, YMD'; SET LOCAL TimeZone = 'UTC'; SET LOCAL extra_float_digits = 3;
  SET LOCAL statement_timeout = 0; SET LOCAL idle_in_transaction_session_timeout = 0`;

/** Others may keep things in the same schema. Ours are those that a migration names. */
function madeBy<Thing extends { name: string }>(migrations: Migration[], things: Thing[]): Thing[] {
  return things.filter(({ name }) => migrations.some(({ script }) => script.includes(`"${name}"`)));
}

export async function readTables(client: ClientBase, migrations: Migration[]): Promise<Table[]> {
  const { rows } = await client.query<Table>(
    `SELECT c.relname AS name, json_agg(json_build_object(
         'name', a.attname, 'type', format_type(a.atttypid, a.atttypmod), 'last',
         (SELECT last_value::text FROM pg_sequences
          WHERE format('%I.%I', schemaname, sequencename) = pg_get_serial_sequence(c.oid::regclass::text, a.attname))
       ) ORDER BY a.attnum) AS columns
     FROM pg_class c
       JOIN pg_namespace n ON n.oid = c.relnamespace AND n.nspname = current_schema()
       JOIN pg_attribute a ON a.attrelid = c.oid AND a.attnum > 0 AND NOT a.attisdropped AND a.attgenerated = ''
     WHERE c.relkind = 'r' GROUP BY c.relname ORDER BY c.relname`,
  );
  return madeBy(migrations, rows);
}

export async function readEnums(client: ClientBase, migrations: Migration[]): Promise<{ name: string }[]> {
  const { rows } = await client.query<{ name: string }>(
    `SELECT typname AS name FROM pg_type t JOIN pg_namespace n ON n.oid = t.typnamespace
     WHERE typtype = 'e' AND n.nspname = current_schema()`,
  );
  return madeBy(migrations, rows);
}

/** For each foreign key of these tables, the statements that drop it and add it again. */
export async function readForeignKeys(client: ClientBase, tables: Table[]): Promise<{ drop: string; add: string }[]> {
  const { rows } = await client.query<{ drop: string; add: string }>(
    `SELECT format('ALTER TABLE %s DROP CONSTRAINT %I', conrelid::regclass, conname) AS drop,
       format('ALTER TABLE %s ADD CONSTRAINT %I %s', conrelid::regclass, conname, pg_get_constraintdef(oid)) AS add
     FROM pg_constraint WHERE contype = 'f' AND conrelid IN (SELECT quote_ident(unnest($1::text[]))::regclass)`,
    [tables.map(({ name }) => name)],
  );
  return rows;
}
