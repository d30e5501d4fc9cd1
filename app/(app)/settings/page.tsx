import { redirect } from "next/navigation";
import { can } from "@/lib/permissions";
import { requirePermission } from "@/server/access/pages";

export default async function SettingsPage(): Promise<never> {
  const { role } = await requirePermission("account");
  redirect(can(role, "read") ? "/settings/models" : "/settings/account");
}
