import type { ReactNode } from "react";
import { TaskView } from "@/components/tasks/task-view";
import { requirePermission } from "@/server/access/pages";

export default async function TaskPage({ params }: { params: Promise<{ id: string }> }): Promise<ReactNode> {
  await requirePermission("read");
  return <TaskView id={(await params).id} />;
}
