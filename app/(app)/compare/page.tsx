import type { ReactNode } from "react";
import { ComparePage } from "@/components/compare/compare-page";
import { requirePermission } from "@/server/access/pages";

export default async function Page(): Promise<ReactNode> {
  await requirePermission("read");
  return <ComparePage />;
}
