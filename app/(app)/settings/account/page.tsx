import type { ReactNode } from "react";
import { AccountSettings } from "@/components/access/account-settings";
import { requirePermission } from "@/server/access/pages";

export default async function AccountPage(): Promise<ReactNode> {
  await requirePermission("account");
  return <AccountSettings />;
}
