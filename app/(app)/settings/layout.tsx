import type { ReactNode } from "react";
import { SettingsNav } from "@/components/access/settings-nav";

export default function SettingsLayout({ children }: { children: ReactNode }): ReactNode {
  return (
    <div className="max-w-6xl">
      <SettingsNav />
      {children}
    </div>
  );
}
