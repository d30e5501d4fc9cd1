import type { ReactNode } from "react";
import { ScheduleView } from "@/components/schedules/schedule-view";
import { requirePermission } from "@/server/access/pages";

export default async function Page({ params }: { params: Promise<{ id: string }> }): Promise<ReactNode> {
  await requirePermission("read");
  return <ScheduleView id={(await params).id} />;
}
