import type { ReactNode } from "react";
import { SampleOffer } from "@/components/access/sample-offer";
import { requirePermission } from "@/server/access/pages";

export default async function SamplePage(): Promise<ReactNode> {
  await requirePermission("write");
  return <SampleOffer />;
}
