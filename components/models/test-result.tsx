import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { Alert } from "@/components/ui/alert";
import { PlainText } from "@/components/ui/text";
import { useFormat } from "@/components/ui/use-format";
import type { ModelTest } from "@/lib/schemas/provider";

export function TestResult({ result: { ok, text, context, warnings, latencyMs } }: { result: ModelTest }): ReactNode {
  const t = useTranslations("models.test");
  const format = useFormat();
  return (
    <Alert
      tone={ok ? "success" : "danger"}
      title={ok ? t("answered", { time: format.duration(latencyMs) }) : t("failed")}
    >
      <PlainText text={text} />
      {context && <p className="mt-2 text-xs text-muted">{t("context", { context })}</p>}
      {warnings.length > 0 && <p className="mt-2 text-xs text-warning">{warnings.join("\n")}</p>}
    </Alert>
  );
}
