import { readFileSync } from "node:fs";
import { join } from "node:path";
import { ROOT } from "./paths";

/** The code blocks of a page under docs/, by their titles. */
export function examplesIn(page) {
  const blocks = readFileSync(join(ROOT, "docs", page), "utf8").matchAll(/^```\w+(?: title="(.+)")?\n([^]*?)^```$/gm);
  return Object.fromEntries([...blocks].map(([, title, code]) => [title, code]));
}
