import { sumBy } from "es-toolkit";
import { Trophy } from "lucide-react";
import { useTranslations } from "next-intl";
import Link from "next/link";
import type { ReactNode } from "react";
import { useMoney } from "@/components/models/use-money";
import { Badge } from "@/components/ui/badge";
import { Button } from "@/components/ui/button";
import { IntervalText } from "@/components/ui/stat";
import { Table, Td, Th, Tr } from "@/components/ui/table";
import { useFormat } from "@/components/ui/use-format";
import type { Difference, TaskVerdict } from "@/lib/schemas/comparison";
import type { Run } from "@/lib/schemas/task";
import { FailureCounts, GapFigure, reachOf, VerdictBadge } from "./figures";
import { compareHref } from "./links";

/** The leader's lead, seen from the other run. */
function gapOf({ difference, interval, verdict }: Difference): Pick<Difference, "difference" | "interval" | "verdict"> {
  return {
    difference: difference && -difference,
    interval: interval && [-interval[1], -interval[0]],
    verdict: ({ better: "worse", worse: "better", undecided: "undecided" } as const)[verdict],
  };
}

export function RunsTable({ runs, verdict: { leaderRunId, leads } }: { runs: Run[]; verdict: TaskVerdict }): ReactNode {
  const t = useTranslations("compare.task");
  const format = useFormat();
  const money = useMoney();
  const reach = reachOf(leads);
  const hasModels = runs.some(({ model }) => model);
  const isCompared = leads.some(({ paired }) => paired > 0);
  const lines = [{ runId: leaderRunId, gap: null }, ...leads.map((lead) => ({ runId: lead.runId, gap: gapOf(lead) }))];
  return (
    <Table label={t("table")}>
      <thead>
        <Tr>
          <Th>{t("run")}</Th>
          <Th>{t("score")}</Th>
          <Th colSpan={2}>{t("behind")}</Th>
          {hasModels && <Th numeric>{t("cost")}</Th>}
          {hasModels && <Th numeric>{t("latency")}</Th>}
          <Th className="w-0">
            <span className="sr-only">{t("compare")}</span>
          </Th>
        </Tr>
      </thead>
      <tbody>
        {lines.map(({ runId, gap }) => {
          const run = runs.find(({ id }) => id === runId)!;
          // The earlier run is the baseline, so that a change which wins still shows what it made worse.
          const [baseline, candidate] = runs.map(({ id }) => id).filter((id) => id === runId || id === leaderRunId);
          return (
            <Tr key={runId}>
              <Td className="min-w-32 font-medium wrap-anywhere">{run.name}</Td>
              <Td className="whitespace-nowrap">
                <span className="mr-2 font-semibold">{format.number(run.score, 1)}</span>
                <IntervalText interval={run.scoreInterval} format={(score) => format.number(score, 1)} />
                <FailureCounts
                  errors={run.errors + run.scoreErrors}
                  blocked={run.blocked + sumBy(run.dimensions, ({ blocked }) => blocked)}
                />
              </Td>
              <Td className="w-0">
                {gap
                  ? gap.difference !== null && <VerdictBadge verdict={gap.verdict} />
                  : isCompared && (
                      <Badge tone="accent" icon={Trophy} className="max-w-none">
                        {t("leader")}
                      </Badge>
                    )}
              </Td>
              <Td className="w-1/3">{gap && <GapFigure gap={gap} reach={reach} />}</Td>
              {hasModels && <Td numeric>{money(run.costPerThousand)}</Td>}
              {hasModels && <Td numeric>{format.duration(run.meanLatencyMs)}</Td>}
              <Td>
                {gap && gap.difference !== null && (
                  <Button size="sm" asChild>
                    <Link
                      href={compareHref({ baseline, candidate })}
                      aria-label={t("compareNamed", { name: run.name })}
                    >
                      {t("compare")}
                    </Link>
                  </Button>
                )}
              </Td>
            </Tr>
          );
        })}
      </tbody>
    </Table>
  );
}
