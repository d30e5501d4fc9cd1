import { runNode } from "./run.js";

// `generate` never runs the schema engine, but Prisma tries to download it unless this names a file that exists.
runNode(["node_modules/prisma/build/index.js", "generate", "--schema", "prisma/schema", "--no-hints"], {
  PRISMA_SCHEMA_ENGINE_BINARY: process.execPath,
});
