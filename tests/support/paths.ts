import { tmpdir } from "node:os";
import { join } from "node:path";
import manifest from "../../package.json" with { type: "json" };

export const ROOT = join(import.meta.dirname, "../..");

export const EMPTY_DATABASE = join(tmpdir(), `assay-empty-database-${manifest.dependencies["@electric-sql/pglite"]}`);
