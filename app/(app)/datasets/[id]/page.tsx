import type { ReactNode } from "react";
import { DatasetDetail } from "@/components/datasets/dataset-detail";
import { requirePermission } from "@/server/access/pages";

export default async function DatasetPage({ params }: { params: Promise<{ id: string }> }): Promise<ReactNode> {
  await requirePermission("read");
  return <DatasetDetail id={(await params).id} />;
}
