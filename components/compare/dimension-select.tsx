import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { Select } from "@/components/ui/select";
import type { Comparison } from "@/lib/schemas/comparison";
import { useView } from "./view";

export function DimensionSelect({ dimensions }: Pick<Comparison, "dimensions">): ReactNode {
  const t = useTranslations("compare.table");
  const [{ dimension }, setView] = useView();
  if (dimensions.length < 2) return null;
  return (
    <Select
      aria-label={t("dimension")}
      className="w-44"
      value={dimension}
      onChange={(dimension) => setView({ dimension })}
      options={[
        { value: null, label: t("overall") },
        ...dimensions.map(({ dimensionId, name }) => ({ value: dimensionId, label: name })),
      ]}
    />
  );
}
