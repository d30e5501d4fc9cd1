import type { ReactNode } from "react";
import { EditorPage } from "@/components/dimensions/editor/editor-page";
import { requirePermission } from "@/server/access/pages";

export default async function Page({ params }: { params: Promise<{ id: string }> }): Promise<ReactNode> {
  await requirePermission("write");
  return <EditorPage id={(await params).id} />;
}
