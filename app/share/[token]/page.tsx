import type { Metadata } from "next";
import { notFound } from "next/navigation";
import type { ReactNode } from "react";
import { SharedBoard } from "@/components/leaderboards/shared-board";
import { readShared } from "@/server/leaderboards/share";

export const dynamic = "force-dynamic";
export const metadata: Metadata = { robots: { index: false }, referrer: "no-referrer" };

export default async function SharePage({ params }: { params: Promise<{ token: string }> }): Promise<ReactNode> {
  return <SharedBoard board={(await readShared((await params).token)) ?? notFound()} />;
}
