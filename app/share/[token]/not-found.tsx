import { Link2Off } from "lucide-react";
import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { PlainPage } from "@/components/ui/layout";

export default function LinkGonePage(): ReactNode {
  const t = useTranslations("leaderboards.share");
  return <PlainPage icon={Link2Off} title={t("goneTitle")} description={t("goneDescription")} />;
}
