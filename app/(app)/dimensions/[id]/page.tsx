import type { ReactNode } from "react";
import { DimensionPage } from "@/components/dimensions/dimension-page";
import { requirePermission } from "@/server/access/pages";

export default async function Page({ params }: { params: Promise<{ id: string }> }): Promise<ReactNode> {
  await requirePermission("read");
  return <DimensionPage id={(await params).id} />;
}
