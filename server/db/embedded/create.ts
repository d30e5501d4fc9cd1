import { execFile } from "node:child_process";
import { mkdir, mkdtemp, readdir, rename, rm } from "node:fs/promises";
import { dirname, join } from "node:path";
import { promisify } from "node:util";
import { syncPath } from "./sync";

/** Creates the database under another name and then moves it, so that an interrupted first start leaves no half of one. */
export async function createDatabase(dir: string, root: string): Promise<void> {
  const drafts = `${dir}.new`;
  await rm(drafts, { recursive: true, force: true, maxRetries: 5 });
  await mkdir(drafts);
  // An interrupted start's process may still be writing to its own draft.
  const draft = await mkdtemp(join(drafts, "draft-"));
  await promisify(execFile)(process.execPath, [join(root, "dist/initdb.worker.js"), draft]);
  for (const path of [...(await readdir(draft, { recursive: true })), "."]) syncPath(join(draft, path));
  await rename(draft, dir);
  syncPath(dirname(dir));
  await rm(drafts, { recursive: true, force: true, maxRetries: 5 });
}
