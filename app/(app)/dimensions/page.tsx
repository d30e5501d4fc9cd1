import type { ReactNode } from "react";
import { DimensionsPage } from "@/components/dimensions/dimensions-page";
import { requirePermission } from "@/server/access/pages";

export default async function Page(): Promise<ReactNode> {
  await requirePermission("read");
  return <DimensionsPage />;
}
