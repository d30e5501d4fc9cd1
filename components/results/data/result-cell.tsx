import { Scissors } from "lucide-react";
import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { Badge } from "@/components/ui/badge";
import { cn } from "@/components/ui/cn";
import type { QuestionSummary } from "@/lib/schemas/result";
import { ScoreBadge, UnscoredBadge } from "../score-badge";
import type { ShownTask } from "../types";

type Result = QuestionSummary["results"][number];

export function Excerpt({ text, className }: { text: string; className?: string }): ReactNode {
  const t = useTranslations("common");
  return (
    <div dir="auto" className={cn("line-clamp-4 wrap-anywhere", !text && "text-muted italic", className)}>
      {text || t("emptyText")}
    </div>
  );
}

/** Of a row's repeats, the one that most wants a look: the first that went wrong. */
export function mostTelling<Shown extends Pick<Result, "error" | "scores">>(repeats: Shown[]): Shown {
  const wentWrong = ({ error, scores }: Shown): boolean =>
    error !== null || scores.some(({ passed, status }) => passed === false || status === "error");
  return repeats.find(wentWrong) ?? repeats[0];
}

/** One run's part of a row: its scores, with a badge for each repeat, and one output. */
export function ResultCell({ task, results }: { task: ShownTask; results: Result[] }): ReactNode {
  const t = useTranslations("results");
  if (results.length === 0) return <span className="text-muted italic">{t("noResult")}</span>;
  const shown = mostTelling(results);
  const { repeats } = task.input;
  return (
    <div className="flex flex-col gap-2">
      {results.some(({ error }) => error === null) &&
        task.dimensions.map(({ id, name, config }, place) => (
          <div key={id} className="text-xs text-muted">
            <div className="flex flex-wrap items-center gap-1">
              {results.map(({ repeat, error, blocked, scores }) =>
                error === null ? (
                  <ScoreBadge key={repeat} score={scores[place]} config={config} />
                ) : (
                  <UnscoredBadge key={repeat} status={blocked ? "blocked" : "error"} />
                ),
              )}
              <span className="ml-0.5 font-medium">{name}</span>
            </div>
            {shown.scores[place].reason && <Excerpt text={shown.scores[place].reason} className="mt-1 line-clamp-2" />}
          </div>
        ))}
      {(repeats > 1 || shown.cutOff || shown.error !== null) && (
        <div className="flex flex-wrap gap-1">
          {repeats > 1 && <Badge>{t("repeatOf", { number: shown.repeat + 1, repeats })}</Badge>}
          {shown.cutOff && <Badge tone="warning" icon={Scissors}>{t("cutOff")}</Badge>}
          {shown.error !== null && <UnscoredBadge status={shown.blocked ? "blocked" : "error"} />}
        </div>
      )}
      <Excerpt text={shown.error ?? shown.output ?? ""} className={cn(shown.error !== null && "text-warning")} />
    </div>
  );
}
