import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { Readable } from "node:stream";
import { pipeline } from "node:stream/promises";
import { onTestFinished } from "vitest";
import { handleRest } from "@/server/api/rest";
import { ROOT } from "./paths";

/** Puts the REST API of the app in this process on a port, with no pages. `isDown()` makes it answer as a proxy would. */
export async function serveRest(isDown = () => false) {
  const server = createServer(async (incoming, outgoing) => {
    if (isDown()) return outgoing.writeHead(502).end();
    const { method, headers, url } = incoming;
    const body = method === "GET" ? undefined : Readable.toWeb(incoming);
    const response = await handleRest(
      new Request(`http://${headers.host}${url}`, { method, headers, body, duplex: "half" }),
    );
    outgoing.writeHead(response.status, Object.fromEntries(response.headers));
    await pipeline(response.body, outgoing).catch(() => {});
  });
  await once(server.listen(0, "127.0.0.1").unref(), "listening");
  return `http://127.0.0.1:${server.address().port}`;
}

/** A folder of this test's own that holds these files and has the command installed. It is also the home folder. */
export function project(files = {}, env = {}) {
  const dir = mkdtempSync(join(tmpdir(), "assay-test-"));
  onTestFinished(() => rmSync(dir, { recursive: true, force: true }));
  const bin = join(dir, "node_modules/.bin");
  mkdirSync(bin, { recursive: true });
  mkdirSync(join(dir, "tmp"));
  symlinkSync(join(ROOT, "dist/assay.js"), join(bin, "assay"));
  const write = (name, content) =>
    writeFileSync(join(dir, name), content.constructor === Object ? JSON.stringify(content) : content);
  for (const [name, content] of Object.entries(files)) write(name, content);

  /** Resolves to `{code, stdout, stderr}`; the promise also has the `child`. */
  function start(program, args, extra = {}) {
    const base = { PATH: bin + delimiter + process.env.PATH, HOME: dir, TMPDIR: join(dir, "tmp") };
    const child = spawn(program, args, { cwd: dir, env: { ...base, ...env, ...extra } });
    const printed = { stdout: "", stderr: "" };
    for (const name of Object.keys(printed))
      child[name].setEncoding("utf8").on("data", (text) => (printed[name] += text));
    return Object.assign(
      once(child, "close").then(([code]) => ({ code, ...printed })),
      { child },
    );
  }
  return {
    write,
    path: (name) => join(dir, name),
    assay: (args, extra) => start("assay", args, extra),
    shell: (script, extra) => start("bash", ["--norc", "-euo", "pipefail", "-c", script], extra),
  };
}
