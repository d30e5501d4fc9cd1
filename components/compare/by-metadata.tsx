import { skipToken } from "@tanstack/react-query";
import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { trpc } from "@/components/trpc";
import { Section } from "@/components/ui/card";
import { QueryState } from "@/components/ui/query-state";
import { Select } from "@/components/ui/select";
import type { Comparison } from "@/lib/schemas/comparison";
import { DifferenceTable } from "./difference-table";
import { DimensionSelect } from "./dimension-select";
import { scrollToRows, useView } from "./view";

export function ByMetadata({
  comparison: { baseline, candidate, dimensions, metadataKeys },
}: {
  comparison: Comparison;
}): ReactNode {
  const t = useTranslations("compare.groups");
  const [{ dimension, column }, setView] = useView();
  const query = trpc.compare.groups.useQuery(
    column === null
      ? skipToken
      : { baseline: baseline.id, candidate: candidate.id, dimensionId: dimension ?? undefined, metadataKey: column },
  );
  const actions = (
    <>
      {column !== null && <DimensionSelect dimensions={dimensions} />}
      <Select
        aria-label={t("column")}
        placeholder={t("choose")}
        className="w-48"
        value={column}
        onChange={(column) => setView({ column, group: null })}
        options={metadataKeys.map((key) => ({ value: key, label: key }))}
      />
    </>
  );
  return (
    <Section title={t("title")} description={t("description")} actions={actions}>
      {column !== null && (
        <QueryState query={query}>
          {({ groups, more }) => (
            <>
              <DifferenceTable
                label={t("title")}
                heading={column}
                lines={groups.map((group) => ({
                  ...group,
                  key: group.value,
                  name: group.value || t("noValue"),
                  onShowRows: (change) => setView({ change, group: group.value }).then(scrollToRows),
                }))}
              />
              {more > 0 && <p className="text-xs text-muted">{t("more", { count: more })}</p>}
            </>
          )}
        </QueryState>
      )}
    </Section>
  );
}
