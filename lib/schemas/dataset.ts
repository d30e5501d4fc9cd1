import { findKey } from "es-toolkit";
import { z } from "zod";
import { id, listInput, name, pageInput, text } from "./common";
import { message, row, tool } from "./row";

export const MB = 2 ** 20;

export const LIMITS = {
  rows: 1_000_000,
  rowBytes: MB,
  fileBytes: 2048 * MB,
  workbookBytes: 30 * MB,
  unpackedBytes: 300 * MB,
  columns: 1000,
  name: 100,
};

export const DATASET_TYPES = ["evaluation", "inference_result", "training"] as const;
export const datasetType = z.enum(DATASET_TYPES);
export type DatasetType = z.infer<typeof datasetType>;

export const datasetName = name(LIMITS.name);

export const dataset = z.object({
  id: z.string(),
  name: z.string(),
  type: datasetType,
  /** The number of the current version, which the counts and keys below describe. */
  version: z.int(),
  rowCount: z.int(),
  referenceCount: z.int(),
  metadataKeys: z.array(z.string()),
  createdAt: z.date(),
  updatedAt: z.date(),
});
export type Dataset = z.infer<typeof dataset>;

export const datasetListInput = listInput.extend({ type: z.array(datasetType).optional() });
export type DatasetListInput = z.infer<typeof datasetListInput>;

/** The current version when left out. */
export const versionNumber = z.int().min(1).max(1e9).optional();

export const rowListInput = pageInput.extend({
  id,
  version: versionNumber,
  /** Cuts every text to this many characters, for a table. */
  shorten: z.int().min(1).optional(),
});
export type RowListInput = z.infer<typeof rowListInput>;

export const datasetRow = row.extend({ index: z.int() });
export type DatasetRow = z.infer<typeof datasetRow>;

export const versionSummary = dataset
  .pick({ rowCount: true, referenceCount: true, metadataKeys: true, createdAt: true })
  .extend({ number: z.int() });
export type VersionSummary = z.infer<typeof versionSummary>;

/** `version` is the one in which `index` was read: the change is refused if the dataset has moved on from it. */
export const rowAddress = z.object({ id, index: z.int().min(0).max(LIMITS.rows), version: versionNumber });
export type RowAddress = z.infer<typeof rowAddress>;

/** A `prompt`, or else `messages`, of which a final assistant message is the reference. */
export const typedRow = z.object({
  prompt: z.string().optional(),
  messages: z.array(message).optional(),
  tools: z.array(tool).nullish(),
  completion: z.string().nullish(),
  output: z.string().nullish(),
  context: z.string().nullish(),
  metadata: row.shape.metadata.optional(),
});
export type TypedRow = z.infer<typeof typedRow>;

export const typedRows = z.array(typedRow).min(1).max(1000);
export const typedDataset = z.object({ name: datasetName, type: datasetType.default("evaluation"), rows: typedRows });

export const overlap = z.object({
  /** The rows whose prompt is in any training set. */
  rowCount: z.int(),
  trainingSets: z.array(dataset.pick({ id: true, name: true, rowCount: true })),
});
export type Overlap = z.infer<typeof overlap>;

const FORMATS = {
  workbook: [".xlsx", ".xlsm"],
  delimited: [".csv", ".tsv", ".txt"],
  lines: [".jsonl", ".ndjson"],
  json: [".json"],
};
export const FILE_EXTENSIONS = Object.values(FORMATS).flat();

export function formatOf(filename: string): keyof typeof FORMATS | undefined {
  return findKey(FORMATS, (extensions) => extensions.some((end) => filename.trim().toLowerCase().endsWith(end)));
}

export const ENCODINGS = ["utf-8", "gb18030", "shift_jis", "windows-1252"] as const;

/** How to read a file. */
export const fileOptions = z.object({
  type: datasetType.default("evaluation"),
  /** Its extension gives the format. */
  filename: text(500),
  encoding: text(40).optional(),
  sheet: text(100).optional(),
  /** The file's own names for these columns. */
  promptColumn: text(500).optional(),
  completionColumn: text(500).optional(),
  outputColumn: text(500).optional(),
});
export type FileOptions = z.infer<typeof fileOptions>;

/** What a column can mean. */
export const FIELDS = ["prompt", "messages", "tools", "completion", "output", "metadata"] as const;
export type Field = (typeof FIELDS)[number];

/** A workbook's sheets, and the one that was read. */
const sheets = { sheets: z.array(z.string()), sheet: z.string().nullable() };

export const importedDataset = dataset.extend({
  ...sheets,
  /** The first lines at which a quoted cell looks like several rows, joined by two stray quotes. */
  mergedLines: z.array(z.int()),
});
export type ImportedDataset = z.infer<typeof importedDataset>;

export const preview = z.object({
  ...sheets,
  columns: z.array(z.object({ name: z.string(), field: z.enum(FIELDS) })),
  /** Texts inside JSON columns, which can be chosen too. */
  nested: z.array(z.string()),
  rows: z.array(z.array(z.string())),
  problem: z.string().nullable(),
});
export type Preview = z.infer<typeof preview>;
