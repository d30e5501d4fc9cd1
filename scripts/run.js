import { spawnSync } from "node:child_process";
import { fileURLToPath } from "node:url";

export const root = fileURLToPath(new URL("..", import.meta.url));

const NO_TELEMETRY = { NEXT_TELEMETRY_DISABLED: "1", CHECKPOINT_DISABLE: "1" };

/** Runs a Node program from the project's root, and ends this one if it fails. */
export function runNode(args, env = {}) {
  const options = { cwd: root, stdio: ["ignore", 2, 2], env: { ...process.env, ...NO_TELEMETRY, ...env } };
  const { status } = spawnSync(process.execPath, args, options);
  if (status !== 0) process.exit(status ?? 1);
}
