"use client";

import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { Button } from "./button";
import { CopyField } from "./copy";
import { Dialog, DialogFooter } from "./dialog";

type Props = { title: string; description?: string; secret: string; action?: ReactNode; onClose: () => void };

/** Shows a link or a key, this once. */
export function SecretDialog({ secret, action, ...dialog }: Props): ReactNode {
  const t = useTranslations("common");
  return (
    <Dialog {...dialog}>
      <CopyField label={dialog.title} value={secret} />
      <DialogFooter cancel={false}>
        {action}
        <Button variant="primary" onClick={dialog.onClose}>
          {t("done")}
        </Button>
      </DialogFooter>
    </Dialog>
  );
}
