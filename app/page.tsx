import { redirect } from "next/navigation";
import { can } from "@/lib/permissions";
import { requirePermission } from "@/server/access/pages";

export default async function HomePage(): Promise<never> {
  const { role } = await requirePermission("account");
  redirect(can(role, "read") ? "/tasks" : "/annotation");
}
