import { createHash } from "node:crypto";
import { createReadStream, openAsBlob } from "node:fs";
import { basename, extname } from "node:path";
import { LIMITS, type Dataset, type DatasetType } from "@/lib/schemas/dataset";
import { shorten } from "@/lib/text";
import { withQuery, type Api } from "./api";
import type { DatasetEntry } from "./schema";

const HASH_LENGTH = 12;

async function hashOf(path: string, reading: object): Promise<string> {
  const hash = createHash("sha256").update(JSON.stringify([extname(path), reading]));
  for await (const bytes of createReadStream(path)) hash.update(bytes as Buffer);
  return hash.digest("hex").slice(0, HASH_LENGTH);
}

/**
 * An upload's name ends in a hash of its bytes and of how they are read.
 * So one of that name that is still at its first version holds the same rows, and is used again.
 */
export async function resolveDataset(api: Api, entry: DatasetEntry, type: DatasetType): Promise<string> {
  const { file, name: serverName, ...options } = entry;
  if (!file) return (await api.find<Dataset>("dataset", serverName!)).id;

  const filename = basename(file);
  const reading = { type, ...options };
  const name = `${shorten(filename, LIMITS.name - HASH_LENGTH - 2)} #${await hashOf(file, reading)}`;
  for await (const dataset of api.named<Dataset>("/datasets", name, { type })) {
    if (dataset.version === 1) return dataset.id;
  }
  const path = withQuery("/datasets/import", { name, filename, ...reading });
  const uploaded = await api.call<Dataset>("POST", path, await openAsBlob(file)).catch((cause: Error) => {
    throw new Error(`${filename}: ${cause.message}`, { cause });
  });
  return uploaded.id;
}
