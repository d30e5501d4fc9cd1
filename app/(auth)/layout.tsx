import type { ReactNode } from "react";
import { Logo } from "@/components/shell/logo";
import { Preferences } from "@/components/shell/preferences";

export default function EntryLayout({ children }: { children: ReactNode }): ReactNode {
  return (
    <div className="min-h-dvh bg-canvas px-4 pt-[12dvh] pb-8">
      <header className="mx-auto mb-4 flex max-w-sm items-center justify-between">
        <Logo />
        <Preferences />
      </header>
      <main className="mx-auto max-w-sm">{children}</main>
    </div>
  );
}
