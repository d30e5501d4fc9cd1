import { execFileSync } from "node:child_process";
import { existsSync, mkdtempSync, renameSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { Worker } from "node:worker_threads";
import { once } from "node:events";
import { EMPTY_DATABASE, ROOT } from "./paths";

/** Bundles the threads, and creates one empty embedded database for the tests to copy. */
export async function setup() {
  execFileSync(process.execPath, ["scripts/build.js", "--dev"], { cwd: ROOT, stdio: "inherit" });
  if (existsSync(EMPTY_DATABASE)) return;
  const scratch = mkdtempSync(join(tmpdir(), "assay-test-"));
  await once(new Worker(join(ROOT, "dist/create.worker.js"), { workerData: join(scratch, "database") }), "exit");
  renameSync(join(scratch, "database"), EMPTY_DATABASE);
  rmSync(scratch, { recursive: true });
}
