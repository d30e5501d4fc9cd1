import { ArrowDown, ArrowUp, Equal } from "lucide-react";
import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { Badge } from "@/components/ui/badge";
import { IntervalBar, IntervalText } from "@/components/ui/stat";
import type { Difference, Failures } from "@/lib/schemas/comparison";
import { usePoints } from "./use-points";

const LOOKS = {
  better: { tone: "success", icon: ArrowUp, bar: "text-success" },
  worse: { tone: "danger", icon: ArrowDown, bar: "text-danger" },
  undecided: { tone: "neutral", icon: Equal, bar: "text-muted" },
} as const;

type Gap = Pick<Difference, "difference" | "interval" | "verdict">;

export function VerdictBadge({ verdict }: Pick<Difference, "verdict">): ReactNode {
  const t = useTranslations("compare.verdicts");
  return (
    <Badge tone={LOOKS[verdict].tone} icon={LOOKS[verdict].icon}>
      {t(verdict)}
    </Badge>
  );
}

/** How far a table's bars must reach on each side of zero. */
export function reachOf(gaps: Gap[]): number {
  return 1.1 * Math.max(0.01, ...gaps.flatMap(({ interval }) => interval ?? []).map(Math.abs));
}

export function GapFigure({ gap: { difference, interval, verdict }, reach }: { gap: Gap; reach: number }): ReactNode {
  const { signed } = usePoints();
  if (difference === null) return signed(null);
  return (
    <div className="flex items-center gap-3">
      <span className="w-12 shrink-0 text-right font-medium">{signed(difference)}</span>
      <IntervalBar
        value={difference}
        interval={interval}
        domain={[-reach, reach]}
        className={`flex-1 ${LOOKS[verdict].bar}`}
      />
      <span className="w-24 shrink-0">
        <IntervalText interval={interval} format={signed} />
      </span>
    </div>
  );
}

/** Stands under a figure that these rows were left out of. */
export function FailureCounts({ errors, blocked }: Failures): ReactNode {
  const t = useTranslations("compare.table");
  return (
    <>
      {errors > 0 && <div className="text-xs font-normal text-danger">{t("errors", { count: errors })}</div>}
      {blocked > 0 && <div className="text-xs font-normal text-warning">{t("blocked", { count: blocked })}</div>}
    </>
  );
}
