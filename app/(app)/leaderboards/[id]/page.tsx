import type { ReactNode } from "react";
import { BoardPage } from "@/components/leaderboards/board-page";
import { requirePermission } from "@/server/access/pages";

export default async function LeaderboardPage({ params }: { params: Promise<{ id: string }> }): Promise<ReactNode> {
  await requirePermission("read");
  return <BoardPage id={(await params).id} />;
}
