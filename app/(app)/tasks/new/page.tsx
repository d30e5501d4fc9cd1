import type { ReactNode } from "react";
import { NewTask } from "@/components/tasks/form/new-task";
import { requirePermission } from "@/server/access/pages";

export default async function NewTaskPage(): Promise<ReactNode> {
  await requirePermission("write");
  return <NewTask />;
}
