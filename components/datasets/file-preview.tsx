"use client";

import { compact, partition, range, uniq } from "es-toolkit";
import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { Badge } from "@/components/ui/badge";
import { Field } from "@/components/ui/field";
import { Select } from "@/components/ui/select";
import { Table, Td, Th, Tr } from "@/components/ui/table";
import { ENCODINGS, formatOf, type FileOptions, type Preview } from "@/lib/schemas/dataset";

type Props = {
  preview: Preview;
  options: FileOptions;
  onChange: (change: Partial<FileOptions>) => void;
  disabled: boolean;
};

/** The choices that decide how a file is read: its sheet or encoding, and which column is which. */
export function ReadingOptions({ preview, options, onChange, disabled }: Props): ReactNode {
  const t = useTranslations("datasets");
  const names = [...preview.columns.map(({ name }) => name), ...preview.nested];
  const named = uniq(compact(names)).map((name) => ({ value: name, label: name }));
  const columnOf = (field: string): string | undefined =>
    preview.columns.find((column) => column.field === field)?.name;
  const fields =
    options.type === "inference_result"
      ? (["prompt", "completion", "output"] as const)
      : (["prompt", "completion"] as const);
  // The other sheet, or the other text, has other columns.
  const unmapped = { promptColumn: undefined, completionColumn: undefined, outputColumn: undefined };

  function map(field: (typeof fields)[number], name: string): void {
    const freed = fields.filter((other) => name && columnOf(other) === name).map((other) => [`${other}Column`, ""]);
    onChange({ ...Object.fromEntries(freed), [`${field}Column`]: name });
  }

  return (
    <fieldset disabled={disabled} className="grid grid-cols-[repeat(auto-fit,minmax(9rem,1fr))] gap-3">
      {preview.sheets.length > 1 && (
        <Field label={t("upload.sheet")}>
          <Select
            value={preview.sheet}
            onChange={(sheet) => onChange({ ...unmapped, sheet })}
            options={preview.sheets.map((sheet) => ({ value: sheet, label: sheet }))}
          />
        </Field>
      )}
      {formatOf(options.filename) !== "workbook" && (
        <Field label={t("upload.encoding")}>
          <Select
            value={options.encoding ?? ENCODINGS[0]}
            onChange={(encoding) => onChange({ ...unmapped, encoding })}
            options={ENCODINGS.map((encoding) => ({ value: encoding, label: t(`upload.encodings.${encoding}`) }))}
          />
        </Field>
      )}
      {named.length > 0 &&
        fields.map((field) => (
          <Field key={field} label={t(`upload.columns.${field}`)}>
            <Select
              value={
                columnOf(field) ?? (field === "completion" ? "" : field === "prompt" ? columnOf("messages") : undefined)
              }
              onChange={(name) => map(field, name)}
              options={field === "completion" ? [{ value: "", label: t("upload.noColumn") }, ...named] : named}
            />
          </Field>
        ))}
    </fieldset>
  );
}

export function PreviewTable({ preview: { columns, rows } }: Pick<Props, "preview">): ReactNode {
  const t = useTranslations("datasets");
  if (rows.length === 0) return null;
  // What will be evaluated comes first, where it needs no scrolling.
  const places = partition(range(columns.length), (place) => columns[place].field !== "metadata").flat();
  return (
    <Table label={t("upload.preview")} className="text-xs">
      <thead>
        <Tr>
          {places.map((place) => (
            <Th key={place}>
              <span className="mr-1.5 text-ink">{columns[place].name}</span>
              <Badge tone={columns[place].field === "metadata" ? "neutral" : "accent"}>
                {t(`fields.${columns[place].field}`)}
              </Badge>
            </Th>
          ))}
        </Tr>
      </thead>
      <tbody>
        {rows.map((cells, index) => (
          <Tr key={index}>
            {places.map((place) => (
              <Td key={place} dir="auto" className="h-7 max-w-72 truncate py-0" title={cells[place]}>
                {cells[place]}
              </Td>
            ))}
          </Tr>
        ))}
      </tbody>
    </Table>
  );
}
