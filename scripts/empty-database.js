// Packs the empty database from which `assay run` starts a throwaway installation.
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { PGlite } from "@electric-sql/pglite";
import { root } from "./run.js";

const archive = await (await PGlite.create()).dumpDataDir("gzip");
writeFileSync(join(root, "dist/empty-database.tgz"), Buffer.from(await archive.arrayBuffer()));
process.exit(0);
