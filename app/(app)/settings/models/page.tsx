import type { ReactNode } from "react";
import { ModelsPage } from "@/components/models/models-page";
import { PriceList } from "@/components/models/price-list";
import { can } from "@/lib/permissions";
import { requirePermission } from "@/server/access/pages";

export default async function Page(): Promise<ReactNode> {
  const { role } = await requirePermission("read");
  return can(role, "administer") ? <ModelsPage /> : <PriceList />;
}
