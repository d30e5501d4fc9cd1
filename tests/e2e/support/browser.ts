import { execSync } from "node:child_process";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";

const NAMES = ["chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome"];

export const systemBrowser = NAMES.flatMap((name) =>
  process.env.PATH.split(delimiter).map((folder) => join(folder, name)),
).find(existsSync);

export default function installBrowser() {
  if (!systemBrowser) execSync("npx playwright install --only-shell chromium", { stdio: "inherit" });
}
