"use client";

import { Copy } from "lucide-react";
import { useTranslations } from "next-intl";
import { useState, type ReactNode } from "react";
import { useCan } from "@/components/shell/actor";
import { trpc } from "@/components/trpc";
import { ConfirmDialog } from "@/components/ui/dialog";
import { DeleteItem, EditItem, Menu, MenuItem, MenuSeparator } from "@/components/ui/menu";

type Props = { dimension: { id: string; name: string }; onDeleted?: () => void };

export function DimensionMenu({ dimension: { id, name }, onDeleted }: Props): ReactNode {
  const t = useTranslations("dimensions");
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
        <EditItem href={`/dimensions/${id}/edit`} />
        <MenuItem icon={Copy} href={`/dimensions/new?duplicate=${id}`}>
          {t("duplicate")}
        </MenuItem>
        <MenuSeparator />
        <DeleteItem onSelect={() => setDeleting(true)} />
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
