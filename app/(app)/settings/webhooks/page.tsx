import type { ReactNode } from "react";
import { WebhooksPage } from "@/components/webhooks/webhooks-page";
import { requirePermission } from "@/server/access/pages";

export default async function Page(): Promise<ReactNode> {
  await requirePermission("administer");
  return <WebhooksPage />;
}
