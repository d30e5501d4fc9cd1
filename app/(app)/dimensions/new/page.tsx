import type { ReactNode } from "react";
import { EditorPage } from "@/components/dimensions/editor/editor-page";
import { requirePermission } from "@/server/access/pages";

type Props = { searchParams: Promise<{ preset?: string; duplicate?: string }> };

export default async function Page({ searchParams }: Props): Promise<ReactNode> {
  await requirePermission("write");
  const { preset, duplicate } = await searchParams;
  return <EditorPage key={preset ?? duplicate} presetId={preset} duplicateId={duplicate} />;
}
