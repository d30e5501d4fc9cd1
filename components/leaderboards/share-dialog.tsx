import { useTranslations } from "next-intl";
import { QRCodeSVG } from "qrcode.react";
import { useState, type ReactNode } from "react";
import { trpc } from "@/components/trpc";
import { Button } from "@/components/ui/button";
import { CopyField, isLoopbackLink } from "@/components/ui/copy";
import { Dialog, DialogFooter } from "@/components/ui/dialog";
import { Field } from "@/components/ui/field";
import { Select } from "@/components/ui/select";
import { useFormat } from "@/components/ui/use-format";
import type { BoardDialogProps } from "./api";

const DAYS = [1, 7, 30, 90, null];
const expiryAfter = (days: number | null): string | null =>
  days === null ? null : new Date(Date.now() + days * 86_400_000).toISOString();

export function ShareDialog({ board: { id, share: link }, onClose }: BoardDialogProps): ReactNode {
  const t = useTranslations("leaderboards.share");
  const common = useTranslations("common");
  const format = useFormat();
  const [days, setDays] = useState<number | null>(30);
  const share = trpc.leaderboards.share.useMutation();
  const revoke = trpc.leaderboards.revokeShare.useMutation();

  return (
    <Dialog title={t("title")} description={t("description")} onClose={onClose}>
      {link ? (
        <>
          <CopyField label={t("link")} value={link.url} />
          {!isLoopbackLink(link.url) && (
            <figure className="flex flex-col items-center gap-1.5">
              <QRCodeSVG value={link.url} title={t("scan")} size={176} marginSize={4} className="rounded-lg border" />
              <figcaption className="text-xs text-muted">{t("scan")}</figcaption>
            </figure>
          )}
          <p>{link.expiresAt ? t("until", { time: format.dateTime(link.expiresAt) }) : t("forever")}</p>
          <DialogFooter cancel={false}>
            <Button className="text-danger" loading={revoke.isPending} onClick={() => revoke.mutate({ id })}>
              {t("revoke")}
            </Button>
            <Button variant="primary" onClick={onClose}>
              {common("done")}
            </Button>
          </DialogFooter>
        </>
      ) : (
        <>
          <Field label={t("expiry")}>
            <Select
              value={days}
              onChange={setDays}
              options={DAYS.map((days) => ({ value: days, label: days ? t("days", { days }) : t("never") }))}
            />
          </Field>
          <DialogFooter>
            <Button
              variant="primary"
              loading={share.isPending}
              onClick={() => share.mutate({ id, expiresAt: expiryAfter(days) })}
            >
              {t("create")}
            </Button>
          </DialogFooter>
        </>
      )}
    </Dialog>
  );
}
