// Reads as much of JSON Schema as the API's own document uses.
import { uniq } from "es-toolkit";

export type Schema = {
  type?: string | string[];
  description?: string;
  const?: unknown;
  enum?: unknown[];
  default?: unknown;
  properties?: Record<string, Schema>;
  required?: string[];
  additionalProperties?: Schema | boolean;
  items?: Schema;
  prefixItems?: Schema[];
  anyOf?: Schema[];
  oneOf?: Schema[];
} & Partial<Record<"minimum" | "exclusiveMinimum" | "maximum" | "maxLength" | "maxItems", number>>;

export type Field = { name: string; schema: Schema; required: boolean };

export function alternativesOf(schema: Schema): Schema[] {
  return (schema.anyOf ?? schema.oneOf)?.flatMap(alternativesOf) ?? [schema];
}

function singleTypeOf(schema: Schema): string {
  const { type, prefixItems, items, additionalProperties: values, properties } = schema;
  if (schema.const !== undefined) return JSON.stringify(schema.const);
  if (schema.enum) return schema.enum.map((value) => JSON.stringify(value)).join(" | ");
  if (prefixItems) return `[${prefixItems.map(typeOf).join(", ")}]`;
  if (items) return typeOf(items).includes("|") ? `(${typeOf(items)})[]` : `${typeOf(items)}[]`;
  if (!properties && typeof values === "object") return `{ [key]: ${typeOf(values)} }`;
  return [type ?? "any"].flat().join(" | ");
}

/** Its type, much as TypeScript writes it. */
export function typeOf(schema: Schema): string {
  return uniq(alternativesOf(schema).map(singleTypeOf)).join(" | ");
}

/** The objects that a value can be or hold, each as its fields. */
export function shapesOf(schema: Schema): Field[][] {
  return alternativesOf(schema).flatMap(({ items, properties, required = [] }) => {
    if (items) return shapesOf(items);
    const fields = Object.entries(properties ?? {}).map(([name, own]) => ({
      name,
      schema: own,
      required: required.includes(name),
    }));
    return fields.length > 0 ? [fields] : [];
  });
}

/** A value with just what is required, to start a request from. */
export function exampleOf(schema: Schema, name = "value"): unknown {
  const [first] = alternativesOf(schema);
  const given = first.const ?? first.default ?? first.enum?.[0];
  if (given !== undefined) return given;
  const [type] = [first.type].flat();
  if (type === "array") return [exampleOf(first.items ?? {}, name.replace(/s$/, ""))];
  if (type === "object")
    return Object.fromEntries((first.required ?? []).map((key) => [key, exampleOf(first.properties![key], key)]));
  if (type === "boolean") return true;
  if (type === "number" || type === "integer") return Math.max(1, first.minimum ?? 1);
  return name.replace(/[A-Z]/g, "_$&").toUpperCase();
}
