"use client";

import { useTranslations } from "next-intl";
import { useState, type ReactNode } from "react";
import { Alert } from "@/components/ui/alert";
import { Button } from "@/components/ui/button";
import { DialogFooter } from "@/components/ui/dialog";
import { Field } from "@/components/ui/field";
import { Form } from "@/components/ui/form";
import { Progress } from "@/components/ui/progress";
import { Skeleton } from "@/components/ui/query-state";
import { LIMITS, type FileOptions } from "@/lib/schemas/dataset";
import { shorten } from "@/lib/text";
import { restUrl } from "./api";
import { DownloadMenu } from "./download-menu";
import { FileDrop } from "./file-drop";
import { PreviewTable, ReadingOptions } from "./file-preview";
import type { SourceProps } from "./new-dataset-dialog";
import { useImport, usePreview } from "./use-upload";

export function UploadForm({ form, type, nameField, onCreated }: SourceProps): ReactNode {
  const t = useTranslations("datasets.upload");
  const [file, setFile] = useState<File | null>(null);
  const [choices, setChoices] = useState<Partial<FileOptions>>({});
  const options = { ...choices, type, filename: file?.name ?? "" };
  const preview = usePreview(file, options);
  const { upload, progress } = useImport();
  const problem = preview.error?.message ?? preview.data?.problem ?? upload.error?.message;
  const hasUnusedOutputs =
    type === "evaluation" &&
    preview.data?.columns.some(({ name, field }) => field === "metadata" && /^output$/i.test(name));

  function choose(chosen: File): void {
    const nameOf = ({ name }: File): string => shorten(name.replace(/\.\w+$/, ""), LIMITS.name);
    if (["", file && nameOf(file)].includes(form.getValues("name")))
      form.setValue("name", nameOf(chosen), { shouldValidate: true });
    // A file that comes again, mended, is read as before.
    if (chosen.name !== file?.name) setChoices({});
    setFile(chosen);
    upload.reset();
  }

  function change(choice: Partial<FileOptions>): void {
    setChoices({ ...choices, ...choice });
    upload.reset();
  }

  return (
    <Form form={form} onSubmit={({ name }) => file && upload.mutate({ file, name, options }, { onSuccess: onCreated })}>
      <Field
        label={t("file")}
        hint={!file && t(`hints.${type}`)}
        action={<DownloadMenu small label={t("template")} urlOf={(format) => restUrl("template", { type, format })} />}
      >
        <FileDrop file={file} onChange={choose} disabled={upload.isPending} />
      </Field>
      {preview.isLoading && <Skeleton className="h-32" />}
      {preview.data && (
        <ReadingOptions preview={preview.data} options={options} onChange={change} disabled={upload.isPending} />
      )}
      {problem && (
        <Alert tone="danger" title={upload.error && t("nothingStored")}>
          {problem}
        </Alert>
      )}
      {!problem && hasUnusedOutputs && <Alert>{t("unusedOutputs")}</Alert>}
      {preview.data && <PreviewTable preview={preview.data} />}
      {nameField}
      <DialogFooter>
        {upload.isPending && (
          <div className="-order-1 flex flex-1 items-center gap-3 text-xs text-muted">
            <Progress value={progress} label={t("progress")} className="flex-1" />
            {progress < 1 ? t("sending", { share: progress }) : t("storing")}
          </div>
        )}
        <Button
          type="submit"
          variant="primary"
          loading={upload.isPending}
          disabled={preview.isFetching || preview.data?.problem !== null}
        >
          {t("submit")}
        </Button>
      </DialogFooter>
    </Form>
  );
}
