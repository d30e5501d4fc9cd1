import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { Disclosure } from "@/components/ui/card";
import { alternativesOf, shapesOf, typeOf, type Field, type Schema } from "@/lib/reference/schema";

const LIMITS = ["minimum", "exclusiveMinimum", "maximum", "maxLength", "maxItems"] as const;

function Notes({ schema }: { schema: Schema }): ReactNode {
  const t = useTranslations("reference.notes");
  const own = { ...alternativesOf(schema)[0], ...schema };
  const notes = [
    own.description,
    // Every integer is given the bounds of what JSON can hold, which say nothing.
    ...LIMITS.map(
      (kind) => Math.abs(own[kind] ?? Infinity) < Number.MAX_SAFE_INTEGER && t(kind, { limit: own[kind]! }),
    ),
    own.default !== undefined && t("default", { value: JSON.stringify(own.default) }),
  ].filter(Boolean);
  return notes.length > 0 && <p className="text-xs text-muted">{notes.join(" ")}</p>;
}

type Props = { fields: Field[]; isInput: boolean };

export function Fields({ fields, isInput }: Props): ReactNode {
  const t = useTranslations("reference");
  return (
    <ul className="flex flex-col gap-2">
      {fields.map(({ name, schema, required }) => (
        <li key={name}>
          <div className="flex flex-wrap items-baseline gap-x-2 text-xs">
            <code className="font-semibold">{name}</code>
            <code className="wrap-anywhere text-muted">{typeOf(schema)}</code>
            {isInput && required && <span className="text-warning">{t("required")}</span>}
          </div>
          {(isInput || schema.description) && <Notes schema={schema} />}
          <div className="ml-1 border-l pl-3">
            <Shapes schema={schema} isInput={isInput} isNested />
          </div>
        </li>
      ))}
    </ul>
  );
}

/** An object's fields. Alternatives and deeper objects stay folded. */
export function Shapes({
  schema,
  isInput,
  isNested,
}: {
  schema: Schema;
  isInput: boolean;
  isNested?: boolean;
}): ReactNode {
  const t = useTranslations("reference");
  const shapes = shapesOf(schema);
  if (!isNested && shapes.length === 1) return <Fields fields={shapes[0]} isInput={isInput} />;
  return shapes.map((fields, at) => {
    const kind = fields.find((field) => field.schema.const !== undefined);
    const title = kind ? `${kind.name}: ${typeOf(kind.schema)}` : t("fields", { count: fields.length });
    return (
      <Disclosure key={at} title={title} className="mt-1.5 text-xs">
        <Fields fields={fields} isInput={isInput} />
      </Disclosure>
    );
  });
}
