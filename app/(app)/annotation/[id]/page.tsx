import type { ReactNode } from "react";
import { AnnotationScreen } from "@/components/annotation/annotation-screen";
import { requirePermission } from "@/server/access/pages";

export default async function Page({ params }: { params: Promise<{ id: string }> }): Promise<ReactNode> {
  await requirePermission("annotate");
  const { id } = await params;
  return <AnnotationScreen key={id} taskId={id} />;
}
