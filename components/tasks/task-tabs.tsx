import { compact } from "es-toolkit";
import { useTranslations } from "next-intl";
import dynamic from "next/dynamic";
import { useQueryState } from "nuqs";
import type { ReactNode } from "react";
import { TaskVerdict } from "@/components/compare/task-verdict";
import { DataDetails } from "@/components/results/data-details";
import { Skeleton } from "@/components/ui/query-state";
import { Tabs } from "@/components/ui/tabs";
import { isJudged, isManual } from "@/lib/grading/config";
import type { Task } from "./task";
import { TaskSettings } from "./task-settings";

const MetricStatistics = dynamic(
  async () => (await import("@/components/results/metric-statistics")).MetricStatistics,
  { loading: () => <Skeleton className="h-64" /> },
);
const AnnotationPanel = dynamic(
  async () => (await import("@/components/annotation/annotation-panel")).AnnotationPanel,
  { loading: () => <Skeleton className="h-64" /> },
);

/** A task opens on its first tab: with several runs, that is the verdict. */
export function TaskTabs({ task }: { task: Task }): ReactNode {
  const t = useTranslations("tasks.tabs");
  const [chosen, choose] = useQueryState("tab");
  // People label a manual dimension, and can spot-check a judge.
  const involvesPeople = task.dimensions.some(({ config }) => isManual(config) || isJudged(config));
  const tabs = compact([
    task.runs.length > 1 && { value: "verdict", label: t("verdict"), content: <TaskVerdict task={task} /> },
    { value: "data", label: t("data"), content: <DataDetails task={task} /> },
    { value: "statistics", label: t("statistics"), content: <MetricStatistics task={task} /> },
    involvesPeople && { value: "annotation", label: t("annotation"), content: <AnnotationPanel task={task} /> },
    { value: "settings", label: t("settings"), content: <TaskSettings task={task} /> },
  ]);
  return <Tabs tabs={tabs} value={(tabs.find(({ value }) => value === chosen) ?? tabs[0]).value} onChange={choose} />;
}
