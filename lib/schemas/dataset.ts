import { z } from "zod";
import { id, listInput, name, pageInput, text } from "./common";
import { row } from "./row";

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
