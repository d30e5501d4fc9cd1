"use client";

import { Copy, Pencil, Trash2 } from "lucide-react";
import { useTranslations } from "next-intl";
import { useState, type ReactNode } from "react";
import { useCan } from "@/components/shell/actor";
import { trpc } from "@/components/trpc";
import { ConfirmDialog } from "@/components/ui/dialog";
import { Menu, MenuItem, MenuSeparator } from "@/components/ui/menu";

type Props = { dimension: { id: string; name: string }; onDeleted?: () => void };

export function DimensionMenu({ dimension: { id, name }, onDeleted }: Props): ReactNode {
  const t = useTranslations("dimensions");
  const common = useTranslations("common");
  const [deleting, setDeleting] = useState(false);
  // A page that is about to leave should not ask again for what it has just deleted.
  const remove = trpc.dimensions.delete.useMutation({
    meta: { quiet: true, invalidate: !onDeleted },
    onSuccess: onDeleted,
  });
  if (!useCan("write")) return null;
  return (
    <>
      <Menu label={t("actionsFor", { name })}>
        <MenuItem icon={Pencil} href={`/dimensions/${id}/edit`}>
          {common("edit")}
        </MenuItem>
        <MenuItem icon={Copy} href={`/dimensions/new?duplicate=${id}`}>
          {t("duplicate")}
        </MenuItem>
        <MenuSeparator />
        <MenuItem icon={Trash2} danger onSelect={() => setDeleting(true)}>
          {common("delete")}
        </MenuItem>
      </Menu>
      <ConfirmDialog
        open={deleting}
        title={t("delete.title", { name })}
        description={t("delete.description")}
        loading={remove.isPending || remove.isSuccess}
        error={remove.error?.message}
        onConfirm={() => remove.mutate({ id })}
        onClose={() => {
          setDeleting(false);
          remove.reset();
        }}
      />
    </>
  );
}
