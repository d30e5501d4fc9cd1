import type { ReactNode } from "react";
import { ActorProvider } from "@/components/shell/actor";
import { Frame } from "@/components/shell/frame";
import { requirePermission } from "@/server/access/pages";

export default async function AppLayout({ children }: { children: ReactNode }): Promise<ReactNode> {
  return (
    <ActorProvider actor={await requirePermission("account")}>
      <Frame>{children}</Frame>
    </ActorProvider>
  );
}
