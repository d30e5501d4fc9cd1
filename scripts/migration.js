// Compares the migrations with the schema, with no database server and no download.
//   node scripts/migration.js           fails if they differ
//   node scripts/migration.js NAME      writes what is missing as prisma/migrations/NAME, replacing one of that name
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import { PGlite } from "@electric-sql/pglite";
import { bindMigrationAwareSqlAdapterFactory } from "@prisma/driver-adapter-utils";
import * as bindings from "@prisma/schema-engine-wasm/schema_engine_bg";
import { PrismaPGlite } from "pglite-prisma-adapter";
import { root } from "./run.js";

const [name] = process.argv.slice(2);
const schemaDir = join(root, "prisma/schema");
const migrationsDir = join(root, "prisma/migrations");

async function startEngine(files, database) {
  const packageDir = dirname(createRequire(import.meta.url).resolve("@prisma/schema-engine-wasm"));
  const wasm = readFileSync(join(packageDir, "schema_engine_bg.wasm"));
  const { instance } = await WebAssembly.instantiate(wasm, { "./schema_engine_bg.js": bindings });
  bindings.__wbg_set_wasm(instance.exports);
  instance.exports.__wbindgen_start();
  const datamodels = files.map(({ path, content }) => [path, content]);
  return bindings.SchemaEngine.new(
    { datamodels },
    () => {},
    bindMigrationAwareSqlAdapterFactory(new PrismaPGlite(database)),
  );
}

const database = await PGlite.create();
for (const earlier of readdirSync(migrationsDir).sort()) {
  if (earlier !== name) await database.exec(readFileSync(join(migrationsDir, earlier, "migration.sql"), "utf8"));
}

const files = readdirSync(schemaDir)
  .sort()
  .map((path) => ({ path, content: readFileSync(join(schemaDir, path), "utf8") }));
const engine = await startEngine(files, database);
const { stdout: script, exitCode: differs } = await engine.diff({
  from: { tag: "schemaDatasource", files, configDir: "." },
  to: { tag: "schemaDatamodel", files },
  script: true,
  exitCode: true,
  filters: { externalTables: [], externalEnums: [] },
});

if (name && differs) {
  mkdirSync(join(migrationsDir, name), { recursive: true });
  writeFileSync(join(migrationsDir, name, "migration.sql"), script);
} else if (differs) {
  console.error(`The migrations lack this:\n\n${script}`);
}
process.exit(differs && !name ? 1 : 0);
