import { spawn } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:net";
import { until } from "./client";
import { newInstallation } from "./installation";
import { ROOT } from "./paths";

export async function freePort() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address();
  await once(server.close(), "close");
  return port;
}

/** The built app on a new installation. `env` overrides its settings; `printed()` is its output so far. */
export async function startServer(env = {}) {
  const installation = await newInstallation();
  const server = await serveOn({ ...installation.env, ...env });
  return { ...server, stop: () => server.stop().then(installation.remove) };
}

/** The built app with just these settings. */
export async function serveOn(env) {
  const port = env.PORT ?? (await freePort());
  const child = spawn(process.execPath, ["--v8-pool-size=0", "dist/assay.js", "serve"], {
    cwd: ROOT,
    env: { ...process.env, HOST: "127.0.0.1", PORT: port, ASSAY_PUBLIC_URL: "", ...env },
    stdio: ["ignore", "pipe", "inherit"],
  });
  const exited = once(child, "exit");
  let output = "";
  child.stdout.on("data", (text) => (output += text));

  await until(() => {
    if (child.exitCode !== null) throw new Error(`The server did not start:\n${output}`);
    return output.includes("is running at");
  }, 120);
  return {
    url: `http://127.0.0.1:${port}`,
    printed: () => output,
    pid: child.pid,
    async stop(signal = "SIGTERM") {
      child.kill(signal);
      await exited;
    },
  };
}
