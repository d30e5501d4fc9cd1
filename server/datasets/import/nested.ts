// In JSON, a value one level down can be chosen as a column: turns[0], or input.question.
import type { FileOptions } from "@/lib/schemas/dataset";
import { normalize } from "./columns";
import type { Entry } from "./entry";
import { isObject } from "./json-value";

export function nestedIn({ values }: Entry): Entry["values"] {
  return values.flatMap(([name, value]): Entry["values"] => {
    if (Array.isArray(value)) return value.map((item, index) => [`${name}[${index}]`, item]);
    return isObject(value) ? Object.entries(value).map(([key, item]) => [`${name}.${key}`, item]) : [];
  });
}

/** Adds the nested values that were chosen to each record's columns. */
export async function* withNested(batches: AsyncIterable<Entry[]>, options: FileOptions): AsyncIterable<Entry[]> {
  const chosen = [options.promptColumn, options.completionColumn, options.outputColumn].flatMap((name) =>
    name ? normalize(name) : [],
  );
  for await (const entries of batches) {
    for (const entry of chosen.length > 0 ? entries : [])
      entry.values.push(...nestedIn(entry).filter(([name]) => chosen.includes(normalize(name))));
    yield entries;
  }
}
