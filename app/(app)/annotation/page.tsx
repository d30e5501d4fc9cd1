import type { ReactNode } from "react";
import { Queue } from "@/components/annotation/queue";
import { requirePermission } from "@/server/access/pages";

export default async function Page(): Promise<ReactNode> {
  await requirePermission("annotate");
  return <Queue />;
}
