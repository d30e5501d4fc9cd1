import fs from "node:fs";

export function syncPath(path: string): void {
  // Windows cannot flush a folder, nor a file that is open only for reading.
  const isFolder = fs.statSync(path).isDirectory();
  if (isFolder && process.platform === "win32") return;
  const descriptor = fs.openSync(path, isFolder ? "r" : "r+");
  try {
    fs.fsyncSync(descriptor);
  } finally {
    fs.closeSync(descriptor);
  }
}
