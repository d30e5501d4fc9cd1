import type { ReactNode } from "react";
import { ApiReference } from "@/components/reference/api-reference";
import { requirePermission } from "@/server/access/pages";

export default async function ReferencePage(): Promise<ReactNode> {
  await requirePermission("read");
  return <ApiReference />;
}
