"use client";

import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { Progress as Bar } from "@/components/ui/progress";
import type { Progress } from "@/lib/schemas/annotation-item";

export function LabelProgress({ progress: { mine, labelled, needed } }: { progress: Progress }): ReactNode {
  const t = useTranslations("annotation.progress");
  return (
    <div className="flex min-w-56 flex-col gap-1">
      <div className="flex justify-between gap-4 text-xs whitespace-nowrap text-muted">
        <span>{t("all", { labelled, needed })}</span>
        <span>{t("mine", { mine })}</span>
      </div>
      <Bar value={labelled} max={needed} label={t("label")} />
    </div>
  );
}
