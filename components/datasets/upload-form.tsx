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
import { restUrl, type Dataset } from "./api";
import { DownloadMenu } from "./download-menu";
import { FileDrop } from "./file-drop";
import { PreviewTable, ReadingOptions } from "./file-preview";
import type { SourceProps } from "./new-dataset-dialog";
import { useImport, usePreview } from "./use-upload";

type Props = SourceProps & {
  multiple: boolean;
  /** Makes the type an inference result set, where that is one of the choices. */
  onUseOutputs?: () => void;
};

function nameOf({ name }: File): string {
  return shorten(name.replace(/\.\w+$/, ""), LIMITS.name);
}

/** Of several files, the first that is left is previewed, and all are read alike. */
export function UploadForm({ form, type, nameField, multiple, onUseOutputs, onCreated }: Props): ReactNode {
  const t = useTranslations("datasets.upload");
  const [files, setFiles] = useState<File[]>([]);
  const [imported, setImported] = useState<Dataset[]>([]);
  const file = files.at(0);
  const [choices, setChoices] = useState<Partial<FileOptions>>({});
  const options = { ...choices, type, filename: file?.name ?? "" };
  const preview = usePreview(file, options);
  const { upload, progress } = useImport();
  const problem = preview.error?.message ?? preview.data?.problem ?? upload.error?.message;
  const hasUnusedOutputs =
    type === "evaluation" &&
    preview.data?.columns.some(({ name, field }) => field === "metadata" && /^output$/i.test(name));

  function choose(chosen: File[]): void {
    if (chosen.length > 1 || ["", file && nameOf(file)].includes(form.getValues("name")))
      form.setValue("name", nameOf(chosen[0]), { shouldValidate: true });
    // A file that comes again, mended, is read as before.
    if (chosen[0].name !== file?.name) setChoices({});
    setFiles(chosen);
    upload.reset();
  }

  function change(choice: Partial<FileOptions>): void {
    setChoices({ ...choices, ...choice });
    upload.reset();
  }

  async function importAll({ name }: { name: string }): Promise<void> {
    const datasets = [...imported];
    for (const [place, next] of files.entries()) {
      const request = {
        file: next,
        name: place === 0 ? name : nameOf(next),
        options: { ...options, filename: next.name },
      };
      const dataset = await upload.mutateAsync(request).catch(() => null);
      if (!dataset) {
        // The refused file comes first, to be mapped or replaced.
        if (place > 0) form.setValue("name", request.name);
        setFiles(files.slice(place));
        return setImported(datasets);
      }
      datasets.push(dataset);
    }
    onCreated(datasets);
  }

  return (
    <Form form={form} onSubmit={importAll}>
      {imported.length > 0 && <Alert tone="success">{t("imported", { count: imported.length })}</Alert>}
      <Field
        label={t("file")}
        hint={file ? files.length > 1 && t("several", { file: file.name }) : t(`hints.${type}`)}
        action={<DownloadMenu small label={t("template")} urlOf={(format) => restUrl("template", { type, format })} />}
      >
        <FileDrop files={files} onChange={choose} multiple={multiple} disabled={upload.isPending} />
      </Field>
      {preview.isLoading && <Skeleton className="h-32" />}
      {preview.data && (
        <ReadingOptions preview={preview.data} options={options} onChange={change} disabled={upload.isPending} />
      )}
      {problem && (
        <Alert tone="danger" title={upload.error && t("nothingStored", { file: options.filename })}>
          {problem}
        </Alert>
      )}
      {!problem && hasUnusedOutputs && (
        <Alert
          action={
            onUseOutputs && (
              <Button size="sm" onClick={onUseOutputs}>
                {t("useOutputs")}
              </Button>
            )
          }
        >
          {t("unusedOutputs")}
        </Alert>
      )}
      {preview.data && <PreviewTable preview={preview.data} />}
      {files.length <= 1 && nameField}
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
          {t("submit", { count: files.length })}
        </Button>
      </DialogFooter>
    </Form>
  );
}
