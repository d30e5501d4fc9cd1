import type { ReactNode } from "react";
import { Disputes } from "@/components/annotation/disputes";
import { requirePermission } from "@/server/access/pages";

export default async function Page({ params }: { params: Promise<{ id: string }> }): Promise<ReactNode> {
  await requirePermission("write");
  return <Disputes taskId={(await params).id} />;
}
