import fs from "node:fs";
import { PGlite } from "@electric-sql/pglite";
import { NodeFS } from "@electric-sql/pglite/nodefs";
import { syncPath } from "./sync";

type OpenFile = { nfd?: number; node: unknown };
type EmscriptenFs = { stream_ops: { fsync?: (file: OpenFile) => number }; realPath: (node: unknown) => string };

/** Emscripten's file system has no fsync of its own, and silently skips it. */
class SyncingFs extends NodeFS {
  override async init(...args: Parameters<NodeFS["init"]>): ReturnType<NodeFS["init"]> {
    const { emscriptenOpts } = await super.init(...args);
    emscriptenOpts.preRun!.push((module) => {
      const { NODEFS } = module as unknown as { NODEFS: EmscriptenFs };
      NODEFS.stream_ops.fsync = (file) => {
        if (file.nfd === undefined) syncPath(NODEFS.realPath(file.node));
        else fs.fsyncSync(file.nfd);
        return 0;
      };
    });
    return { emscriptenOpts };
  }
}

const SETTINGS = {
  // The default, fdatasync, does nothing in this build.
  wal_sync_method: "fsync",
  // The operating system caches the files too, outside the process's memory.
  shared_buffers: "32MB",
  wal_buffers: "4MB",
  maintenance_work_mem: "16MB",
  default_statistics_target: "10",
  TimeZone: "UTC",
};

const START_PARAMS = [
  ...PGlite.defaultStartParams,
  ...Object.entries(SETTINGS).flatMap(([name, value]) => ["-c", `${name}=${value}`]),
];

/** PGlite with fsync switched back on: "-F" is what turns it off. */
export function openDurable(dir: string): Promise<PGlite> {
  const startParams = START_PARAMS.filter((parameter) => parameter !== "-F");
  return PGlite.create({ fs: new SyncingFs(dir), startParams });
}

/** PGlite as it ships, unpacked from an empty database, which takes a quarter of the time of creating one. */
export function openThrowaway(dir: string, template: string): Promise<PGlite> {
  return PGlite.create(dir, { startParams: START_PARAMS, loadDataDir: new Blob([fs.readFileSync(template)]) });
}
