import { FileBraces, FileSpreadsheet, FileText } from "lucide-react";
import { useTranslations } from "next-intl";
import { useState, type ReactNode } from "react";
import { MenuItem, MenuLabel, MenuSeparator } from "@/components/ui/menu";
import type { TaskSummary } from "./task";

const FORMATS = [
  ["xlsx", FileSpreadsheet],
  ["csv", FileText],
  ["jsonl", FileBraces],
] as const;

/** A menu's links to a task's results; with `byRun`, to one run's if that is wanted. */
export function DownloadItems({ task, byRun }: { task: TaskSummary; byRun?: boolean }): ReactNode {
  const t = useTranslations("tasks.download");
  const [runId, setRunId] = useState<string | null>(null);
  const address = `/api/v1/tasks/${task.id}/export?${runId ? `runId=${runId}&` : ""}format=`;
  return (
    <>
      {byRun && task.runs.length > 1 && (
        <>
          {[{ id: null, name: t("allRuns") }, ...task.runs].map(({ id, name }) => (
            <MenuItem key={id} checked={id === runId} staysOpen onSelect={() => setRunId(id)}>
              {name}
            </MenuItem>
          ))}
          <MenuSeparator />
        </>
      )}
      <MenuLabel>{t(task.status === "FINISH" ? "whole" : "partial")}</MenuLabel>
      {FORMATS.map(([format, icon]) => (
        <MenuItem key={format} icon={icon} download href={address + format}>
          {t(format)}
        </MenuItem>
      ))}
    </>
  );
}
