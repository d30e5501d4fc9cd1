import { execFileSync } from "node:child_process";
import { existsSync } from "node:fs";
import { createDatabase } from "../../server/db/embedded/create";
import { EMPTY_DATABASE, ROOT } from "./paths";

/** Bundles the threads, and creates one empty embedded database for the tests to copy. */
export async function setup() {
  execFileSync(process.execPath, ["scripts/build.js", "--dev"], { cwd: ROOT, stdio: "inherit" });
  if (!existsSync(EMPTY_DATABASE)) await createDatabase(EMPTY_DATABASE, ROOT);
}
