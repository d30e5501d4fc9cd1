import { FileBraces, FileSpreadsheet, FileText } from "lucide-react";
import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { MenuItem, MenuLabel } from "@/components/ui/menu";
import type { TaskSummary } from "./task";

const FORMATS = [
  ["xlsx", FileSpreadsheet],
  ["csv", FileText],
  ["jsonl", FileBraces],
] as const;

/** A menu's links to a task's results. */
export function DownloadItems({ task }: { task: TaskSummary }): ReactNode {
  const t = useTranslations("tasks.download");
  return (
    <>
      <MenuLabel>{t(task.status === "FINISH" ? "whole" : "partial")}</MenuLabel>
      {FORMATS.map(([format, icon]) => (
        <MenuItem key={format} icon={icon} download href={`/api/v1/tasks/${task.id}/export?format=${format}`}>
          {t(format)}
        </MenuItem>
      ))}
    </>
  );
}
