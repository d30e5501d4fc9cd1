import { LIMITS, type FileOptions } from "@/lib/schemas/dataset";
import type { Row } from "@/lib/schemas/row";
import { tooLarge } from "@/server/api/refusals";
import { fieldsFor } from "./columns";
import { decode } from "./decode";
import { atLine } from "./entry";
import { readJsonLines } from "./json-lines";
import { toRow } from "./to-row";
import { atMost, type Upload } from "./upload";

export async function* rowsIn(upload: Upload, options: FileOptions): AsyncIterable<Row[]> {
  const fieldOf = fieldsFor(options);
  const bytes = atMost(upload, LIMITS.fileBytes, tooLarge("datasets.problems.fileTooLarge"));
  for await (const entries of readJsonLines(decode(bytes, options.encoding))) {
    yield entries.map(({ line, values }) => {
      try {
        return toRow(values, options.type, fieldOf);
      } catch (error) {
        throw atLine(line, error);
      }
    });
  }
}
