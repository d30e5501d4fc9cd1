import type { ReactNode } from "react";
import { BoardList } from "@/components/leaderboards/board-list";
import { requirePermission } from "@/server/access/pages";

export default async function LeaderboardsPage(): Promise<ReactNode> {
  await requirePermission("read");
  return <BoardList />;
}
