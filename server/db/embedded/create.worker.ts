// Creates the database under another name and then moves it, so that an interrupted first start leaves no half of one.
import { readdirSync, renameSync, rmSync } from "node:fs";
import { dirname, join } from "node:path";
import { workerData } from "node:worker_threads";
import { PGlite } from "@electric-sql/pglite";
import { syncPath } from "./durable";

const dir = workerData as string;
const draft = `${dir}.new`;

rmSync(draft, { recursive: true, force: true });
await (await PGlite.create(draft)).close();
for (const path of [...readdirSync(draft, { recursive: true, encoding: "utf8" }), "."]) syncPath(join(draft, path));
renameSync(draft, dir);
syncPath(dirname(dir));
process.exit(0);
