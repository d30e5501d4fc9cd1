import type { ReactNode } from "react";
import { PeopleSettings } from "@/components/access/people-settings";
import { oidcName } from "@/server/access/oidc";
import { requirePermission } from "@/server/access/pages";

export default async function PeoplePage(): Promise<ReactNode> {
  await requirePermission("administer");
  return <PeopleSettings oidcName={oidcName()} />;
}
