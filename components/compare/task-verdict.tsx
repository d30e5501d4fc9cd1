"use client";

import { Hourglass } from "lucide-react";
import { useFormatter, useTranslations } from "next-intl";
import Link from "next/link";
import type { ReactNode } from "react";
import { useMoney } from "@/components/models/use-money";
import { trpc, type RouterOutputs } from "@/components/trpc";
import { Alert } from "@/components/ui/alert";
import { Button } from "@/components/ui/button";
import { QueryState } from "@/components/ui/query-state";
import type { TaskVerdict as Verdict } from "@/lib/schemas/comparison";
import { isFinal } from "@/lib/schemas/task";
import { Banner, Headline } from "./headline";
import { compareHref } from "./links";
import { IncompleteNote } from "./notes";
import { RunsTable } from "./runs-table";
import { usePoints } from "./use-points";

type Props = { task: RouterOutputs["tasks"]["get"] };

function Summary({ task, verdict: { leaderRunId, leads } }: Props & { verdict: Verdict }): ReactNode {
  const t = useTranslations("compare.task");
  const intl = useFormatter();
  const { plain } = usePoints();
  const nameOf = (runId: string): string => task.runs.find(({ id }) => id === runId)!.name;
  const name = nameOf(leaderRunId);
  const compared = leads.filter(({ paired }) => paired > 0);
  const tied = compared.filter(({ verdict }) => verdict !== "better");
  const closest = tied.at(0) ?? leads[0];
  const rival = nameOf(closest.runId);
  if (compared.length < 2) return <Headline figures={closest} baseline={rival} candidate={name} />;

  const names = intl.list(tied.map(({ runId }) => nameOf(runId)));
  const title = tied.length > 0 ? t("tied", { name, names }) : t("best", { name, count: compared.length + 1 });
  return (
    <Headline figures={closest} baseline={rival} candidate={name} title={title}>
      {tied.length === 0 && <p>{t("bestRange", { rival, points: plain(closest.difference) })}</p>}
      {tied.length > 1 && <p>{t("closest", { rival })}</p>}
    </Headline>
  );
}

function Savings({ task: { decided } }: Props): ReactNode {
  const t = useTranslations("compare.task");
  const money = useMoney();
  if (!decided) return null;
  const values = { rows: decided.rows, saved: decided.rowsSaved, money: money(decided.moneySaved) };
  return <Alert tone="success">{t(decided.moneySaved ? "decidedMoney" : "decided", values)}</Alert>;
}

function FinalVerdict({ task }: Props): ReactNode {
  const t = useTranslations("compare");
  const query = trpc.compare.task.useQuery({ id: task.id });
  return (
    <QueryState query={query}>
      {(verdict) => (
        <div className="flex flex-col gap-3">
          <Summary task={task} verdict={verdict} />
          {verdict.leads.some(({ paired }) => paired > 0) && <IncompleteNote task={task} />}
          <Savings task={task} />
          <RunsTable runs={task.runs} verdict={verdict} />
          {verdict.method === "betting" && <p className="text-xs text-muted">{t("notes.betting")}</p>}
          {verdict.method === "paired" && task.runs.length > 2 && (
            <p className="text-xs text-muted">{t("task.adjusted", { count: task.runs.length })}</p>
          )}
        </div>
      )}
    </QueryState>
  );
}

/** For a task with several runs: which is best, and how sure that is. */
export function TaskVerdict({ task }: Props): ReactNode {
  const t = useTranslations("compare.task");
  if (isFinal(task.status)) return <FinalVerdict task={task} />;
  const soFar = (
    <Button asChild>
      <Link href={compareHref({ baseline: task.runs[0].id, candidate: task.runs[1].id })}>{t("soFar")}</Link>
    </Button>
  );
  return (
    <Banner icon={Hourglass} title={t("waiting")} action={soFar}>
      {t("waitingHint")}
    </Banner>
  );
}
