import type { z } from "zod";

type Definition = z.core.$ZodTypeDef & { innerType?: z.core.$ZodType; element?: z.core.$ZodType; in?: z.core.$ZodType };

function convert(schema: z.core.$ZodType, texts: string[]): unknown {
  const { type, innerType, element, in: piped } = schema._zod.def as Definition;
  const inner = innerType ?? piped;
  if (inner) return convert(inner, texts);
  if (element) return texts.map((text) => convert(element, [text]));
  const text = texts.at(-1)!;
  if (type === "number" && text.trim() !== "") return Number(text);
  if (type === "boolean" && ["true", "false"].includes(text)) return text === "true";
  return text;
}

/** A URL's values are all text: gives each the type that the schema expects. What does not fit is left for it to refuse. */
export function readQuery(schema: z.ZodObject | undefined, query: URLSearchParams): Record<string, unknown> {
  const fields = Object.entries(schema?.shape ?? {}).filter(([name]) => query.has(name));
  return Object.fromEntries(fields.map(([name, field]) => [name, convert(field, query.getAll(name))]));
}
