import type { ReactNode } from "react";
import { TaskList } from "@/components/tasks/task-list";
import { requirePermission } from "@/server/access/pages";

export default async function TasksPage(): Promise<ReactNode> {
  await requirePermission("read");
  return <TaskList />;
}
