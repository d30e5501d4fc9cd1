"use client";

import { TriangleAlert } from "lucide-react";
import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { Button } from "@/components/ui/button";
import { PlainPage } from "@/components/ui/layout";

export default function ErrorPage(): ReactNode {
  const t = useTranslations("common");
  return (
    <PlainPage icon={TriangleAlert} title={t("errorPage.title")} description={t("errorPage.description")}>
      <Button onClick={() => location.reload()}>{t("retry")}</Button>
    </PlainPage>
  );
}
