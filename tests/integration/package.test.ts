import { readdirSync } from "node:fs";
import { isBuiltin } from "node:module";
import { join } from "node:path";
import { build } from "esbuild";
import { expect, test } from "vitest";
import manifest from "../../package.json" with { type: "json" };
import { ROOT } from "../support/paths";

/** Peers of next and of trpc-to-openapi. */
const PEERS = ["react", "react-dom", "zod-openapi"];

test("an install brings what the command and its threads import, and nothing that only the pages bundle", async () => {
  const dist = join(ROOT, "dist");
  const entryPoints = readdirSync(dist).flatMap((file) => (file.endsWith(".js") ? join(dist, file) : []));
  const options = { bundle: true, external: ["*"], platform: "node", format: "esm", write: false, metafile: true };
  const { metafile } = await build({ ...options, entryPoints, outdir: "unwritten" });
  const imported = Object.values(metafile.inputs)
    .flatMap(({ imports }) => imports.map(({ path }) => path))
    .filter((path) => !isBuiltin(path) && !/^[.<]/.test(path))
    .map((path) => /^(@[^/]+\/)?[^/]+/.exec(path)[0]);
  expect(Object.keys(manifest.dependencies).sort()).toEqual([...new Set([...imported, ...PEERS])].sort());
});
