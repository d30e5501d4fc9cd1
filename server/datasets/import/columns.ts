import { memoize } from "es-toolkit";
import { FIELDS, type Field, type FileOptions } from "@/lib/schemas/dataset";

type Mapping = Pick<FileOptions, "type" | "promptColumn" | "completionColumn" | "outputColumn">;

/** What a column means; undefined for one that becomes metadata. */
export type FieldOf = (column: string) => Field | undefined;

/** Lets a sheet hold metadata whose name is a field's. */
export const METADATA_PREFIX = "metadata.";

export function normalize(column: string): string {
  return column.trim().toLowerCase();
}

export function fieldsFor({ type, promptColumn, completionColumn, outputColumn }: Mapping): FieldOf {
  // Choosing the Prompt or messages column is no change; choosing another takes the place of both.
  const prompt = ["prompt", "messages"].includes(normalize(promptColumn ?? "prompt")) ? undefined : promptColumn;
  const chosen: Partial<Record<Field, string>> = {
    prompt,
    messages: prompt && "",
    completion: completionColumn,
    output: outputColumn,
  };
  const fields = FIELDS.filter((field) => field !== "output" || type === "inference_result");
  // A choice outranks a column's own name, and an empty choice means none.
  return memoize(
    (column: string) =>
      fields.find((field) => chosen[field] && normalize(chosen[field]) === normalize(column)) ??
      fields.find((field) => chosen[field] === undefined && field === normalize(column)),
  );
}
