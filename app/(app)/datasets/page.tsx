import type { ReactNode } from "react";
import { DatasetList } from "@/components/datasets/dataset-list";
import { requirePermission } from "@/server/access/pages";

export default async function DatasetsPage(): Promise<ReactNode> {
  await requirePermission("read");
  return <DatasetList />;
}
