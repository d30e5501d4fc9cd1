import { redirect } from "next/navigation";
import { homeOf, requirePermission } from "@/server/access/pages";

export default async function HomePage(): Promise<never> {
  redirect(homeOf(await requirePermission("account")));
}
