import type { ReactNode } from "react";
import { AuditLog } from "@/components/access/audit-log";
import { requirePermission } from "@/server/access/pages";

export default async function AuditPage(): Promise<ReactNode> {
  await requirePermission("administer");
  return <AuditLog />;
}
