import type { ReactNode } from "react";
import { EntryNotice } from "@/components/access/entry";
import { JoinForm } from "@/components/access/join-form";
import { invitationOf } from "@/server/access/invitations";
import { oidcName } from "@/server/access/oidc";
import { queryValue, type QueryProps } from "@/server/access/pages";

export default async function JoinPage(props: QueryProps): Promise<ReactNode> {
  const token = await queryValue(props, "token");
  const invitation = await invitationOf(token);
  if (!invitation) return <EntryNotice kind="deadLink" />;
  return <JoinForm token={token} email={invitation.email} role={invitation.role} oidcName={oidcName()} />;
}
