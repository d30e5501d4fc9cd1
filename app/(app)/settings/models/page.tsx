import type { ReactNode } from "react";
import { ModelsPage } from "@/components/models/models-page";
import { requirePermission } from "@/server/access/pages";

export default async function Page(): Promise<ReactNode> {
  await requirePermission("administer");
  return <ModelsPage />;
}
