import type { ReactNode } from "react";
import { ScheduleList } from "@/components/schedules/schedule-list";
import { requirePermission } from "@/server/access/pages";

export default async function Page(): Promise<ReactNode> {
  await requirePermission("read");
  return <ScheduleList />;
}
