"use client";

import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { trpc } from "@/components/trpc";
import { Alert } from "@/components/ui/alert";
import { QueryState } from "@/components/ui/query-state";
import { isLabelledByPeople, type AnnotatedTask } from "./annotate-button";
import { Report } from "./report";
import { SpotChecks } from "./spot-checks";

function LiveReport({ task }: { task: AnnotatedTask }): ReactNode {
  const query = trpc.annotation.report.useQuery(
    { id: task.id },
    { refetchInterval: ({ state }) => (state.data?.stage === "ended" ? false : 3000) },
  );
  return <QueryState query={query}>{(report) => <Report task={task} report={report} />}</QueryState>;
}

/** All that people do on a task: its annotation, and spot checks of its judges. */
export function AnnotationPanel({ task }: { task: AnnotatedTask }): ReactNode {
  const t = useTranslations("annotation.report");
  return (
    <div className="flex flex-col gap-8">
      {isLabelledByPeople(task) && <LiveReport task={task} />}
      {task.input.annotation?.judgeModelId && <Alert>{t("judged")}</Alert>}
      <SpotChecks task={task} />
    </div>
  );
}
