// Runs as a process of its own: creating takes twice the memory of serving, and a thread's end gives only part back.
import { PGlite } from "@electric-sql/pglite";

await (await PGlite.create(process.argv[2])).close();
process.exit(0);
