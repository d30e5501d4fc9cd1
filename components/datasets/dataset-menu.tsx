"use client";

import { Pencil, Trash2 } from "lucide-react";
import { useTranslations } from "next-intl";
import { useState, type ReactNode } from "react";
import { z } from "zod";
import { trpc } from "@/components/trpc";
import { Button } from "@/components/ui/button";
import { ConfirmDialog, Dialog, DialogFooter } from "@/components/ui/dialog";
import { Form, FormField, useZodForm } from "@/components/ui/form";
import { Input } from "@/components/ui/input";
import { Menu, MenuItem } from "@/components/ui/menu";
import { datasetName, LIMITS } from "@/lib/schemas/dataset";
import type { Dataset } from "./api";

type Props = { dataset: Dataset; onDeleted?: () => void };
type DialogProps = Props & { onClose: () => void };

function RenameDialog({ dataset, onClose }: DialogProps): ReactNode {
  const t = useTranslations();
  const form = useZodForm(z.object({ name: datasetName }), { name: dataset.name });
  const rename = trpc.datasets.rename.useMutation({ onSuccess: onClose });
  return (
    <Dialog size="sm" title={t("datasets.rename")} onClose={onClose}>
      <Form form={form} onSubmit={({ name }) => rename.mutate({ id: dataset.id, name })}>
        <FormField form={form} name="name" label={t("common.name")} max={LIMITS.name}>
          {(field) => <Input {...field} />}
        </FormField>
        <DialogFooter>
          <Button type="submit" variant="primary" loading={rename.isPending}>
            {t("common.save")}
          </Button>
        </DialogFooter>
      </Form>
    </Dialog>
  );
}

function DeleteDialog({ dataset: { id, name, rowCount, version }, onClose, onDeleted }: DialogProps): ReactNode {
  const t = useTranslations("datasets.delete");
  // Its own page is about to be left, and would only flash that it is gone.
  const remove = trpc.datasets.delete.useMutation({
    meta: { quiet: true, invalidate: !onDeleted },
    onSuccess: onDeleted ?? onClose,
  });
  return (
    <ConfirmDialog
      title={t("title", { name })}
      description={t("description", { rowCount, version })}
      loading={remove.isPending}
      error={remove.error?.message}
      onConfirm={() => remove.mutate({ id })}
      onClose={onClose}
    />
  );
}

export function DatasetMenu(props: Props): ReactNode {
  const t = useTranslations();
  const [open, setOpen] = useState<"rename" | "delete" | null>(null);
  return (
    <>
      <Menu label={t("datasets.actionsFor", { name: props.dataset.name })}>
        <MenuItem icon={Pencil} onSelect={() => setOpen("rename")}>
          {t("datasets.rename")}
        </MenuItem>
        <MenuItem icon={Trash2} danger onSelect={() => setOpen("delete")}>
          {t("common.delete")}
        </MenuItem>
      </Menu>
      {open === "rename" && <RenameDialog {...props} onClose={() => setOpen(null)} />}
      {open === "delete" && <DeleteDialog {...props} onClose={() => setOpen(null)} />}
    </>
  );
}
